package dev.loopscope.recorder.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loopscope.engine.syntax.SourceFacts;
import dev.loopscope.host.common.Snippet;
import dev.loopscope.host.common.SnippetFiles;
import dev.loopscope.host.node.core.ProcessSharedState;
import dev.loopscope.host.packages.ModulePaths;
import dev.loopscope.snippet.Directive;
import dev.loopscope.snippet.ProjectEntry;
import dev.loopscope.snippet.SourceScanner;
import dev.loopscope.snippet.transpile.SourceFileFinder;
import dev.loopscope.snippet.transpile.SourceLanguage;
import dev.loopscope.snippet.transpile.Transpiler;
import dev.loopscope.trace.HostType;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Detects the host for a snippet whose request does not specify one. */
final class HostDetector {
  private static final List<String> NODE_GLOBALS =
      List.of(
          "require module exports process global Buffer setImmediate __filename __dirname"
              .split(" "));

  /** The methods that exist only on Node's timers. */
  private static final List<String> NODE_METHODS = List.of("unref", "hasRef");

  private static final String NODE_SPECIFIER_REGEX =
      "node:|(?:assert|async_hooks|buffer|child_process|crypto|dns|events|fs|https?|net|os|path|perf_hooks|process|readline|stream|timers|url|util|worker_threads|zlib)(?![^/'\"])";

  private static final Pattern NODE_SPECIFIER_PATTERN = Pattern.compile(NODE_SPECIFIER_REGEX);

  /** Matches a likely use of Node in text that does not parse. */
  private static final Pattern NODE_USAGE_PATTERN =
      Pattern.compile(
          "(?<![\\w$.])(?:(?:"
              + String.join("|", NODE_GLOBALS)
              + ")\\s*+[.(]|(?:from|import)[\\s(]*+['\"](?:"
              + NODE_SPECIFIER_REGEX
              + "))");

  private static final int MAX_INSPECTED_FILES = 100;

  private HostDetector() {}

  static HostType detectHost(Snippet snippet) {
    return snippet.findDirectives("host").reversed().stream()
        .flatMap(directive -> parseHostType(directive).stream())
        .findFirst()
        .orElseGet(
            () ->
                usesNodeApis(snippet) || importsNodeModule(snippet)
                    ? HostType.NODE
                    : HostType.BROWSER);
  }

  /** Aborts the run if a {@code host} directive of {@code snippet} names an unknown host. */
  static void validateHostDirectives(Snippet snippet) {
    for (Directive directive : snippet.findDirectives("host")) {
      if (parseHostType(directive).isEmpty()) {
        throw Snippet.createDirectiveError(directive, "host node");
      }
    }
  }

  private static Optional<HostType> parseHostType(Directive directive) {
    return Arrays.stream(HostType.values())
        .filter(host -> host.getId().equalsIgnoreCase(directive.argument()))
        .findFirst();
  }

  private static boolean usesNodeApis(Snippet snippet) {
    String source = snippet.source();
    if (snippet.isHtml()) {
      return false;
    }
    if (SourceLanguage.hasCommonJsExtension(snippet.getFileName())) {
      return true;
    }
    // Most browser snippets have none of these names, and are not parsed.
    return Stream.of(NODE_GLOBALS, NODE_METHODS, List.of("import", "export"))
            .flatMap(List::stream)
            .anyMatch(source::contains)
        && SourceFacts.parse(Transpiler.toJavaScript(snippet.getFileName(), source))
            .map(HostDetector::requiresNode)
            .orElseGet(() -> appearsToUseNode(snippet));
  }

  /**
   * Returns whether a file or package that {@code snippet} imports, directly or not, uses Node's
   * APIs.
   */
  private static boolean importsNodeModule(Snippet snippet) {
    if (snippet.isHtml()
        || !(snippet.source().contains("import") || snippet.source().contains("export"))) {
      return false;
    }
    String root = ProcessSharedState.CWD;
    var files = new SnippetFiles(snippet, root, path -> ModulePaths.resolvePath(root, path));
    var packageDetector = new NodePackageDetector(files);
    var pendingPaths = new ArrayDeque<>(List.of(root + "/" + snippet.getFileName()));
    var visitedPaths = new HashSet<>(pendingPaths);
    while (!pendingPaths.isEmpty() && visitedPaths.size() <= MAX_INSPECTED_FILES) {
      String path = pendingPaths.remove();
      SourceFacts facts =
          SourceFacts.parse(
                  Transpiler.toJavaScript(path, new String(files.readEntry(path).content(), UTF_8)))
              .orElse(null);
      if (facts == null) {
        continue;
      }
      if (requiresNode(facts)
          || facts.findImportSpecifiers().stream()
              .anyMatch(
                  specifier ->
                      !ModulePaths.isPathSpecifier(specifier)
                          && packageDetector.requiresNode(specifier, path))) {
        return true;
      }
      facts.findImportSpecifiers().stream()
          .filter(specifier -> specifier.startsWith("."))
          .sorted()
          .map(specifier -> ModulePaths.resolvePath(path + "/..", specifier))
          .map(
              importedPath ->
                  SourceFileFinder.findSourceFile(
                          importedPath,
                          path,
                          file -> files.readEntry(file).kind() == ProjectEntry.Kind.FILE)
                      .orElse(importedPath))
          .filter(visitedPaths::add)
          .forEach(pendingPaths::add);
    }
    return false;
  }

  private static boolean requiresNode(SourceFacts facts) {
    return NODE_GLOBALS.stream().anyMatch(facts::requiresGlobal)
        || NODE_METHODS.stream().anyMatch(facts::callsForeignMethod)
        || facts.findImportSpecifiers().stream()
            .anyMatch(specifier -> NODE_SPECIFIER_PATTERN.matcher(specifier).lookingAt());
  }

  private static boolean appearsToUseNode(Snippet snippet) {
    return NODE_USAGE_PATTERN
        .matcher(snippet.source())
        .results()
        .map(match -> SourceScanner.findSegment(snippet.segments(), match.start()))
        .anyMatch(segment -> segment.kind() == SourceScanner.Kind.CODE);
  }
}
