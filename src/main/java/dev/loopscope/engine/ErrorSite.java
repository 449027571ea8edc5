package dev.loopscope.engine;

import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.runtime.GraalJSException;
import com.oracle.truffle.js.runtime.JSException;
import dev.loopscope.engine.syntax.SyntaxTree;
import dev.loopscope.trace.SourceSpan;
import org.jspecify.annotations.Nullable;

/** The innermost statement or call of the user's code that an exception passes through. */
public final class ErrorSite {
  private final ProgramParser parser;
  private final GraalJSException exception;
  private final SourceSection section;

  ErrorSite(ProgramParser parser, GraalJSException exception, SourceSection section) {
    this.parser = parser;
    this.exception = exception;
    this.section = section;
  }

  /** Returns the ECMAScript type of the error, or an empty string for another thrown value. */
  public String getErrorName() {
    return exception instanceof JSException error ? error.getErrorType().name() : "";
  }

  /** Returns the engine's message, which is not translated to V8's. */
  public String getRawMessage() {
    return exception instanceof JSException error ? "" + error.getRawMessage() : "";
  }

  public SourceSpan getSpan() {
    return parser.toSpan(section);
  }

  /** Returns the tree of the executed code, which is the transpiler's output for TypeScript. */
  public @Nullable SyntaxTree findTree() {
    return SyntaxTree.of(section.getSource());
  }

  /** Returns the start offset in the executed code. */
  public int getStart() {
    return section.getCharIndex();
  }

  /** Returns the end offset in the executed code. */
  public int getEnd() {
    return section.getCharEndIndex();
  }

  /** Converts the offsets {@code start} and {@code end} of the executed code to a span. */
  public SourceSpan convertToSpan(int start, int end) {
    return parser.toSpan(section.getSource().createSection(start, Math.max(0, end - start)));
  }
}
