package dev.loopscope.host.node.stream;

import dev.loopscope.engine.JsValue;
import dev.loopscope.host.node.core.LoopHandle;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.loop.ClockEvent;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.VirtualClock;
import dev.loopscope.snippet.Directive;
import dev.loopscope.text.IoText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * {@code process.stdin}. MODEL: it receives the line of one {@code answer} directive per second,
 * followed by the end of input.
 */
public final class StdinStream {
  private static final long INPUT_DELAY_NANOS = 1_000 * UnitConversions.NANOS_PER_MILLISECOND;

  private final NodeEnvironment env;
  private final Deque<Directive> answerDirectives;
  private final EventEmitterAdapter stream;
  private @Nullable Runnable cancelPendingRead;
  private boolean readRequested;

  private StdinStream(NodeEnvironment env) {
    this.env = env;
    answerDirectives = new ArrayDeque<>(env.getSharedState().getSnippet().findDirectives("answer"));
    JsValue readFunction =
        EventEmitterAdapter.createInternalFunction(
            env.getRealm(),
            call -> {
              readRequested = true;
              startReading();
            });
    stream =
        new EventEmitterAdapter(
            StreamModule.getStreamClass(env, "Readable").newInstance(Map.of("read", readFunction)));
    stream.addListener("resume", call -> startReading());
    stream.addListener("pause", call -> stopReading());
    stream.addListener("close", call -> stopReading());
  }

  public static JsValue createStream(NodeEnvironment env) {
    JsValue stream = new StdinStream(env).stream.emitter().set("fd", 0);
    for (String name : List.of("ref", "setRawMode", "unref")) {
      stream.defineMethod(
          "process.stdin." + name,
          call -> {
            throw env.getAgent().abortAsUnsupported("process.stdin." + name);
          });
    }
    return stream;
  }

  private void startReading() {
    boolean paused =
        stream.emitter().callMethod("isPaused").isTruthy()
            && stream.findUserListener("readable").isEmpty();
    if (!readRequested || paused || cancelPendingRead != null) {
      return;
    }
    VirtualClock clock = env.getAgent().getClock();
    LoopHandle handle = env.getLoop().openHandle(LocalizableText.ofLiteral("stdin"));
    Job job =
        stream
            .createEventJob(
                Card.Kind.IO,
                "stdin",
                answerDirectives.isEmpty() ? "end" : "data",
                this::pushNextLine)
            .moveTo(CardLocation.APIS);
    job.startCountdown(clock.getNanos() + INPUT_DELAY_NANOS);
    ClockEvent inputEvent =
        clock.scheduleAt(clock.getNanos() + INPUT_DELAY_NANOS, () -> onInputAvailable(job));
    cancelPendingRead =
        () -> {
          inputEvent.cancel();
          handle.close();
          if (job.getSlot() != null) {
            env.getLoop().cancelJob(job);
          }
        };
    env.getAgent().getStepRecorder().recordStep(IoText.STDIN_WAITS.toText(), job);
  }

  private void stopReading() {
    if (cancelPendingRead != null) {
      cancelPendingRead.run();
      cancelPendingRead = null;
    }
  }

  private void onInputAvailable(Job job) {
    env.getLoop().enqueueJob(CardLocation.POLL, job);
    if (answerDirectives.isEmpty()) {
      env.getAgent()
          .getStepRecorder()
          .addChange(
              new StepChange.ResourceMissing(IoText.STDIN_MISSING.toText(), "answer \"Ada\""));
    }
    env.getAgent()
        .getStepRecorder()
        .recordStep(
            (answerDirectives.isEmpty() ? IoText.STDIN_ENDED : IoText.STDIN_TYPED).toText(), job);
  }

  private void pushNextLine() {
    stopReading();
    readRequested = false;
    Directive answerDirective = answerDirectives.poll();
    stream
        .emitter()
        .callMethod(
            "push",
            answerDirective == null
                ? env.getRealm().getValues().getNull()
                : Directive.unquoteArgument(answerDirective.argument()) + "\n");
  }
}
