package dev.loopscope.host.binding;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.engine.inspect.InspectOptions;
import dev.loopscope.engine.inspect.Inspectable;
import dev.loopscope.engine.inspect.ValueInspector;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Creates the iterators of one iterable interface, which see changes made during iteration:
 * https://webidl.spec.whatwg.org/#es-default-iterator-object
 */
public final class LiveIteratorFactory {
  private final Realm realm;
  private final String className;
  private final JsValue prototype;

  private final class Cursor<T> implements Inspectable {
    private final Supplier<List<T>> itemSupplier;
    private final Function<T, Object> mapper;
    private int index;

    Cursor(Supplier<List<T>> itemSupplier, Function<T, Object> mapper) {
      this.itemSupplier = itemSupplier;
      this.mapper = mapper;
    }

    JsValue readNext() {
      List<T> items = itemSupplier.get();
      boolean isDone = index >= items.size();
      return realm
          .getValues()
          .createObject()
          .set("value", isDone ? null : mapper.apply(items.get(index++)))
          .set("done", isDone);
    }

    @Override
    public HostObjectDescription describeObject() {
      String itemText =
          itemSupplier.get().stream()
              .skip(index)
              .map(
                  item ->
                      ValueInspector.inspectValue(
                          realm.toJsValue(mapper.apply(item)).getRaw(), InspectOptions.DEFAULT))
              .collect(Collectors.joining(", "));
      return HostObjectDescription.ofText(className + " { " + itemText + " }");
    }
  }

  private LiveIteratorFactory(Realm realm, String interfaceName) {
    this.realm = realm;
    className = interfaceName + " Iterator";
    prototype =
        realm
            .getValues()
            .createObject(realm.getIntrinsic("Iterator.prototype"))
            .defineProperty(realm.getIntrinsic("Symbol.toStringTag"), className)
            .set(
                "next",
                realm
                    .getValues()
                    .createUntracedFunction(call -> call.getPeer(Cursor.class).readNext()));
  }

  /**
   * Defines {@code keys}, {@code values}, {@code entries}, {@code forEach} and {@code
   * Symbol.iterator} on {@code prototype}.
   *
   * @param receiverName the start of each method's display name
   * @param pairGetter returns the receiver's current pairs. It is called at each step
   */
  public static <V> void defineIterationMethods(
      JsValue prototype,
      String interfaceName,
      String receiverName,
      Function<HostCall, List<Map.Entry<String, V>>> pairGetter) {
    var factory = new LiveIteratorFactory(prototype.getRealm(), interfaceName);
    BiConsumer<String, Function<Map.Entry<String, V>, Object>> defineIteratorMethod =
        (name, mapper) ->
            prototype.defineMethod(
                receiverName + "." + name,
                call ->
                    factory
                        .realm
                        .getValues()
                        .createObject(factory.prototype)
                        .withPeer(factory.new Cursor<>(() -> pairGetter.apply(call), mapper)));
    defineIteratorMethod.accept("keys", Map.Entry::getKey);
    defineIteratorMethod.accept("values", Map.Entry::getValue);
    defineIteratorMethod.accept("entries", pair -> List.of(pair.getKey(), pair.getValue()));
    prototype
        .defineVoidMethod(
            receiverName + ".forEach",
            call -> {
              JsValue callback = ArgumentConverters.requireCallback(call);
              for (int i = 0; i < pairGetter.apply(call).size(); i++) {
                Map.Entry<String, V> pair = pairGetter.apply(call).get(i);
                callback.call(call.getArgument(1), pair.getValue(), pair.getKey(), call.getThis());
              }
            })
        .defineProperty(factory.realm.getIntrinsic("Symbol.iterator"), prototype.get("entries"));
  }
}
