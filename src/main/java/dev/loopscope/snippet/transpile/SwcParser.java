package dev.loopscope.snippet.transpile;

import com.caoccao.javet.swc4j.Swc4j;
import com.caoccao.javet.swc4j.ast.interfaces.ISwc4jAst;
import com.caoccao.javet.swc4j.enums.Swc4jMediaType;
import com.caoccao.javet.swc4j.enums.Swc4jParseMode;
import com.caoccao.javet.swc4j.exceptions.Swc4jCoreException;
import com.caoccao.javet.swc4j.options.Swc4jParseOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Parses text with SWC, whose native library is loaded when this class is first used. */
final class SwcParser {
  /**
   * Follows the parsed text, because the library crashes the process if the text ends inside an
   * enum.
   */
  static final String TEXT_SUFFIX = "\n;";

  private static final String DIRECTORY_PREFIX = "loopscope-swc-";
  private static final String TEMP_PROPERTY = "java.io.tmpdir";

  /** The age after which no process can still be extracting the library into a directory. */
  private static final long STALE_DIRECTORY_MILLIS = 60_000;

  private static final Pattern ERROR_PATTERN =
      Pattern.compile("(.*?)(?:\\. Expected .*)? at file:///\\S*?:(\\d+):(\\d+)");

  /** The depth of brackets that the stack of the parser's thread is sure to hold. */
  private static final int MAX_NESTING_DEPTH = 5_000;

  private static final Swc4j SWC = loadLibrary();

  private SwcParser() {}

  /** Returns the syntax tree of {@code text}. SWC recovers from some errors, and omits them. */
  static ISwc4jAst parse(String text, SourceLanguage language) throws TranspileException {
    validateNestingDepth(text);
    var options = new Swc4jParseOptions();
    options.setCaptureAst(true);
    options.setParseMode(Swc4jParseMode.Program);
    options.setMediaType(
        switch (language) {
          case JAVASCRIPT -> Swc4jMediaType.JavaScript;
          case TYPESCRIPT -> Swc4jMediaType.TypeScript;
          case TSX -> Swc4jMediaType.Tsx;
          case JSX -> Swc4jMediaType.Jsx;
        });
    try {
      return SWC.parse(toPrintableAscii(text) + TEXT_SUFFIX, options).getProgram();
    } catch (Swc4jCoreException e) {
      throw toTranspileException(String.valueOf(e.getMessage()), text);
    }
  }

  /**
   * Replaces each character that is not printable ASCII or a line feed. SWC counts code points in
   * spans and display widths in errors, and both then equal Java's offsets.
   */
  private static String toPrintableAscii(String text) {
    char[] characters = text.toCharArray();
    for (int i = 0; i < characters.length; i++) {
      char character = characters[i];
      if (character > '~' || (character < ' ' && character != '\n')) {
        boolean isSpace =
            character < ' ' || character == '\uFEFF' || Character.isSpaceChar(character);
        characters[i] = isSpace ? ' ' : '_';
      }
    }
    return new String(characters);
  }

  private static TranspileException toTranspileException(String report, String text) {
    Matcher matcher = ERROR_PATTERN.matcher(report);
    if (!matcher.find()) {
      return new TranspileException(report.lines().findFirst().orElse(""), 0);
    }
    String paddedText = text + TEXT_SUFFIX;
    int lineStart = 0;
    for (int line = Integer.parseInt(matcher.group(2)); line > 1; line--) {
      lineStart = paddedText.indexOf('\n', lineStart) + 1;
    }
    int offset = lineStart + Integer.parseInt(matcher.group(3)) - 1;
    return offset >= text.length()
        ? new TranspileException("Unexpected end of input", text.length())
        : new TranspileException(matcher.group(1), Math.max(offset, 0));
  }

  /**
   * Loads the library, which swc4j first extracts below {@code java.io.tmpdir}. It gets a private
   * directory, which is deleted at once. Windows locks a loaded library, so there a later process
   * deletes it.
   */
  private static Swc4j loadLibrary() {
    String tempDirectory = System.getProperty(TEMP_PROPERTY);
    try {
      Path directory = Files.createTempDirectory(DIRECTORY_PREFIX);
      System.setProperty(TEMP_PROPERTY, directory.toString());
      try {
        var swc = new Swc4j();
        swc.getVersion(); // Initializes the class that loads the library.
        return swc;
      } finally {
        System.setProperty(TEMP_PROPERTY, tempDirectory);
        deleteDirectory(directory);
        deleteStaleDirectories(Path.of(tempDirectory));
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot extract the SWC library into " + tempDirectory, e);
    }
  }

  private static void deleteStaleDirectories(Path tempDirectory) throws IOException {
    try (var directories = Files.newDirectoryStream(tempDirectory, DIRECTORY_PREFIX + "*")) {
      for (Path directory : directories) {
        if (System.currentTimeMillis() - directory.toFile().lastModified()
            > STALE_DIRECTORY_MILLIS) {
          deleteDirectory(directory);
        }
      }
    }
  }

  private static void deleteDirectory(Path directory) {
    try (Stream<Path> paths = Files.walk(directory)) {
      paths.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
    } catch (IOException | UncheckedIOException e) {
      // The directory belongs to another user, or another process has deleted it.
    }
  }

  private static void validateNestingDepth(String text) throws TranspileException {
    int depth = 0;
    for (int i = 0; i < text.length(); i++) {
      depth += "([{".indexOf(text.charAt(i)) >= 0 ? 1 : ")]}".indexOf(text.charAt(i)) >= 0 ? -1 : 0;
      if (depth > MAX_NESTING_DEPTH) {
        throw new TranspileException(
            "Brackets are nested more than " + MAX_NESTING_DEPTH + " levels deep", i);
      }
    }
  }
}
