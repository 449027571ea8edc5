package dev.loopscope.engine;

import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.source.SourceSection;
import dev.loopscope.snippet.transpile.SourceLanguage;
import dev.loopscope.snippet.transpile.TranspileException;
import dev.loopscope.snippet.transpile.TranspiledSource;
import dev.loopscope.snippet.transpile.Transpiler;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.SourcePosition;
import dev.loopscope.trace.SourceSpan;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Transpiles the sources of a realm that GraalJS cannot parse, and maps positions in their code
 * back to the original text. For any other source, each mapping is the identity.
 */
final class SourceMapper {
  private record Mapping(Source code, Source original, TranspiledSource output) {}

  private final Realm realm;
  private final Map<Source, Mapping> mappingsBySource = new HashMap<>();
  private final Map<String, Mapping> mappingsByName = new HashMap<>();

  SourceMapper(Realm realm) {
    this.realm = realm;
  }

  /** Returns the JavaScript of {@code script}, or null if that is its text. */
  @Nullable TranspiledSource transpile(ScriptSource script) {
    if (script.origin() == ScriptSource.Origin.LIBRARY
        || script.origin() == ScriptSource.Origin.PACKAGE) {
      return null;
    }
    SourceLanguage language = SourceLanguage.ofFileName(script.name());
    // Node 22 has no using declarations, except through a TypeScript compiler.
    if (language == SourceLanguage.JAVASCRIPT && realm.getHostType() == HostType.NODE) {
      return null;
    }
    try {
      return Transpiler.transpileIfNeeded(script.text(), language);
    } catch (TranspileException e) {
      int offset = e.getOffset();
      SourceSpan span =
          script.hasSpans()
              ? new SourceSpan(
                  script.file(),
                  SourcePosition.of(script.text(), offset).line(),
                  offset,
                  Math.min(offset + 1, script.text().length()))
              : SourceSpan.NONE;
      throw new ScriptSyntaxException(e.getMessage(), span, offset);
    }
  }

  /** Records that {@code source} holds {@code output}, the code of {@code script}. */
  void addMapping(Source source, ScriptSource script, TranspiledSource output) {
    Source original = Source.newBuilder("js", script.text(), script.name()).cached(false).build();
    var mapping = new Mapping(source, original, output);
    mappingsBySource.put(source, mapping);
    mappingsByName.put(source.getName(), mapping);
    if (output.getCode().contains(TranspiledSource.DISPOSE_SCOPE_FACTORY)) {
      realm
          .getGlobalObject()
          .defineProperty(
              TranspiledSource.DISPOSE_SCOPE_FACTORY,
              realm
                  .getValues()
                  .createUntracedFunction(call -> DisposeCapability.createScope(realm)));
    }
  }

  /** Returns whether {@code section} starts in code that has no counterpart in the original. */
  boolean isHidden(SourceSection section) {
    Mapping mapping = findMapping(section.getSource());
    return mapping != null && mapping.output.isHidden(section.getCharIndex());
  }

  /** Returns the section of the original text from which {@code section} was generated. */
  SourceSection toOriginalSection(SourceSection section) {
    Mapping mapping = findMapping(section.getSource());
    if (mapping == null) {
      return section;
    }
    int start = mapping.output.toOriginalStart(section.getCharIndex());
    int end = mapping.output.toOriginalEnd(section.getCharEndIndex());
    return mapping.original.createSection(start, Math.max(0, end - start));
  }

  /**
   * Returns the function that maps an offset of the original text to an offset of {@code source}.
   */
  IntUnaryOperator getCodeOffsetMapper(Source source) {
    Mapping mapping = findMapping(source);
    return mapping == null ? IntUnaryOperator.identity() : mapping.output::toCodeOffset;
  }

  /** Maps the {@code position} of a stack frame in the source named {@code sourceName}. */
  SourcePosition toOriginalPosition(String sourceName, SourcePosition position) {
    Mapping mapping = mappingsByName.get(sourceName);
    if (mapping == null || position.line() < 1 || position.line() > mapping.code.getLineCount()) {
      return position;
    }
    int codeOffset = mapping.code.getLineStartOffset(position.line()) + position.column() - 1;
    int offset = mapping.output.toOriginalStart(codeOffset);
    return new SourcePosition(
        mapping.original.getLineNumber(offset), mapping.original.getColumnNumber(offset));
  }

  private @Nullable Mapping findMapping(Source source) {
    return mappingsBySource.isEmpty() ? null : mappingsBySource.get(source);
  }
}
