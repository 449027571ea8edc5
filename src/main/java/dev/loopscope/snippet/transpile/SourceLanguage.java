package dev.loopscope.snippet.transpile;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The syntax of a source file, which its extension selects. */
@SuppressWarnings("ImmutableEnumChecker")
public enum SourceLanguage {
  JAVASCRIPT("js", "mjs", "cjs"),
  TYPESCRIPT("ts", "mts", "cts"),
  TSX("tsx"),
  JSX("jsx");

  private final String[] extensions;

  SourceLanguage(String... extensions) {
    this.extensions = extensions;
  }

  /** Returns the language of {@code fileName}, which is JavaScript for an unknown extension. */
  public static SourceLanguage ofFileName(String fileName) {
    String lowercaseName = fileName.toLowerCase(Locale.ROOT);
    for (SourceLanguage language : values()) {
      for (String extension : language.extensions) {
        if (lowercaseName.endsWith("." + extension)) {
          return language;
        }
      }
    }
    return JAVASCRIPT;
  }

  /** Returns the extensions of every language, without a dot. */
  public static List<String> listAllExtensions() {
    return Arrays.stream(values()).flatMap(language -> Arrays.stream(language.extensions)).toList();
  }

  /**
   * Returns {@code fileName}, a JavaScript file's name, with this language's extension for the same
   * module format.
   */
  public String renameFile(String fileName) {
    int dotIndex = fileName.lastIndexOf('.');
    int formatIndex =
        List.of(JAVASCRIPT.extensions)
            .indexOf(fileName.substring(dotIndex + 1).toLowerCase(Locale.ROOT));
    return (formatIndex < 0 ? fileName : fileName.substring(0, dotIndex))
        + "."
        + extensions[Math.clamp(formatIndex, 0, extensions.length - 1)];
  }

  /** Returns whether the extension of {@code fileName} makes it an ES module. */
  public static boolean hasModuleExtension(String fileName) {
    String name = fileName.toLowerCase(Locale.ROOT);
    return name.endsWith(".mjs") || name.endsWith(".mts");
  }

  /** Returns whether the extension of {@code fileName} makes it a CommonJS module. */
  public static boolean hasCommonJsExtension(String fileName) {
    String name = fileName.toLowerCase(Locale.ROOT);
    return name.endsWith(".cjs") || name.endsWith(".cts");
  }

  public boolean hasTypes() {
    return this == TYPESCRIPT || this == TSX;
  }

  public boolean hasJsx() {
    return this == JSX || this == TSX;
  }
}
