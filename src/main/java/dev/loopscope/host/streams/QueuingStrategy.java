package dev.loopscope.host.streams;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.engine.inspect.Inspectable;
import dev.loopscope.host.binding.HostErrorFactory;
import dev.loopscope.host.binding.HostInterface;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;

/**
 * https://streams.spec.whatwg.org/#qs: how much a stream buffers before it applies backpressure.
 */
public record QueuingStrategy(double highWaterMark, ToDoubleFunction<JsValue> sizeAlgorithm) {
  public static QueuingStrategy ofCount(double highWaterMark) {
    return new QueuingStrategy(highWaterMark, chunk -> 1);
  }

  public static QueuingStrategy ofByteLength(double highWaterMark) {
    return new QueuingStrategy(highWaterMark, chunk -> chunk.get("byteLength").asNumber());
  }

  /** Converts {@code strategy}, an argument of {@code call}, which may be undefined. */
  public static QueuingStrategy parseArgument(
      HostCall call, JsValue strategy, double defaultHighWaterMark) {
    StreamContext context = StreamContext.of(strategy.getRealm());
    JsValue size = strategy.get("size");
    JsValue requestedMark = strategy.get("highWaterMark");
    double highWaterMark =
        requestedMark.isUndefined() ? defaultHighWaterMark : requestedMark.asNumber();
    if (Double.isNaN(highWaterMark) || highWaterMark < 0) {
      throw context.createRangeError(
          "strategy.highWaterMark",
          highWaterMark,
          call.getErrorPrefix()
              + "A queuing strategy's highWaterMark property must be a nonnegative, non-NaN number");
    }
    if (size.isUndefined()) {
      return ofCount(highWaterMark);
    }
    if (!size.isFunction()) {
      throw context.createTypeError(
          call,
          "strategy.size",
          "of type function",
          size,
          "A queuing strategy's size property must be a function");
    }
    return new QueuingStrategy(highWaterMark, chunk -> size.call(null, chunk).asNumber());
  }

  /**
   * Creates the class {@code name}, whose {@code size} is that of the strategies of {@code
   * factory}.
   */
  static JsValue createClass(
      StreamContext context, String name, DoubleFunction<QueuingStrategy> factory) {
    record Peer(String name, double highWaterMark) implements Inspectable {
      @Override
      public HostObjectDescription describeObject() {
        return HostObjectDescription.ofObject(name).addField("highWaterMark", highWaterMark);
      }
    }
    Realm realm = context.realm;
    ToDoubleFunction<JsValue> sizeAlgorithm = factory.apply(0).sizeAlgorithm;
    JsValue size =
        realm
            .getValues()
            .createFunction("size", call -> sizeAlgorithm.applyAsDouble(call.getArgument(0)));
    return HostInterface.define(realm, name)
        .setConstructor(
            call -> {
              JsValue highWaterMark = call.getArgument(0).get("highWaterMark");
              if (highWaterMark.isUndefined()) {
                throw new HostErrorFactory(realm, realm.getHostType())
                    .createError(
                        "TypeError",
                        "ERR_MISSING_OPTION",
                        "init.highWaterMark is required",
                        call.getErrorPrefix()
                            + "Failed to read the 'highWaterMark' property from 'QueuingStrategyInit': Required member is undefined.");
              }
              call.getThis().withPeer(new Peer(name, highWaterMark.asNumber()));
            })
        .addMembers(
            prototype ->
                prototype
                    .defineGetter("highWaterMark", call -> call.getPeer(Peer.class).highWaterMark())
                    .defineGetter("size", call -> size))
        .build();
  }
}
