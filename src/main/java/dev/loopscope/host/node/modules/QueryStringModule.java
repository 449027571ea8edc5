package dev.loopscope.host.node.modules;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.url.PercentEncodeSet;
import dev.loopscope.host.url.UrlSearchParams;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** https://nodejs.org/docs/latest-v22.x/api/querystring.html */
public final class QueryStringModule {
  private QueryStringModule() {}

  public static JsValue createExports(NodeEnvironment env) {
    Realm realm = env.getRealm();
    JsValue module =
        realm
            .getValues()
            .createObject()
            .defineMethod(
                "querystring.parse",
                call ->
                    parseQuery(
                        realm,
                        call.getArgument(0).isString() ? call.getArgument(0).asString() : "",
                        getDelimiterOrDefault(call.getArgument(1), "&"),
                        getDelimiterOrDefault(call.getArgument(2), "=")))
            .defineMethod(
                "querystring.stringify",
                call ->
                    stringifyQuery(
                        call.getArgument(0),
                        getDelimiterOrDefault(call.getArgument(1), "&"),
                        getDelimiterOrDefault(call.getArgument(2), "=")))
            .defineMethod(
                "querystring.escape",
                call -> PercentEncodeSet.COMPONENT.percentEncode(call.getArgument(0).asString()))
            .defineMethod(
                "querystring.unescape",
                call -> PercentEncodeSet.percentDecode(call.getArgument(0).asString()));
    return module.set("decode", module.get("parse")).set("encode", module.get("stringify"));
  }

  private static String getDelimiterOrDefault(JsValue argument, String defaultDelimiter) {
    return argument.isTruthy() ? argument.asString() : defaultDelimiter;
  }

  static JsValue parseQuery(Realm realm, String query, String separator, String keyValueSeparator) {
    JsValue queryObject = realm.getValues().createObject(realm.getValues().getNull());
    UrlSearchParams.parseQuery(query, separator, keyValueSeparator).stream()
        .collect(
            Collectors.groupingBy(
                UrlSearchParams.Pair::name,
                LinkedHashMap::new,
                Collectors.mapping(UrlSearchParams.Pair::value, Collectors.toList())))
        .forEach(
            (name, values) ->
                queryObject.set(name, values.size() == 1 ? values.getFirst() : values));
    return queryObject;
  }

  static String stringifyQuery(JsValue queryObject, String separator, String keyValueSeparator) {
    var joiner = new StringJoiner(separator);
    for (String name : queryObject.isObject() ? queryObject.getKeys() : List.<String>of()) {
      JsValue field = queryObject.get(name);
      for (JsValue value : field.isArray() ? field.asList() : List.of(field)) {
        boolean isSerializable =
            !value.isNullish()
                && !value.isObject()
                && (!value.isNumber() || Double.isFinite(value.asNumber()));
        joiner.add(
            PercentEncodeSet.COMPONENT.percentEncode(name)
                + keyValueSeparator
                + (isSerializable
                    ? PercentEncodeSet.COMPONENT.percentEncode(value.asString())
                    : ""));
      }
    }
    return joiner.toString();
  }
}
