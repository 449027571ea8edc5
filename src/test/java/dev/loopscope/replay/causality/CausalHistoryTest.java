package dev.loopscope.replay.causality;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.loopscope.TestRecorder;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.PromiseKind;
import dev.loopscope.trace.PromiseState;
import dev.loopscope.trace.ReactionType;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CausalHistoryTest {
  private static final String SLEEP = "const sleep = ms => new Promise(r => setTimeout(r, ms)); ";

  @Test
  void linksAsyncCallsToCallersAndAwaits() {
    CausalHistory history =
        recordInBrowser(
            SLEEP
                + """
        async function fetchUser(id) { await sleep(100); return id; }
        async function main() {
          await fetchUser(1);
          [2].forEach(fetchUser);
        }
        main();
        setTimeout(fetchUser, 500, 3);
        """);

    int mainId = findPromise(history, "main()").id();
    assertThat(history.getAsyncCalls())
        .extracting(
            AsyncCall::label,
            call -> call.start().span().line(),
            call -> call.start().asyncCallId(),
            AsyncCall::callingBuiltIn,
            AsyncCall::isJobCallback,
            call -> call.executions().size())
        .containsExactly(
            tuple("main()", 6, 0, "", false, 2),
            tuple("fetchUser(1)", 3, mainId, "", false, 2),
            tuple("fetchUser(2)", 4, mainId, "forEach", false, 2),
            tuple("fetchUser(3)", 7, 0, "", true, 2));
    assertThat(history.getReactionsFor(mainId))
        .extracting(Reaction::type, Reaction::promiseId)
        .containsExactly(tuple(ReactionType.AWAIT, findPromise(history, "fetchUser(1)").id()));
    assertThat(findPromise(history, "fetchUser(2)").isHandled()).isFalse();
    assertThat(history.getOperations())
        .filteredOn(operation -> operation.card().kind() == Card.Kind.TIMER)
        .extracting(
            operation -> operation.start().asyncCallId(),
            operation -> toMillis(requireNonNull(operation.completion())))
        .containsExactly(
            tuple(findPromise(history, "fetchUser(1)").id(), 100L),
            tuple(0, 500L),
            tuple(findPromise(history, "fetchUser(2)").id(), 200L),
            tuple(findPromise(history, "fetchUser(3)").id(), 600L));
  }

  @Test
  void attributesSettlementToJobThatHasLeftStack() {
    CausalHistory history =
        recordInBrowser(
            SLEEP
                + """
        async function main() { await sleep(100); }
        main();
        setTimeout(() => {}, 900);
        """);

    Reaction awaitReaction = history.getReactions().getFirst();
    TracePoint settlement = requireNonNull(findPromise(history, "main()").settlement());
    assertThat(toMillis(settlement)).isEqualTo(100);
    assertThat(settlement.jobCardId()).isEqualTo(awaitReaction.card().id());
    assertThat(
            history
                .findOperation(requireNonNull(awaitReaction.wakeUp()).jobCardId())
                .orElseThrow()
                .card()
                .kind())
        .isEqualTo(Card.Kind.TIMER);
  }

  @Test
  void followsRejectionBackToThrow() {
    CausalHistory history =
        recordInBrowser(
            """
        function parse() {
          throw new Error('bad');
        }
        async function load() {
          try { parse(); }
          finally { console.log('done'); }
        }
        async function retry() { return load(); }
        async function main() { await Promise.all([retry().then(x => x).finally(() => {})]); }
        main();
        """);

    var path = new ArrayList<PromiseHistory>();
    for (int id = history.getRejectionReports().getFirst().promiseId();
        id != 0;
        id = path.getLast().rejectionSourceId()) {
      path.add(history.getPromise(id));
    }
    assertThat(path)
        .extracting(PromiseHistory::label)
        .containsExactly(
            "main()", "Promise.all", "finally", "promise", "then", "retry()", "load()");
    assertThat(requireNonNull(path.getLast().settlement()).span().line()).isEqualTo(2);
    assertThat(findPromise(history, "retry()").adoptedPromiseId()).isEqualTo(path.getLast().id());
  }

  @Test
  void locatesEachWayToReject() {
    CausalHistory history =
        recordInNode(
            """
        process.on('unhandledRejection', () => {});
        new Promise((resolve, reject) => setTimeout(() => {
          reject(new Error('a'));
        }));
        new Promise(() => {
          null.x;
        });
        Promise.reject(new Error('c')).catch(() => {
          throw new Error('c');
        });
        """);

    assertThat(history.getRejectionReports())
        .map(report -> history.getPromise(report.promiseId()))
        .extracting(
            PromiseHistory::kind,
            promise -> requireNonNull(promise.settlement()).span().line(),
            PromiseHistory::rejectionSourceId)
        .containsExactly(
            tuple(PromiseKind.CONSTRUCTOR, 6, 0),
            tuple(PromiseKind.CATCH, 9, 0),
            tuple(PromiseKind.CONSTRUCTOR, 3, 0));
  }

  @Test
  void linksCombinatorsToSettledAndPendingInputs() {
    for (String combinator : List.of("all", "allSettled", "any", "race")) {
      CausalHistory history =
          recordInBrowser(
              "Promise.%s([Promise.resolve(1), new Promise(() => {})]);".formatted(combinator));

      PromiseHistory result = findPromise(history, "Promise." + combinator);
      assertThat(result.kind()).isEqualTo(PromiseKind.COMBINATOR);
      assertThat(history.getReactionsFor(result.id()))
          .extracting(Reaction::promiseId, reaction -> reaction.wakeUp() == null)
          .containsExactly(tuple(1, false), tuple(2, true));
    }
  }

  @Test
  void linksGeneratorRequestToAwaitedPromise() {
    CausalHistory history =
        recordInBrowser(
            """
        async function* generate() { await new Promise(() => {}); }
        async function main() { for await (const item of generate()) {} }
        main();
        """);

    int requestId =
        history.getReactionsFor(findPromise(history, "main()").id()).getFirst().promiseId();
    assertThat(history.getReactionsFor(requestId))
        .extracting(Reaction::promiseId)
        .containsExactly(findPromise(history, "new Promise").id());
  }

  @Test
  void recordsAsyncCallsInFoldedLoop() {
    CausalHistory history =
        recordInBrowser(
            """
        async function square(n) { return n * n; }
        async function main() {
          for (let i = 0; i < 300; i++) { for (let j = 0; j < 200; j++) {} square(i); }
        }
        main();
        """);

    assertThat(history.getAsyncCalls().subList(1, history.getAsyncCalls().size()))
        .hasSize(300)
        .allSatisfy(
            call -> {
              assertThat(call.start().asyncCallId()).isEqualTo(1);
              assertThat(call.executions()).hasSize(1);
              assertThat(history.getPromise(call.id()).state()).isEqualTo(PromiseState.FULFILLED);
            });
  }

  @Test
  void followsRejectionThroughPackage() {
    CausalHistory history =
        recordInNode(
            """
        const run = require('runner');
        async function fail(id) { await 0; throw new Error('bad'); }
        async function main() { await run(fail); }
        main();
        // loopscope: file node_modules/runner/index.js "module.exports = async task => { await 0; return await task(4).then(value => value); };"
        """);

    PromiseHistory origin =
        history.getPromise(history.getRejectionReports().getFirst().promiseId());
    while (origin.rejectionSourceId() != 0) {
      origin = history.getPromise(origin.rejectionSourceId());
    }
    assertThat(history.findAsyncCall(origin.id()).orElseThrow())
        .extracting(AsyncCall::label, AsyncCall::callingBuiltIn, AsyncCall::isJobCallback)
        .containsExactly("fail(4)", "runner", false);
  }

  @Test
  void recordsQueueingForThreadPool() {
    CausalHistory history =
        recordInNode(
            "for (let i = 0; i < 5; i++) require('crypto').pbkdf2('a', 'b', 1e4, 8, 'sha256', () => {});");

    List<HostOperation> jobs =
        history.getOperations().stream().filter(HostOperation::usesPool).toList();
    assertThat(jobs).hasSize(5).allSatisfy(job -> assertThat(job.executions()).hasSize(1));
    assertThat(requireNonNull(jobs.getLast().poolStart()).nanos())
        .isGreaterThanOrEqualTo(requireNonNull(jobs.getFirst().completion()).nanos());
  }

  private static CausalHistory recordInBrowser(String source) {
    return CausalHistory.of(TestRecorder.recordInBrowser(source));
  }

  private static CausalHistory recordInNode(String source) {
    return CausalHistory.of(TestRecorder.recordInNode(source));
  }

  private static PromiseHistory findPromise(CausalHistory history, String label) {
    return history.getPromises().stream()
        .filter(promise -> promise.label().equals(label))
        .findFirst()
        .orElseThrow();
  }

  private static long toMillis(TracePoint point) {
    return point.nanos() / 1_000_000;
  }
}
