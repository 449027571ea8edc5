package dev.loopscope.recorder.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loopscope.engine.syntax.SourceFacts;
import dev.loopscope.host.common.SnippetFiles;
import dev.loopscope.host.node.core.BuiltInModuleNames;
import dev.loopscope.host.node.core.ProcessSharedState;
import dev.loopscope.host.packages.PackageResolver;
import dev.loopscope.host.packages.PackageResolver.RequestKind;
import dev.loopscope.host.packages.ResolutionException;
import dev.loopscope.snippet.ProjectEntry;
import dev.loopscope.trace.HostType;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds whether a package needs Node: a bundler would fail on one of its built-in modules. */
final class NodePackageDetector {
  /** A server package loads a built-in module within its first few files. */
  private static final int MAX_INSPECTED_FILES = 8;

  /** A longer file is a prebuilt bundle, which is slow to parse and seldom for Node alone. */
  private static final int MAX_INSPECTED_CHARS = 64_000;

  private final SnippetFiles files;
  private final PackageResolver resolver;

  private record Dependency(String specifier, String parentPath, RequestKind kind) {}

  NodePackageDetector(SnippetFiles files) {
    this.files = files;
    resolver =
        new PackageResolver(
            HostType.BROWSER,
            ProcessSharedState.CWD,
            this::readText,
            path -> files.readEntry(path).kind() == ProjectEntry.Kind.DIRECTORY);
  }

  boolean requiresNode(String specifier, String parentPath) {
    var pending =
        new ArrayDeque<>(List.of(new Dependency(specifier, parentPath, RequestKind.IMPORT)));
    for (int i = 0; i < MAX_INSPECTED_FILES && !pending.isEmpty(); i++) {
      pending.addAll(findPath(pending.remove()).map(this::listDependencies).orElse(List.of()));
      if (pending.stream().anyMatch(this::isUnreplacedBuiltIn)) {
        return true;
      }
    }
    return false;
  }

  private boolean isUnreplacedBuiltIn(Dependency dependency) {
    return BuiltInModuleNames.findModuleName(dependency.specifier) != null
        && findPath(dependency).isEmpty();
  }

  private List<Dependency> listDependencies(String path) {
    SourceFacts facts =
        Optional.ofNullable(readText(path))
            .filter(text -> text.length() <= MAX_INSPECTED_CHARS)
            .flatMap(SourceFacts::parse)
            .orElse(null);
    if (facts == null) {
      return List.of();
    }
    List<String> imports = facts.findStaticImportSpecifiers();
    RequestKind kind = imports.isEmpty() ? RequestKind.REQUIRE : RequestKind.IMPORT;
    return (imports.isEmpty() ? facts.findUnconditionalRequires() : imports)
        .stream().map(specifier -> new Dependency(specifier, path, kind)).toList();
  }

  private Optional<String> findPath(Dependency dependency) {
    try {
      return Optional.of(
          resolver.resolveSpecifier(dependency.specifier, dependency.parentPath, dependency.kind));
    } catch (ResolutionException e) {
      return Optional.empty();
    }
  }

  private @Nullable String readText(String path) {
    ProjectEntry entry = files.readEntry(path);
    return entry.kind() == ProjectEntry.Kind.FILE ? new String(entry.content(), UTF_8) : null;
  }
}
