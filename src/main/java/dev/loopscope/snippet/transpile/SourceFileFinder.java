package dev.loopscope.snippet.transpile;

import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Resolves the relative imports that only a TypeScript compiler or a bundler accepts. */
public final class SourceFileFinder {
  private SourceFileFinder() {}

  /**
   * Returns the file that an import of {@code path} by {@code importerPath} means, or empty if the
   * host's own rules decide. An existing JavaScript file precedes the source that it was compiled
   * from.
   */
  public static Optional<String> findSourceFile(
      String path, String importerPath, Predicate<String> isFile) {
    if (isFile.test(path)) {
      return Optional.empty();
    }
    boolean isImporterCompiled =
        SourceLanguage.ofFileName(importerPath) != SourceLanguage.JAVASCRIPT;
    return listCandidates(path)
        .filter(isFile)
        .findFirst()
        .filter(
            file ->
                isImporterCompiled || SourceLanguage.ofFileName(file) != SourceLanguage.JAVASCRIPT);
  }

  private static Stream<String> listCandidates(String path) {
    if (path.endsWith(".mjs") || path.endsWith(".cjs")) {
      return Stream.of(SourceLanguage.TYPESCRIPT.renameFile(path));
    }
    Stream<String> stems =
        path.endsWith(".js") || path.endsWith(".jsx")
            ? Stream.of(path.substring(0, path.lastIndexOf('.')))
            : path.endsWith("/") ? Stream.of(path + "index") : Stream.of(path, path + "/index");
    return stems.flatMap(stem -> Stream.of(".js", ".ts", ".tsx", ".jsx").map(stem::concat));
  }
}
