package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.browser.css.TransitionTiming;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jsoup.nodes.Document;

/** The interfaces of https://drafts.csswg.org/web-animations-1/#programming-interface */
record AnimationApi(DocumentContext dom) {
  /** Converts {@code millis} to a number, or to {@code null} if it is unresolved. */
  static JsValue wrapTime(DocumentContext dom, double millis) {
    return dom.toJsValue(Double.isNaN(millis) ? null : millis);
  }

  void defineOnElement(DomMemberBuilder<DomElement> builder) {
    builder
        .addMethod("animate", this::animateElement)
        .addMethod(
            "getAnimations",
            (self, call) ->
                getAnimations(
                    call.getArgument(0).get("subtree").isTruthy()
                        ? target -> DomMutator.isInclusiveAncestor(self, target)
                        : self::equals));
  }

  void defineOnDocument(DomMemberBuilder<Document> builder) {
    builder
        .addMethod("getAnimations", (self, call) -> getAnimations(dom::isInDocumentTree))
        .addSameObjectGetter(
            "timeline",
            self ->
                HostInterface.define(dom.realm, "DocumentTimeline")
                    .addMembers(
                        prototype ->
                            prototype.defineGetter(
                                "currentTime", call -> dom.getOrCreateTimeline().getCurrentTime()))
                    .buildInstance());
  }

  private List<JsValue> getAnimations(Predicate<DomElement> filter) {
    if (dom.transitionController.hasCssAnimation(filter)) {
      throw dom.agent.abortAsUnsupported("getAnimations() with a CSS transition or animation");
    }
    return dom.getOrCreateTimeline()
        .streamRelevantAnimations(filter)
        .map(animation -> animation.wrapper)
        .toList();
  }

  private JsValue animateElement(DomElement target, HostCall call) {
    var effect = new KeyframeEffect(createInstance(getEffectInterface()), target, call, 0);
    var animation =
        new WebAnimation(
            createInstance(getAnimationInterface()), effect, dom.getOrCreateTimeline());
    animation.id = ArgumentConverters.toOptionalString(call.getArgument(1).get("id"), "");
    animation.play();
    return animation.wrapper;
  }

  private JsValue createInstance(JsValue interfaceObject) {
    return dom.realm.getValues().createObject(interfaceObject.get("prototype"));
  }

  JsValue getAnimationInterface() {
    return dom.interfaces.getOrCreateInterface(
        "Animation",
        () ->
            HostInterface.define(dom.realm, "Animation")
                .setSuperclass(dom.events.getEventTargetClass())
                .setConstructor(this::constructAnimation)
                .addMembers(this::defineAnimationState)
                .addMembers(this::defineAnimationMethods)
                .build());
  }

  private void constructAnimation(HostCall call) {
    KeyframeEffect effect = call.getArgument(0).getPeer(KeyframeEffect.class);
    if (effect == null) {
      throw dom.agent.abortAsUnsupported("new Animation(" + call.getArgument(0).toPreview() + ")");
    }
    new WebAnimation(call.getThis(), effect, dom.getOrCreateTimeline());
  }

  private static WebAnimation getAnimation(HostCall call) {
    return call.getPeer(WebAnimation.class);
  }

  private void defineAnimationState(JsValue prototype) {
    prototype
        .defineGetter("playState", call -> getAnimation(call).getPlayState().getKeyword())
        .defineGetter("pending", call -> getAnimation(call).isPending())
        .defineGetter("replaceState", call -> getAnimation(call).replaceState)
        .defineGetter("ready", call -> getAnimation(call).getReadyPromise())
        .defineGetter("finished", call -> getAnimation(call).getFinishedPromise())
        .defineAccessor(
            "effect", call -> getAnimation(call).effect.wrapper, call -> abortAssignment("effect"))
        .defineAccessor(
            "timeline",
            call -> dom.toJsValue(dom.document).get("timeline"),
            call -> abortAssignment("timeline"))
        .defineAccessor(
            "startTime",
            call -> wrapTime(dom, getAnimation(call).getStartTime()),
            call -> abortAssignment("startTime"))
        .defineAccessor(
            "id",
            call -> getAnimation(call).id,
            call -> getAnimation(call).id = call.getArgument(0).asString())
        .defineAccessor(
            "currentTime",
            call -> wrapTime(dom, getAnimation(call).getCurrentTime()),
            call -> getAnimation(call).seek(requireFiniteNumber(call)))
        .defineAccessor(
            "playbackRate",
            call -> getAnimation(call).reportedRate,
            call -> getAnimation(call).setRate(requireFiniteNumber(call)));
    dom.events.defineHandlerAttributes(prototype, "finish", "cancel", "remove");
  }

  private void abortAssignment(String name) {
    throw dom.agent.abortAsUnsupported("Animation." + name + " = …");
  }

  private static double requireFiniteNumber(HostCall call) {
    double number = call.getArgument(0).asNumber();
    if (!Double.isFinite(number)) {
      throw call.createTypeError("The provided double value is non-finite.");
    }
    return number;
  }

  private void defineAnimationMethods(JsValue prototype) {
    prototype
        .defineVoidMethod("animation.play", call -> getAnimation(call).play())
        .defineVoidMethod("animation.pause", call -> getAnimation(call).pause())
        .defineVoidMethod("animation.reverse", call -> getAnimation(call).reverse())
        .defineVoidMethod("animation.finish", call -> getAnimation(call).finish())
        .defineVoidMethod("animation.cancel", call -> getAnimation(call).cancel())
        .defineVoidMethod(
            "animation.updatePlaybackRate",
            call -> getAnimation(call).updateRate(requireFiniteNumber(call)))
        .defineVoidMethod("animation.commitStyles", call -> commitStyles(getAnimation(call)))
        .defineVoidMethod(
            "animation.persist",
            call -> {
              getAnimation(call).replaceState = "persisted";
              dom.getOrCreateTimeline().updateAnimation(getAnimation(call));
            });
  }

  /** Writes the computed values of the animated properties into the target's inline style. */
  private void commitStyles(WebAnimation animation) {
    DomElement target = animation.effect.target;
    dom.getOrCreateTimeline().checkReadable(target, animation.effect.properties::contains);
    KeyframeEffect effect = animation.effect;
    if (animation.getPlayState() == WebAnimation.PlayState.FINISHED
        && animation.computeOverallProgress().isEmpty()) {
      throw dom.agent.abortAsUnsupported("commitStyles() without fill");
    }
    var style = dom.getCascade().getComputedStyle(target);
    new StyleApi(target, false)
        .setCssText(
            target.attr("style")
                + effect.properties.stream()
                    .sorted()
                    .map(name -> ";" + name + ":" + style.getResolvedValue(name))
                    .collect(Collectors.joining()));
  }

  JsValue getEffectInterface() {
    return dom.interfaces.getOrCreateInterface(
        "KeyframeEffect",
        () ->
            HostInterface.define(dom.realm, "KeyframeEffect")
                .setConstructor(
                    call ->
                        new KeyframeEffect(
                            call.getThis(),
                            dom.requireNodeArgument(
                                call, 0, DomElement.class, "KeyframeEffect.constructor"),
                            call,
                            1))
                .addMembers(
                    prototype ->
                        prototype
                            .defineAccessor(
                                "target",
                                call -> dom.toJsValue(getEffect(call).target),
                                call -> abortAssignment("effect.target"))
                            .defineMethod(
                                "getTiming", call -> getEffect(call).timing.toDictionary())
                            .defineMethod(
                                "getComputedTiming", call -> getComputedTiming(getEffect(call)))
                            .defineVoidMethod("updateTiming", AnimationApi::updateTiming))
                .build());
  }

  private static KeyframeEffect getEffect(HostCall call) {
    return call.getPeer(KeyframeEffect.class);
  }

  private static void updateTiming(HostCall call) {
    KeyframeEffect effect = getEffect(call);
    EffectTiming timing = effect.timing.withOptions(call.getArgument(0), call);
    if (effect.animation == null) {
      effect.timing = timing;
    } else {
      effect.animation.setTiming(timing);
    }
  }

  private Map<String, Object> getComputedTiming(KeyframeEffect effect) {
    EffectTiming timing = effect.timing;
    WebAnimation animation = effect.animation;
    OptionalDouble overall =
        animation == null ? OptionalDouble.empty() : animation.computeOverallProgress();
    double progress = overall.orElse(Double.NaN);
    Map<String, Object> dictionary = timing.toDictionary();
    dictionary.put("duration", timing.duration() > 0 ? timing.duration() : 0);
    dictionary.put("fill", timing.fill().replace("auto", "none"));
    dictionary.put("activeDuration", timing.getActiveDuration());
    dictionary.put("currentIteration", wrapTime(dom, timing.computeIteration(progress)));
    dictionary.put("endTime", timing.getEndTime());
    dictionary.put(
        "localTime", wrapTime(dom, animation == null ? Double.NaN : animation.getCurrentTime()));
    double directedProgress = timing.computeDirectedProgress(progress);
    dictionary.put(
        "progress",
        wrapTime(
            dom,
            directedProgress > 0 && directedProgress < 1
                ? new TransitionTiming(0, 1, timing.easing()).applyEasing(directedProgress)
                : directedProgress));
    return dictionary;
  }
}
