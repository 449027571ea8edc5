package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.browser.css.CssDeclarationBlock;
import dev.loopscope.host.browser.css.CssProperty;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * https://drafts.csswg.org/web-animations-1/#keyframe-effects. MODEL: values are not interpolated,
 * so only the keyframes at the offsets 0 and 1 are kept.
 */
final class KeyframeEffect {
  final JsValue wrapper;
  final DomElement target;

  /** The physical longhands that any keyframe sets. */
  final Set<String> properties = new HashSet<>();

  EffectTiming timing;
  @Nullable WebAnimation animation;

  private final CssDeclarationBlock startStyle = new CssDeclarationBlock("", false);
  private final CssDeclarationBlock endStyle = new CssDeclarationBlock("", false);

  /** Reads the keyframes from the argument at {@code index}, and the options from the next one. */
  KeyframeEffect(JsValue wrapper, DomElement target, HostCall call, int index) {
    this.wrapper = wrapper.withPeer(this);
    this.target = target;
    JsValue keyframes = call.getArgument(index);
    JsValue options = call.getArgument(index + 1);
    if (!keyframes.isObject() && !keyframes.isNullish()) {
      throw call.createTypeError("parameter " + (index + 1) + " is not of type 'object'.");
    }
    for (String name : List.of("pseudoElement", "composite", "timeline")) {
      if (options.get(name).isTruthy() && !options.get(name).asString().equals("replace")) {
        throw target.dom.agent.abortAsUnsupported("animate(…, { " + name + " })");
      }
    }
    timing = EffectTiming.DEFAULT.withOptions(options, call);
    if (keyframes.hasProperty(wrapper.getRealm().getIntrinsic("Symbol.iterator"))) {
      readKeyframeList(ArgumentConverters.iterableToList(keyframes), call);
    } else if (keyframes.isObject()) {
      readPropertyLists(keyframes);
    }
  }

  private void readKeyframeList(List<JsValue> keyframes, HostCall call) {
    double previousOffset = 0;
    for (int i = 0; i < keyframes.size(); i++) {
      JsValue keyframe = keyframes.get(i);
      double offset = readOffset(keyframe.get("offset"), i, keyframes.size());
      if (offset < 0 || offset > 1) {
        throw call.createTypeError("Offsets must be null or in the range [0,1].");
      }
      if (offset < previousOffset) {
        throw call.createTypeError("Offsets must be monotonically non-decreasing.");
      }
      previousOffset = Double.isNaN(offset) ? previousOffset : offset;
      for (String key : keyframe.isObject() ? keyframe.getKeys() : List.<String>of()) {
        addValue(key, keyframe.get(key), offset);
      }
    }
  }

  private void readPropertyLists(JsValue keyframes) {
    JsValue offsets = keyframes.get("offset");
    for (String key : keyframes.getKeys()) {
      JsValue value = keyframes.get(key);
      List<JsValue> values = value.isArray() ? value.asList() : List.of(value);
      for (int i = 0; i < values.size(); i++) {
        addValue(
            key,
            values.get(i),
            readOffset(offsets.isArray() || i > 0 ? offsets.get(i) : offsets, i, values.size()));
      }
    }
  }

  /** Returns the offset of a keyframe, or NaN if it is implicit and between 0 and 1. */
  private static double readOffset(JsValue offset, int index, int keyframeCount) {
    return !offset.isNullish()
        ? offset.asNumber()
        : index == keyframeCount - 1 ? 1 : index == 0 ? 0 : Double.NaN;
  }

  private void addValue(String key, JsValue value, double offset) {
    CssProperty property =
        key.equals("offset")
            ? null
            : CssProperty.findByName(key.startsWith("--") ? key : DomStringMapApi.toKebabCase(key));
    if (property != null) {
      property
          .getAffectedLonghands()
          .forEach(name -> properties.add(CssProperty.toPhysicalName(name)));
      if (offset == 0 || offset == 1) {
        (offset == 0 ? startStyle : endStyle).setProperty(property, value.asString(), false);
      }
    }
  }

  /** Returns the declarations at {@code directedProgress}, or null if they need interpolation. */
  @Nullable String findDeclarations(double directedProgress) {
    return directedProgress == 0
        ? startStyle.toString()
        : directedProgress == 1 ? endStyle.toString() : null;
  }
}
