package dev.loopscope.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.loopscope.ReplayInvariants;
import dev.loopscope.TestRecorder;
import dev.loopscope.replay.PromiseSnapshot;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.StepSnapshot;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.trace.PromiseState;
import dev.loopscope.trace.StepChunk;
import dev.loopscope.trace.UnitConversions;
import dev.loopscope.trace.VariableScope;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Tests the call stack, queues, variables and promises recorded at each step. */
class ExecutionTraceTest {
  @Test
  void runsScriptThenMicrotaskThenTimer() {
    Replay replay =
        TestRecorder.recordInBrowser(
            """
            console.log('start');
            setTimeout(function timer() {}, 0);
            Promise.resolve().then(function micro() {});
            """);
    assertThat(TestRecorder.formatPanesByStep(replay))
        .containsExactly(
            "task[script]",
            "stack[script]",
            "stack[script, console.log]",
            "stack[script, setTimeout] task[timer]",
            "stack[script, Promise.resolve] task[timer]",
            "stack[script, then] microtask[micro] task[timer]",
            "microtask[micro] task[timer]",
            "stack[micro] task[timer]",
            "task[timer]",
            "stack[timer]",
            "",
            "");
  }

  @Test
  void popsFrameOnAwaitAndPushesItOnResume() {
    Replay replay =
        TestRecorder.recordInBrowser(
            """
            async function load() { await new Promise(function wait(done) { setTimeout(done, 5); }); console.log(1); }
            load();
            """);
    assertThat(TestRecorder.formatPanesByStep(replay))
        .containsSubsequence(
            "stack[script, load]",
            "stack[script, load, new Promise, wait, setTimeout] apis[resolve #2]",
            "stack[script] apis[resolve #2] waiting[resume load]",
            "waiting[resume load] task[resolve #2]",
            "stack[resolve #2] microtask[resume load]",
            "stack[resume load]",
            "stack[resume load, console.log]");
  }

  @Test
  void preservesCallerLineWhenCalleeAwaits() {
    Replay replay = TestRecorder.recordInBrowser("async function load() {\n  await 0;\n}\nload();");
    StepSnapshot suspendedSnapshot =
        replay.getSnapshot(
            TestRecorder.formatPanesByStep(replay).indexOf("stack[script] microtask[resume load]"));
    assertThat(suspendedSnapshot.step().span().line()).isEqualTo(2);
    assertThat(suspendedSnapshot.getActiveThread().getCallStack().getFirst().span().line())
        .isEqualTo(4);
  }

  @Test
  void recordsBothHiddenJobsWhenHandlerReturnsPromise() {
    Replay replay =
        TestRecorder.recordInBrowser(
            "Promise.resolve().then(function first() { return Promise.resolve(); }).then(function"
                + " second() {});");
    assertThat(TestRecorder.formatPanesByStep(replay))
        .containsSubsequence(
            "stack[first] waiting[second]", "waiting[second] microtask[adopt promise #4]",
            "waiting[second] microtask[settle promise #2]", "microtask[second]");
  }

  @Test
  void omitsSkippedHandlersFromStack() {
    Replay replay =
        TestRecorder.recordInBrowser(
            "Promise.reject(1).then(function a() {}).then(function b() {}).catch(function c()"
                + " {});");
    assertThat(replay.getJobExecutions())
        .extracting(job -> TextLocalizer.ENGLISH.localizePlain(job.card().label()))
        .containsExactly("script", "pass the rejection on", "pass the rejection on", "c");
  }

  @Test
  void keepsExpiredTimerQueuedUntilStackIsEmpty() {
    Replay replay =
        TestRecorder.recordInBrowser(
            "setTimeout(function ring() {}, 100); const end = Date.now() + 1000; while (Date.now()"
                + " < end);");
    int expiryStepIndex =
        TestRecorder.formatPanesByStep(replay).indexOf("stack[script, Date.now] task[ring]");
    assertThat(UnitConversions.toMillis(replay.getStep(expiryStepIndex).timeNanos()))
        .isBetween(100.0, 100.5);
    assertThat(UnitConversions.toMillis(replay.getJobExecutions().getLast().nanos()))
        .isBetween(1000.0, 1001.0);
  }

  @Test
  void recordsFramesForHigherOrderBuiltInsAndGenerators() {
    Replay replay =
        TestRecorder.recordInBrowser(
            "function* gen() { yield 1; yield 2; } [1].forEach(function each() { for (const x of"
                + " gen()); });");
    assertThat(TestRecorder.formatPanesByStep(replay))
        .filteredOn("stack[script, forEach, each, next, gen]"::equals)
        .hasSize(3);
  }

  @Test
  void attributesChainedCallToItsOwnLine() {
    Replay replay =
        TestRecorder.recordInBrowser(
            "Promise.resolve()\n  .then(function a() {})\n  // next\n  .then(function b() {});");
    assertThat(replay.getJobExecutions())
        .extracting(job -> job.card().getDisplaySpan().line())
        .containsExactly(1, 2, 4);
  }

  @Test
  void recordsVariablesThisBindingAndClosures() {
    Replay replay =
        TestRecorder.recordInBrowser(
            """
            let first = 1;
            function outer(kept) {
              return { size: 2, get trap() { throw 1; }, inner({ given } = { given: 3 }) { for (let i = 0; i < 1; i++) { console.log(kept); } let late; } };
            }
            outer('k').inner();
            """);
    StepSnapshot snapshot = replay.getSnapshot(replay.getConsoleLines().getFirst().stepIndex());
    assertThat(snapshot.getActiveThread().getCallStack().get(1).scopes())
        .flatExtracting(
            scope ->
                scope.variables().stream()
                    .map(
                        variable ->
                            scope.kind()
                                + " "
                                + variable.name()
                                + "="
                                + (variable.name().equals("this") ? "" : variable.value()))
                    .toList())
        .containsExactlyInAnyOrder(
            "BLOCK i=0", "LOCAL given=3", "BLOCK late=null", "LOCAL this=", "CLOSURE kept='k'");
    assertThat(snapshot.getActiveThread().globalScopes().getFirst().variables())
        .extracting(VariableScope.Variable::name)
        .containsExactly("first", "outer");
  }

  @Test
  void recordsPromiseStateValueAndReactionCount() {
    Replay replay =
        TestRecorder.recordInBrowser(
            "new Promise((done) => setTimeout(done, 5, 'v')).then(function a() { throw 1;"
                + " }).catch(() => {}); console.log(0);");
    List<PromiseSnapshot> pendingPromises =
        replay.getPromisesAt(replay.getSnapshot(replay.getConsoleLines().getFirst().stepIndex()));
    assertThat(replay.getPromisesAt(replay.getSnapshot(0))).isEmpty();
    assertThat(pendingPromises)
        .extracting(PromiseSnapshot::label, PromiseSnapshot::state, PromiseSnapshot::waiterCount)
        .containsExactly(
            tuple("new Promise", PromiseState.PENDING, 1),
            tuple("then", PromiseState.PENDING, 1),
            tuple("catch", PromiseState.PENDING, 0));
    assertThat(replay.getPromisesAt(replay.getSnapshot(replay.getStepCount() - 1)))
        .extracting(PromiseSnapshot::state, PromiseSnapshot::value)
        .containsExactly(
            tuple(PromiseState.FULFILLED, "'v'"),
            tuple(PromiseState.REJECTED, "1"),
            tuple(PromiseState.FULFILLED, "undefined"));
  }

  @Test
  void restoresEachSnapshotWhenSeekingBackward() {
    Replay replay =
        TestRecorder.recordInBrowser(
            "for (let i = 0; i < 90; i++) setTimeout(async () => { await i; console.log(i); }, i %"
                + " 7);");
    List<StepSnapshot> expectedSnapshots =
        IntStream.range(0, replay.getStepCount()).mapToObj(replay::getSnapshot).toList();
    assertThat(replay.getStepCount()).isGreaterThan(3 * StepChunk.MAX_STEPS);
    for (int i = replay.getStepCount() - 1; i >= 0; i--) {
      assertThat(replay.getSnapshot(i)).isEqualTo(expectedSnapshots.get(i));
    }
    new Random(7)
        .ints(200, 0, replay.getStepCount())
        .forEach(i -> assertThat(replay.getSnapshot(i)).isEqualTo(expectedSnapshots.get(i)));
    ReplayInvariants.assertInvariants(replay);
  }
}
