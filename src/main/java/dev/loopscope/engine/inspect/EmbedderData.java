package dev.loopscope.engine.inspect;

import com.oracle.truffle.js.runtime.JSRealm;
import dev.loopscope.trace.SourcePosition;
import java.util.function.BiFunction;

/**
 * What a GraalJS realm holds for the packages that cannot refer to its {@code Realm}.
 *
 * @param positionMapper maps a position in the code of the named file to the file's original text
 */
public record EmbedderData(
    UntracedFunctionFactory functionFactory,
    BiFunction<String, SourcePosition, SourcePosition> positionMapper) {
  static EmbedderData of(JSRealm realm) {
    return (EmbedderData) realm.getEmbedderData();
  }
}
