package dev.loopscope.engine;

import dev.loopscope.snippet.PackageNames;
import dev.loopscope.trace.SourcePosition;
import dev.loopscope.trace.SourceSpan;

/**
 * The source text of a script or module.
 *
 * @param name the file name displayed in errors and on the call stack
 * @param file the {@link SourceSpan#file} of its spans, if {@link #hasSpans}
 */
public record ScriptSource(String name, String text, Origin origin, String file) {
  /** The provider of the source text. */
  public enum Origin {
    SNIPPET,
    /** Another file of the user's, from a directive or the project. */
    FILE,
    /** Text that the running code supplies, such as a blob. It is traced, but has no spans. */
    GENERATED,
    /**
     * A built-in module, such as {@code events}. It is displayed as one frame and records no steps.
     */
    LIBRARY,
    /** A file in {@code node_modules}. Like a library, it is displayed as one frame. */
    PACKAGE
  }

  public static ScriptSource ofSnippet(String name, String source) {
    return new ScriptSource(name, source, Origin.SNIPPET, SourceSpan.MAIN_FILE);
  }

  /**
   * Returns the range of {@code source} from {@code start} to {@code end}, such as an inline
   * script, padded to preserve line numbers and offsets.
   */
  public static ScriptSource ofSnippetRange(String name, String source, int start, int end) {
    String blankedPrefix = source.substring(0, start).replaceAll("[^\n]", "\0").replace('\0', ' ');
    String paddedPrefix = " ".repeat(start - blankedPrefix.length()) + blankedPrefix;
    return new ScriptSource(
        name, paddedPrefix + source.substring(start, end), Origin.SNIPPET, SourceSpan.MAIN_FILE);
  }

  /**
   * Returns the source of {@code file}, a path from the project's root, with no byte order mark and
   * LF line endings.
   */
  public static ScriptSource ofFile(String name, String file, String text) {
    String normalizedText =
        text.substring(text.startsWith("\uFEFF") ? 1 : 0).replace("\r\n", "\n").replace('\r', '\n');
    return PackageNames.isPackageFile(name)
        ? ofGenerated(name, normalizedText)
        : new ScriptSource(name, normalizedText, Origin.FILE, file);
  }

  public static ScriptSource ofGenerated(String name, String text) {
    return new ScriptSource(
        name,
        text,
        PackageNames.isPackageFile(name) ? Origin.PACKAGE : Origin.GENERATED,
        SourceSpan.MAIN_FILE);
  }

  public boolean hasSpans() {
    return origin == Origin.SNIPPET || origin == Origin.FILE;
  }

  public static ScriptSource ofLibrary(String moduleName, String text) {
    return new ScriptSource(moduleName, text, Origin.LIBRARY, SourceSpan.MAIN_FILE);
  }

  /**
   * Returns an empty span at the first non-whitespace character, or {@link SourceSpan#NONE} if the
   * text has no spans.
   */
  public SourceSpan getStartSpan() {
    if (!hasSpans()) {
      return SourceSpan.NONE;
    }
    int startOffset = text.length() - text.stripLeading().length();
    return new SourceSpan(
        file, SourcePosition.of(text, startOffset).line(), startOffset, startOffset);
  }
}
