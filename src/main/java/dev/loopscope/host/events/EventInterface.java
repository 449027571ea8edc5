package dev.loopscope.host.events;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.trace.HostType;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The event interfaces, with the attributes that each declares and their default values. */
public enum EventInterface {
  EVENT("Event", null, ""),
  CUSTOM("CustomEvent", "Event", "detail"),
  MESSAGE("MessageEvent", "Event", "data origin= lastEventId= source ports=[]"),
  ERROR("ErrorEvent", "Event", "message= filename= lineno=0 colno=0 error"),
  REJECTION("PromiseRejectionEvent", "Event", "promise reason"),
  PROGRESS("ProgressEvent", "Event", "lengthComputable=false loaded=0 total=0"),
  CLOSE("CloseEvent", "Event", "wasClean=false code=0 reason="),
  VERSION_CHANGE("IDBVersionChangeEvent", "Event", "oldVersion=0 newVersion"),
  SUBMIT("SubmitEvent", "Event", "submitter"),
  PAGE_TRANSITION("PageTransitionEvent", "Event", "persisted=false"),
  TRANSITION("TransitionEvent", "Event", "propertyName= elapsedTime=0 pseudoElement="),
  ANIMATION_PLAYBACK("AnimationPlaybackEvent", "Event", "currentTime timelineTime"),
  POP_STATE("PopStateEvent", "Event", "state"),
  HASH_CHANGE("HashChangeEvent", "Event", "oldURL= newURL="),
  MEDIA_QUERY("MediaQueryListEvent", "Event", "media= matches=false"),
  UI("UIEvent", "Event", "detail=0 view which=0"),
  FOCUS("FocusEvent", "UIEvent", "relatedTarget"),
  INPUT("InputEvent", "UIEvent", "data inputType= isComposing=false"),
  TEXT("TextEvent", "UIEvent", "data="),
  KEYBOARD(
      "KeyboardEvent",
      "UIEvent",
      "key= code= keyCode=0 charCode=0 location=0 repeat=false isComposing=false"
          + " altKey=false ctrlKey=false metaKey=false shiftKey=false"),
  MOUSE(
      "MouseEvent",
      "UIEvent",
      "clientX=0 clientY=0 x=0 y=0 pageX=0 pageY=0 screenX=0 screenY=0 offsetX=0 offsetY=0"
          + " movementX=0 movementY=0 button=0 buttons=0 relatedTarget"
          + " altKey=false ctrlKey=false metaKey=false shiftKey=false"),
  POINTER(
      "PointerEvent",
      "MouseEvent",
      "pointerId=0 pointerType= isPrimary=false width=1 height=1 pressure=0"
          + " tangentialPressure=0 tiltX=0 tiltY=0 twist=0"),
  WHEEL("WheelEvent", "MouseEvent", "deltaX=0 deltaY=0 deltaZ=0 deltaMode=0");

  final String className;
  private final @Nullable String parentName;
  private final String attributeSpecs;

  EventInterface(String className, @Nullable String parentName, String attributeSpecs) {
    this.className = className;
    this.parentName = parentName;
    this.attributeSpecs = attributeSpecs;
  }

  @Nullable EventInterface getParent() {
    return Arrays.stream(values())
        .filter(candidate -> candidate.className.equals(parentName))
        .findAny()
        .orElse(null);
  }

  boolean isExposedIn(HostType host) {
    return host == HostType.BROWSER || this == EVENT || this == CUSTOM || this == MESSAGE;
  }

  /** Returns the attributes that this interface declares, mapped to their default values. */
  Map<String, JsValue> createDefaultValues(Realm realm) {
    var defaults = new LinkedHashMap<String, JsValue>();
    for (String attributeSpec :
        attributeSpecs.isEmpty() ? new String[0] : attributeSpecs.split(" ", -1)) {
      String[] nameAndDefault = attributeSpec.split("=", -1);
      defaults.put(
          nameAndDefault[0],
          switch (nameAndDefault.length == 1 ? "null" : nameAndDefault[1]) {
            case "null" -> realm.getValues().getNull();
            case "0", "1" -> realm.toJsValue(Integer.parseInt(nameAndDefault[1]));
            case "false" -> realm.toJsValue(false);
            case "[]" -> realm.toJsValue(List.of());
            default -> realm.toJsValue("");
          });
    }
    return defaults;
  }
}
