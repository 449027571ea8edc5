package dev.loopscope.snippet;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the files that a text loads by a literal path. The text can be any fragment of a paste,
 * which need not parse, so this reads the scanner's literals and the tokens before them.
 */
public final class FileReferences {
  private static final int MAX_CONTEXT_LENGTH = 120;

  private static final Pattern LOADER_PATTERN =
      Pattern.compile(
          "(?:\\b(?:from|import)|\\b(?:import|require|importScripts|(?:Shared)?Worker|URL|fork|register|addModule|fetch"
              + "|read(?:File|FileSync)|createReadStream|resolve)\\s*+\\(|dirname\\s*+[,+]|(?i:\\bsrc|<link\\b[^<>]*\\bhref)\\s*+=)\\s*+\\z");

  private static final List<String> IMPLICIT_SUFFIXES =
      List.of("", ".js", ".ts", ".jsx", ".tsx", ".mjs", ".cjs", ".json", "/index.js", "/index.ts");

  private FileReferences() {}

  /** Returns the literal paths and package names that {@code text} loads, without URLs. */
  public static List<String> findSpecifiers(String text) {
    return SourceScanner.scanSegments(text).stream()
        .filter(
            segment ->
                segment.kind() == SourceScanner.Kind.LITERAL && segment.end() - segment.start() > 2)
        .filter(
            segment ->
                LOADER_PATTERN
                    .matcher(text)
                    .region(Math.max(0, segment.start() - MAX_CONTEXT_LENGTH), segment.start())
                    .find())
        .map(
            segment ->
                text.substring(segment.start() + 1, segment.end() - 1).replaceFirst("[?#].*", ""))
        .filter(specifier -> !specifier.contains(":") && !specifier.startsWith("//"))
        .toList();
  }

  /**
   * Returns the paths that {@code specifier} can mean in the file {@code importerPath}, most likely
   * first.
   */
  public static List<String> listCandidatePaths(String importerPath, String specifier) {
    String path = normalizePath(getDirectoryPrefix(importerPath) + specifier);
    // A bare name with no extension is a package, and TypeScript imports a .ts file as .js.
    Stream<String> suffixedPaths =
        IMPLICIT_SUFFIXES.stream()
            .limit(specifier.startsWith(".") ? IMPLICIT_SUFFIXES.size() : 1)
            .map(suffix -> path + suffix);
    return Stream.concat(
            suffixedPaths,
            Stream.of(path.replaceFirst("js(x?)$", "ts$1"), normalizePath(specifier)))
        .distinct()
        .toList();
  }

  /**
   * Returns the rank of {@code path} as the entry file of a project: 0 for {@code index.html}, 1
   * for {@code main.*}, and higher for less usual names.
   */
  public static int getEntryRank(String path) {
    String name = getBaseName(path).toLowerCase(Locale.ROOT);
    if (SnippetReader.hasHtmlExtension(name)) {
      return name.startsWith("index.") ? 0 : 2;
    }
    int nameIndex =
        List.of("main", "index", "app", "server", "script").indexOf(name.replaceFirst("\\..*", ""));
    return nameIndex == 0 ? 1 : nameIndex > 0 ? 2 + nameIndex : Integer.MAX_VALUE;
  }

  public static String getBaseName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** Returns {@code path} up to and including its last slash. */
  public static String getDirectoryPrefix(String path) {
    return path.substring(0, path.lastIndexOf('/') + 1);
  }

  /** Removes the empty and dot segments of {@code path}, except for leading {@code ..} segments. */
  static String normalizePath(String path) {
    var segments = new ArrayDeque<String>();
    for (String segment : path.split("/", -1)) {
      if (segment.equals("..") && !segments.isEmpty() && !segments.getLast().equals("..")) {
        segments.removeLast();
      } else if (!segment.isEmpty() && !segment.equals(".")) {
        segments.add(segment);
      }
    }
    return String.join("/", segments);
  }
}
