package dev.loopscope.host.url;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.ErrorPrefixes;
import dev.loopscope.host.binding.HostErrorFactory;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.binding.LiveIteratorFactory;
import dev.loopscope.host.url.UrlSearchParams.Pair;
import dev.loopscope.trace.HostType;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Implements the {@code URLSearchParams} class. */
record UrlSearchParamsApi(Realm realm, HostErrorFactory errorFactory) {
  JsValue createClass() {
    return HostInterface.define(realm, "URLSearchParams")
        .setConstructor(call -> call.getThis().withPeer(parseInit(call.getArgument(0))))
        .addMembers(this::defineAccessMembers)
        .addMembers(
            prototype ->
                LiveIteratorFactory.defineIterationMethods(
                    prototype,
                    "URLSearchParams",
                    "params",
                    call -> call.getPeer(UrlSearchParams.class).getEntryView()))
        .build();
  }

  private void defineAccessMembers(JsValue prototype) {
    prototype
        .defineGetter("size", call -> getPairs(call).size())
        .defineVoidMethod(
            "params.append",
            call ->
                call.getPeer(UrlSearchParams.class)
                    .updatePairs(pairs -> pairs.add(readPairArguments(call))))
        .defineVoidMethod(
            "params.delete",
            call ->
                call.getPeer(UrlSearchParams.class)
                    .updatePairs(pairs -> pairs.removeIf(createPairMatcher(call))))
        .defineVoidMethod(
            "params.set",
            call ->
                call.getPeer(UrlSearchParams.class)
                    .updatePairs(pairs -> setPair(pairs, readPairArguments(call))))
        .defineVoidMethod(
            "params.sort",
            call ->
                call.getPeer(UrlSearchParams.class)
                    .updatePairs(pairs -> pairs.sort(Comparator.comparing(Pair::name))))
        .defineMethod(
            "params.get",
            call ->
                findValues(call)
                    .findFirst()
                    .map(realm::toJsValue)
                    .orElse(realm.getValues().getNull()))
        .defineMethod("params.getAll", call -> findValues(call).toList())
        .defineMethod(
            "params.has", call -> getPairs(call).stream().anyMatch(createPairMatcher(call)))
        .defineMethod(
            "params.toString", call -> call.getPeer(UrlSearchParams.class).toQueryString());
  }

  private UrlSearchParams parseInit(JsValue init) {
    var query = new UrlSearchParams(text -> {});
    if (!init.isObject()) {
      boolean isOmitted =
          realm.getHostType() == HostType.NODE ? init.isNullish() : init.isUndefined();
      query.loadQuery(isOmitted ? "" : init.asString());
    } else if (init.hasProperty(realm.getIntrinsic("Symbol.iterator"))) {
      query.updatePairs(
          pairs ->
              ArgumentConverters.iterableToList(init).forEach(item -> pairs.add(toPair(item))));
    } else {
      query.updatePairs(
          pairs ->
              init.getKeys().forEach(key -> pairs.add(new Pair(key, init.get(key).asString()))));
    }
    return query;
  }

  private Pair toPair(JsValue item) {
    if (!item.isObject() || item.asList().size() != 2) {
      throw errorFactory.createError(
          "TypeError",
          "ERR_INVALID_TUPLE",
          "Each query pair must be an iterable [name, value] tuple",
          ErrorPrefixes.formatForConstructor("URLSearchParams")
              + "Sequence initializer must only contain pair elements");
    }
    return new Pair(item.get(0).asString(), item.get(1).asString());
  }

  private static List<Pair> getPairs(HostCall call) {
    return call.getPeer(UrlSearchParams.class).getPairs();
  }

  private static Pair readPairArguments(HostCall call) {
    ArgumentConverters.requireArguments(call, "name", "value");
    return new Pair(call.getArgument(0).asString(), call.getArgument(1).asString());
  }

  private static Predicate<Pair> createPairMatcher(HostCall call) {
    ArgumentConverters.requireArguments(call, "name");
    var requestedPair = new Pair(call.getArgument(0).asString(), call.getArgument(1).asString());
    return pair ->
        call.getArgument(1).isUndefined()
            ? pair.name().equals(requestedPair.name())
            : pair.equals(requestedPair);
  }

  private static Stream<String> findValues(HostCall call) {
    ArgumentConverters.requireArguments(call, "name");
    String name = call.getArgument(0).asString();
    return getPairs(call).stream().filter(pair -> pair.name().equals(name)).map(Pair::value);
  }

  private static void setPair(List<Pair> pairs, Pair newPair) {
    int firstIndex = pairs.stream().map(Pair::name).toList().indexOf(newPair.name());
    pairs.removeIf(pair -> pair.name().equals(newPair.name()));
    pairs.add(firstIndex < 0 ? pairs.size() : firstIndex, newPair);
  }
}
