package dev.loopscope.view;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.ReplayBuilder;
import dev.loopscope.text.DiagramText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.Card.Kind;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.CardSlot;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.LoopPhase;
import dev.loopscope.trace.PromiseKind;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.StepChange.*;
import dev.loopscope.trace.StepChunk;
import dev.loopscope.trace.TraceStep;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Builds a trace manually, for diagram states that would require a long snippet. */
public final class TestTraceBuilder {
  static final String SOURCE =
      "  setTimeout(function ring() {\n    console.log('<b>');\n  }, 1000);";

  private final HostType host;
  private final List<TraceStep> steps = new ArrayList<>();
  private final Map<Card, CardSlot> slotsByCard = new HashMap<>();
  private int lastCardId;
  private long currentNanos;
  private int threadId;

  /** Creates a trace whose first step pushes the script onto the call stack. */
  public TestTraceBuilder(HostType host) {
    this.host = host;
    Card script = createCard(Kind.SCRIPT, "script", "task");
    addStep(addCard(script, CardLocation.TASK), dequeueCard(script));
  }

  public Card createCard(Kind kind, String label, String origin) {
    var span = new SourceSpan(1, SOURCE.indexOf("function"), SOURCE.indexOf(", 1000"));
    return new Card(
        ++lastCardId,
        kind,
        LocalizableText.ofLiteral(label),
        LocalizableText.ofLiteral(origin),
        span,
        span,
        0);
  }

  public StepChange addCard(Card card, CardLocation location) {
    return addCard(card, new CardSlot(location, card.id(), false));
  }

  StepChange addCard(Card card, CardSlot slot) {
    slotsByCard.put(card, slot);
    return new CardAdded(card, slot);
  }

  StepChange moveCard(Card card, CardLocation location, boolean due) {
    var targetSlot = new CardSlot(location, card.id(), due);
    return new CardMoved(card.id(), slotsByCard.put(card, targetSlot), targetSlot);
  }

  public StepChange dequeueCard(Card card) {
    return new CardDequeued(card.id(), slotsByCard.remove(card));
  }

  StepChange startCountdown(Card card, double millis) {
    return new CountdownStarted(
        card.id(),
        slotsByCard.get(card),
        currentNanos,
        currentNanos + UnitConversions.toNanos(millis));
  }

  TestTraceBuilder setTimeMillis(double millis) {
    currentNanos = UnitConversions.toNanos(millis);
    return this;
  }

  TestTraceBuilder setThreadId(int threadId) {
    this.threadId = threadId;
    return this;
  }

  public TestTraceBuilder addStep(StepChange... changes) {
    steps.add(
        new TraceStep(
            currentNanos,
            threadId,
            DiagramText.RUNNING_TASK.toText(),
            0,
            SourceSpan.NONE,
            SourceSpan.NONE,
            null,
            List.of(changes)));
    return this;
  }

  public Replay buildReplay() {
    var builder = new ReplayBuilder(RecordingRequest.of("sketch.js", SOURCE, host));
    builder.onStarted(host);
    for (int startIndex = 0; startIndex < steps.size(); startIndex += StepChunk.MAX_STEPS) {
      builder.addChunk(
          StepChunk.of(
              steps.subList(startIndex, Math.min(steps.size(), startIndex + StepChunk.MAX_STEPS))));
    }
    return builder.build();
  }

  /** Creates a browser trace with a card in every pane. */
  public static TestTraceBuilder createPopulatedBrowserTrace() {
    var trace = new TestTraceBuilder(HostType.BROWSER);
    Card longTimer = trace.createCard(Kind.TIMER, "ring", "setTimeout · 1000 ms");
    Card shortTimer =
        trace.createCard(Kind.TIMER, "() => console.log('soon')", "setTimeout · 10 ms");
    trace.addStep(
        trace.addCard(longTimer, CardLocation.APIS),
        trace.startCountdown(longTimer, 1000),
        trace.addCard(shortTimer, CardLocation.APIS),
        trace.startCountdown(shortTimer, 10));
    trace.addStep(
        new PromiseCreated(1, PromiseKind.HOST, "load(7)", SourceSpan.NONE, 0),
        new PromiseCreated(2, PromiseKind.HOST, "then(show)", SourceSpan.NONE, 0));
    for (String name : List.of("show", "save", "finish")) {
      Card reaction = trace.createCard(Kind.REACTION, name, "then");
      trace.addStep(
          trace.addCard(
              reaction, CardSlot.ofPromiseReaction(name.equals("finish") ? 2 : 1, reaction.id())));
    }
    trace.addStep(
        trace.addCard(
            trace.createCard(Kind.AWAIT, "resume load", "await"), CardLocation.MICROTASK));
    trace.addStep(
        trace.addCard(trace.createCard(Kind.INPUT, "click on #save", "click"), CardLocation.TASK));
    trace.addStep(
        trace.addCard(
            trace.createCard(Kind.ANIMATION_FRAME, "draw", "requestAnimationFrame"),
            CardLocation.ANIMATION_FRAME));
    trace.addStep(
        trace.addCard(
            trace.createCard(Kind.IDLE, "tidy", "requestIdleCallback"), CardLocation.IDLE));
    trace.setTimeMillis(250).addStep(trace.moveCard(shortTimer, CardLocation.TASK, true));
    return trace.addStep(
        new FramePushed(trace.createCard(Kind.BUILT_IN, "queueMicrotask(…)", "built-in")),
        trace.addCard(
            trace.createCard(Kind.MICROTASK, "() => console.log('tidy')", "queueMicrotask"),
            CardLocation.MICROTASK));
  }

  /** Creates a Node trace with a card in every pane, one idle pool thread and a busy worker. */
  public static TestTraceBuilder createPopulatedNodeTrace() {
    var trace =
        new TestTraceBuilder(HostType.NODE)
            .addStep(
                new ThreadPoolSized(4),
                new PromiseCreated(1, PromiseKind.HOST, "readFile('a')", SourceSpan.NONE, 0));
    for (int threadIndex : List.of(0, 1, 3)) {
      Card poolJob = trace.createCard(Kind.IO, "hashed" + threadIndex, "crypto.pbkdf2");
      trace.addStep(
          trace.addCard(poolJob, new CardSlot(CardLocation.POOL, threadIndex, false)),
          trace.startCountdown(poolJob, 100));
    }
    for (CardLocation location :
        List.of(
            CardLocation.APIS,
            CardLocation.NEXT_TICK,
            CardLocation.MICROTASK,
            CardLocation.TIMERS,
            CardLocation.PENDING,
            CardLocation.CHECK,
            CardLocation.CLOSE,
            CardLocation.POOL_QUEUE)) {
      trace.addStep(
          trace.addCard(trace.createCard(Kind.TASK, "in " + location.getId(), "origin"), location));
    }
    Card reaction = trace.createCard(Kind.REACTION, "show", "then");
    trace.addStep(trace.addCard(reaction, CardSlot.ofPromiseReaction(1, reaction.id())));
    Card workerScript = trace.createCard(Kind.SCRIPT, "work", "script");
    trace
        .setThreadId(1)
        .addStep(
            new ThreadStarted("work.js"),
            trace.addCard(workerScript, CardLocation.TASK),
            trace.dequeueCard(workerScript));
    trace.addStep(
        trace.addCard(trace.createCard(Kind.MESSAGE, "onMessage", "message"), CardLocation.POLL));
    return trace
        .setThreadId(0)
        .setTimeMillis(40)
        .addStep(
            new FramesPopped(1),
            new PhaseChanged(
                LoopPhase.POLL, 1, LocalizableText.ofLiteral("waits 60 ms for the pool")),
            new KeepAliveChanged(
                List.of(
                    LocalizableText.ofLiteral("3 pool jobs"),
                    LocalizableText.ofLiteral("1 worker"))));
  }
}
