package dev.loopscope.snippet;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The text of one fence of a paste, or the text under one file marker.
 *
 * @param path the file's path, or an empty string if the paste does not name it
 * @param extension the extension of {@code path}, or the usual one for the fence's language
 * @param specifiers the paths that {@code text} loads
 */
record PasteSection(String path, String extension, String text, List<String> specifiers) {
  /** Matches a relative file path with the extension of a source or data file. */
  static final String PATH_REGEX =
      "(?:\\.?/)?(?:[\\p{L}\\p{N}_@-]++/){0,8}[\\p{L}\\p{N}_-]++(?:\\.[\\p{L}\\p{N}_-]++){0,3}\\.(?:[cm]?[jt]sx?|html?|css|json|txt|csv)(?![\\w/])";

  private static final Pattern EXPORT_PATTERN =
      Pattern.compile("(?m)^\\h*+export\\b|\\bmodule\\.exports\\b|\\bexports\\.\\w");

  private static final Pattern WORKER_PATTERN =
      Pattern.compile(
          "(?m)(?:^\\h*+|\\bself\\.)(?:onmessage|onconnect|postMessage|addEventListener)\\b|\\bparentPort\\b|\\bprocess\\.send\\b");

  PasteSection(String path, String extension, String text) {
    this(path, extension, text, FileReferences.findSpecifiers(text));
  }

  static PasteSection of(String path, String text) {
    return new PasteSection(
        FileReferences.normalizePath(path), SnippetReader.getExtension(path), text);
  }

  boolean isNamed() {
    return !path.isEmpty();
  }

  boolean isHtml() {
    return extension.startsWith("htm");
  }

  boolean isScript() {
    return extension.matches("[cm]?[jt]sx?");
  }

  /** Returns whether {@code text} exports something or has the code of a worker. */
  boolean isLoadable() {
    return EXPORT_PATTERN.matcher(text).find() || WORKER_PATTERN.matcher(text).find();
  }

  /** Returns whether {@code text} loads {@code other}, whose marker may omit its directory. */
  boolean loadsSection(PasteSection other) {
    return !equals(other)
        && other.isNamed()
        && specifiers.stream()
            .anyMatch(specifier -> other.findLoadedPath(path, specifier).isPresent());
  }

  /** Returns the path at which {@code specifier} in {@code importerPath} expects this section. */
  Optional<String> findLoadedPath(String importerPath, String specifier) {
    List<String> candidates = FileReferences.listCandidatePaths(importerPath, specifier);
    return candidates.contains(path)
        ? Optional.of(path)
        : candidates.stream()
            .filter(candidate -> candidate.endsWith("/" + path) || path.endsWith("/" + candidate))
            .findFirst();
  }
}
