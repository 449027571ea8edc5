package dev.loopscope.snippet.transpile;

import com.caoccao.javet.swc4j.ast.interfaces.ISwc4jAst;
import java.util.LinkedHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Compiles TypeScript, JSX and {@code using} declarations to JavaScript. Types are not checked. */
public final class Transpiler {
  private static final int MAX_CACHED_TEXTS = 8;

  /**
   * SWC recurses once for each level of nesting, and a native stack overflow ends the process. Only
   * the pages in use take memory.
   */
  private static final long PARSER_STACK_BYTES = 1L << 30;

  /** Matches every {@code using} declaration, and some text in strings and comments. */
  private static final Pattern USING_PATTERN =
      Pattern.compile("\\busing\\h++[\\p{L}_$][\\p{L}\\p{N}_$]*+\\s*+(?:=|of\\b)");

  private record CacheKey(String text, SourceLanguage language) {}

  private record Compilation(ISwc4jAst program, TranspiledSource output) {}

  /** The recent results: a run needs its text several times, and the window repeats a run. */
  private static final LinkedHashMap<CacheKey, Compilation> CACHE =
      new LinkedHashMap<>(MAX_CACHED_TEXTS, 0.75f, true);

  private static final ExecutorService PARSER_EXECUTOR =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().name("transpiler").daemon().stackSize(PARSER_STACK_BYTES).factory());

  private Transpiler() {}

  /**
   * Compiles {@code text}, or returns null for JavaScript that needs no change. JavaScript loads
   * the parser only if it appears to have a {@code using} declaration, and keeps the engine's
   * syntax errors.
   */
  public static @Nullable TranspiledSource transpileIfNeeded(String text, SourceLanguage language)
      throws TranspileException {
    if (language != SourceLanguage.JAVASCRIPT) {
      return transpile(text, language);
    }
    if (!text.contains("using") || !USING_PATTERN.matcher(text).find()) {
      return null;
    }
    try {
      return transpile(text, language);
    } catch (TranspileException e) {
      return null;
    }
  }

  /**
   * Returns the JavaScript of the file {@code fileName} for analysis, or its {@code text} if that
   * has a syntax error.
   */
  public static String toJavaScript(String fileName, String text) {
    try {
      TranspiledSource output = transpileIfNeeded(text, SourceLanguage.ofFileName(fileName));
      return output == null ? text : output.getCode();
    } catch (TranspileException e) {
      return text;
    }
  }

  /** Compiles {@code text}. The result can still have a syntax error that SWC does not report. */
  public static TranspiledSource transpile(String text, SourceLanguage language)
      throws TranspileException {
    return applyToCompilation(text, language, Compilation::output);
  }

  /** Returns whether {@code text}, parsed as {@code language}, has syntax that JavaScript lacks. */
  public static boolean hasExtendedSyntax(String text, SourceLanguage language)
      throws TranspileException {
    return applyToCompilation(
        text, language, compilation -> SyntaxEvidence.hasExtendedSyntax(compilation.program));
  }

  /**
   * Returns whether {@code text}, which also parses as JavaScript, has a call with type arguments.
   */
  public static boolean hasTypeArguments(String text) throws TranspileException {
    return applyToCompilation(
        text,
        SourceLanguage.TYPESCRIPT,
        compilation -> SyntaxEvidence.hasTypeArguments(compilation.program));
  }

  /** Runs {@code function} on the parser's thread, which alone uses the cache and the trees. */
  private static <T> T applyToCompilation(
      String text, SourceLanguage language, Function<Compilation, T> function)
      throws TranspileException {
    try {
      return CompletableFuture.supplyAsync(
              () -> function.apply(compileText(new CacheKey(text, language))), PARSER_EXECUTOR)
          .join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof TranspileException syntaxError) {
        throw syntaxError;
      }
      throw e;
    }
  }

  private static Compilation compileText(CacheKey key) {
    Compilation compilation = CACHE.get(key);
    if (compilation == null) {
      ISwc4jAst program;
      try {
        program = SwcParser.parse(key.text, key.language);
      } catch (TranspileException e) {
        throw new CompletionException(e);
      }
      compilation =
          new Compilation(
              program, new ProgramLowering(key.text, program, key.language).lowerProgram());
      CACHE.put(key, compilation);
      if (CACHE.size() > MAX_CACHED_TEXTS) {
        CACHE.pollFirstEntry();
      }
    }
    return compilation;
  }
}
