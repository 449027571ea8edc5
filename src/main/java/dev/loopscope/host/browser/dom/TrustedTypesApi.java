package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.HostInterface;

/**
 * The HTML policies of https://w3c.github.io/trusted-types/dist/spec/. The page has no content
 * security policy, so a sink converts a {@code TrustedHTML} to a string like any other value.
 */
record TrustedTypesApi(Realm realm) {
  private record Policy(String name, JsValue rules) {}

  private record TrustedHtml(String html) {}

  void installApi() {
    realm
        .getGlobalObject()
        .defineLazyProperty("trustedTypes", this::createFactory)
        .setReadOnly("trustedTypes")
        .defineLazyProperty("TrustedTypePolicy", this::createPolicyInterface)
        .defineLazyProperty("TrustedHTML", this::createHtmlInterface);
  }

  private JsValue createFactory() {
    return HostInterface.define(realm, "TrustedTypePolicyFactory")
        .addMembers(
            prototype ->
                prototype
                    .defineMethod(
                        "createPolicy",
                        call ->
                            createInstance(
                                "TrustedTypePolicy",
                                new Policy(call.getArgument(0).asString(), call.getArgument(1))))
                    .defineMethod(
                        "isHTML", call -> call.getArgument(0).getPeer(TrustedHtml.class) != null))
        .buildInstance();
  }

  private JsValue createPolicyInterface() {
    return HostInterface.define(realm, "TrustedTypePolicy")
        .addMembers(
            prototype ->
                prototype
                    .defineGetter("name", call -> call.getPeer(Policy.class).name)
                    .defineMethod("createHTML", this::createHtml))
        .build();
  }

  private JsValue createHtmlInterface() {
    return HostInterface.define(realm, "TrustedHTML")
        .addMembers(
            prototype ->
                prototype
                    .defineMethod("toString", call -> call.getPeer(TrustedHtml.class).html)
                    .defineMethod("toJSON", call -> call.getPeer(TrustedHtml.class).html))
        .build();
  }

  private JsValue createHtml(HostCall call) {
    Policy policy = call.getPeer(Policy.class);
    JsValue rule = policy.rules.get("createHTML");
    if (!rule.isFunction()) {
      throw call.createTypeError(
          "Policy "
              + policy.name
              + "'s TrustedTypePolicyOptions did not specify a 'createHTML' member.");
    }
    Object[] arguments = call.getArgumentsFrom(0);
    arguments[0] = call.getArgument(0).asString();
    JsValue html = rule.call(null, arguments);
    return createInstance("TrustedHTML", new TrustedHtml(html.isNullish() ? "" : html.asString()));
  }

  private JsValue createInstance(String interfaceName, Object peer) {
    return realm
        .getValues()
        .createObject(realm.getIntrinsic(interfaceName).get("prototype"))
        .withPeer(peer);
  }
}
