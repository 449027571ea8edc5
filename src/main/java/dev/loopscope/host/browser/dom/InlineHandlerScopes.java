package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.ProxyFactory;
import dev.loopscope.engine.Realm;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The objects whose members an {@code on…} attribute sees by bare name:
 * https://html.spec.whatwg.org/#getting-the-current-value-of-the-event-handler
 */
final class InlineHandlerScopes {
  /** The methods with {@code [Unscopable]}, which do not hide a global function. */
  private static final List<String> UNSCOPABLE_NAMES =
      List.of(
          "after",
          "append",
          "before",
          "fullscreen",
          "prepend",
          "remove",
          "replaceChildren",
          "replaceWith",
          "slot");

  private InlineHandlerScopes() {}

  static void defineUnscopables(Realm realm, JsValue prototype) {
    JsValue unscopables = realm.getValues().createObject(realm.getValues().getNull());
    UNSCOPABLE_NAMES.forEach(name -> unscopables.set(name, true));
    prototype.defineProperty(realm.getIntrinsic("Symbol.unscopables"), unscopables);
  }

  /** Returns the scopes of a handler on {@code element}, outermost first. */
  static List<JsValue> createScopes(DomElement element) {
    return List.of(createOuterScope(element), element.dom.toJsValue(element));
  }

  /**
   * Creates a proxy for the form of {@code element} and the document. It binds their methods,
   * because GraalJS passes only the innermost {@code with} object as {@code this}.
   */
  private static JsValue createOuterScope(DomElement element) {
    return ProxyFactory.createProxy(
        element.dom.realm.getValues().createObject(),
        Map.of(
            "has",
            call -> {
              JsValue key = call.getArgument(1);
              return findFormWithMember(element, key) != null
                  || element.dom.toJsValue(element.dom.document).hasProperty(key);
            },
            "get",
            call -> {
              JsValue holder = getHolder(element, call.getArgument(1));
              JsValue member = holder.get(call.getArgument(1));
              return member.isFunction() ? member.callMethod("bind", holder) : member;
            },
            "set",
            call -> {
              getHolder(element, call.getArgument(1)).set(call.getArgument(1), call.getArgument(2));
              return true;
            }));
  }

  private static JsValue getHolder(DomElement element, JsValue key) {
    DomElement form = findFormWithMember(element, key);
    return element.dom.toJsValue(form != null ? form : element.dom.document);
  }

  /** Returns the form of {@code element} if it has a property or a control named {@code key}. */
  private static @Nullable DomElement findFormWithMember(DomElement element, JsValue key) {
    DomElement form =
        element.nameIs("form")
            ? element
            : FormControlState.isControl(element) ? FormControlState.findFormOwner(element) : null;
    return form != null
            && key.isString()
            && (form.dom.toJsValue(form).hasProperty(key)
                || ElementFinder.findByIdOrName(FormControlState.getControls(form), key.asString())
                    .isPresent())
        ? form
        : null;
  }
}
