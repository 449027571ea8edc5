package dev.loopscope.host.browser.api;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.browser.core.TaskSource;
import dev.loopscope.host.common.Snippet;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.VirtualClock;
import dev.loopscope.snippet.Directive;
import dev.loopscope.text.BrowserText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.UnitConversions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** https://w3c.github.io/geolocation/. The {@code position} directives supply the coordinates. */
final class GeolocationApi {
  private static final String COORDINATE_REGEX = "(-?\\d{1,3}(?:\\.\\d+)?)";
  private static final Pattern POSITION_PATTERN =
      Pattern.compile(
          "(?i)(?:"
              + COORDINATE_REGEX
              + "[ ,]+"
              + COORDINATE_REGEX
              + "|(denied|unavailable))(?: after (\\d{1,8}) ?ms)?");
  private static final int DEFAULT_DELAY_MILLIS = 500;

  /** The position used when there is no directive: the Royal Observatory, Greenwich. */
  private static final PositionUpdate DEFAULT_UPDATE =
      new PositionUpdate(51.4769, -0.0005, null, DEFAULT_DELAY_MILLIS);

  private enum ErrorCode {
    PERMISSION_DENIED("User denied Geolocation"),
    POSITION_UNAVAILABLE("Position update is unavailable"),
    TIMEOUT("Timeout expired");

    final String message;

    ErrorCode(String message) {
      this.message = message;
    }
  }

  /** A position or an error, delivered {@code delayMillis} after the previous update. */
  private record PositionUpdate(
      double latitude, double longitude, @Nullable ErrorCode errorCode, int delayMillis) {}

  private final GlobalScope scope;
  private final List<PositionUpdate> positionUpdates;
  private final Map<Integer, Runnable> cancelActionsByWatchId = new HashMap<>();
  private int lastWatchId;

  GeolocationApi(GlobalScope scope) {
    this.scope = scope;
    List<PositionUpdate> directiveUpdates =
        scope.snippet().findDirectives("position").stream()
            .map(GeolocationApi::parseDirective)
            .toList();
    positionUpdates = directiveUpdates.isEmpty() ? List.of(DEFAULT_UPDATE) : directiveUpdates;
  }

  private static PositionUpdate parseDirective(Directive directive) {
    Matcher matcher = POSITION_PATTERN.matcher(directive.argument());
    if (!matcher.matches()) {
      throw Snippet.createDirectiveError(directive, "position 37.57 126.98 after 500ms");
    }
    int delayMillis =
        matcher.group(4) == null ? DEFAULT_DELAY_MILLIS : Integer.parseInt(matcher.group(4));
    return matcher.group(3) == null
        ? new PositionUpdate(
            Double.parseDouble(matcher.group(1)),
            Double.parseDouble(matcher.group(2)),
            null,
            delayMillis)
        : new PositionUpdate(
            0,
            0,
            matcher.group(3).equalsIgnoreCase("denied")
                ? ErrorCode.PERMISSION_DENIED
                : ErrorCode.POSITION_UNAVAILABLE,
            delayMillis);
  }

  JsValue createJsObject() {
    return HostInterface.define(scope.realm(), "Geolocation")
        .addMembers(
            prototype ->
                prototype
                    .defineVoidMethod(
                        "getCurrentPosition",
                        call -> requestPosition(call, ++lastWatchId, positionUpdates.subList(0, 1)))
                    .defineMethod(
                        "watchPosition",
                        call -> requestPosition(call, ++lastWatchId, positionUpdates))
                    .defineVoidMethod(
                        "clearWatch",
                        call ->
                            cancelActionsByWatchId
                                .getOrDefault(call.getArgument(0).asInt32(), () -> {})
                                .run()))
        .buildInstance();
  }

  private int requestPosition(HostCall call, int watchId, List<PositionUpdate> remainingUpdates) {
    JsValue successCallback = ArgumentConverters.requireCallback(call);
    JsValue timeout = call.getArgument(2).get("timeout");
    boolean timesOut =
        !timeout.isUndefined() && timeout.asNumber() < remainingUpdates.getFirst().delayMillis();
    PositionUpdate update =
        timesOut
            ? new PositionUpdate(0, 0, ErrorCode.TIMEOUT, Math.max(0, timeout.asInt32()))
            : remainingUpdates.getFirst();
    JsValue callback = update.errorCode() == null ? successCallback : call.getArgument(1);
    Runnable deliverUpdate =
        () -> {
          cancelActionsByWatchId.remove(watchId);
          if (remainingUpdates.size() > 1) {
            requestPosition(call, watchId, remainingUpdates.subList(1, remainingUpdates.size()));
          }
          if (callback.isFunction()) {
            callback.call(
                null,
                update.errorCode() == null
                    ? createPosition(update)
                    : createPositionError(update.errorCode()));
          }
        };
    Job task =
        (callback.isFunction() ? callback : successCallback)
            .createJob(Card.Kind.TASK, BrowserText.ORIGIN_GEOLOCATION.toText(), deliverUpdate);
    Runnable cancelTask =
        scope
            .loop()
            .queueTaskAfter(
                TaskSource.GEOLOCATION,
                update.delayMillis() * UnitConversions.NANOS_PER_MILLISECOND,
                task,
                BrowserText.POSITION_FOUND.toText());
    cancelActionsByWatchId.put(
        watchId,
        () -> {
          cancelTask.run();
          cancelActionsByWatchId.remove(watchId);
          scope.getAgent().getStepRecorder().recordStep(BrowserText.CANCELLED.toText(), task);
        });
    scope.getAgent().getStepRecorder().recordStep(BrowserText.POSITION.toText(), task);
    return watchId;
  }

  private JsValue createPosition(PositionUpdate update) {
    Realm realm = scope.realm();
    JsValue coords =
        realm
            .getValues()
            .createObject()
            .set("latitude", update.latitude())
            .set("longitude", update.longitude())
            .set("accuracy", 20);
    List.of("altitude", "altitudeAccuracy", "heading", "speed")
        .forEach(propertyName -> coords.set(propertyName, realm.getValues().getNull()));
    JsValue position =
        realm
            .getValues()
            .createObject()
            .set("coords", HostInterface.complete("GeolocationCoordinates", coords))
            .set(
                "timestamp",
                VirtualClock.EPOCH_MILLIS
                    + scope.getAgent().getClock().getNanos()
                        / UnitConversions.NANOS_PER_MILLISECOND);
    return HostInterface.complete("GeolocationPosition", position);
  }

  private JsValue createPositionError(ErrorCode errorCode) {
    JsValue error =
        scope
            .realm()
            .getValues()
            .createObject()
            .set("code", errorCode.ordinal() + 1)
            .set("message", errorCode.message);
    return HostInterface.complete("GeolocationPositionError", error);
  }
}
