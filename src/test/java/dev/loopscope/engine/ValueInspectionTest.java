package dev.loopscope.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.loop.AgentScheduler;
import dev.loopscope.loop.TraceBuffer;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.ReplayBuilder;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.RunResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Verifies that formatting a value for the console or a pane runs no snippet code, except the
 * getters that Node's console runs.
 */
class ValueInspectionTest {
  private static final String INSTRUMENTED_VALUES_SOURCE =
      """
      const ran = [];
      const traps = new Proxy({}, { get: (_, trap) => void ran.push(trap) });
      class Watched extends Error {
        get name() { ran.push('name'); return 'Watched'; }
        get [Symbol.toStringTag]() { ran.push('tag'); return 'Watched'; }
      }
      const revoked = Proxy.revocable({}, {});
      revoked.revoke();
      const values = [
        { get a() { ran.push('a'); } },
        { get constructor() { ran.push('constructor'); } },
        { toString() { ran.push('toString'); }, valueOf() { ran.push('valueOf'); } },
        Object.defineProperty([1], 0, { get() { ran.push('element'); } }),
        new Proxy({ a: 1 }, traps),
        new Proxy(new Proxy([1], traps), traps),
        new Proxy(function named() {}, traps),
        Object.create(new Proxy({}, traps)),
        new Watched('message'),
        revoked.proxy,
      ];
      """;

  @ParameterizedTest
  @EnumSource(HostType.class)
  void invokesOnlyTagAndNameGettersInNode(HostType hostType) {
    String source =
        INSTRUMENTED_VALUES_SOURCE
            + "for (const value of values) { console.log(value, [value]); console.dir(value); }\n"
            + "console.log([...new Set(ran)]);";
    assertThat(
            TestRecorder.getConsoleLines(
                TestRecorder.recordRequest(RecordingRequest.of("snippet.js", source, hostType))))
        .hasSize(21)
        .endsWith(hostType == HostType.NODE ? "[ 'tag', 'name' ]" : "[]");
  }

  @Test
  void formatsValuesWhenBuiltInsArePatched() {
    Replay replay =
        TestRecorder.recordInBrowser(
            """
            const value = { list: [1], map: new Map([[1, 2]]), date: new Date(0), pattern: /a/ };
            for (const type of [Map, Date, RegExp, String, Array]) {
              for (const key of ['toString', 'toISOString', 'entries', 'forEach', 'join', 'map', 'slice']) type.prototype[key] = null;
            }
            Map.prototype[Symbol.iterator] = Object.keys = JSON.stringify = parseInt = null;
            console.log('%j %i', [1], '2px', value.list, value.map, value.date, value.pattern);
            """);
    assertThat(TestRecorder.getConsoleLines(replay))
        .containsExactly("[1] 2 [ 1 ] Map(1) { 1 => 2 } 1970-01-01T00:00:00.000Z /a/");
  }

  @Test
  void previewsValuesWithoutRunningSnippetCode() throws InterruptedException {
    assertThat(evaluatePreviews(INSTRUMENTED_VALUES_SOURCE + "[...values, ran]"))
        .contains("{ a: [Getter] }", "{ a: 1 }", "ƒ named()", "Watched: message", "<Revoked Proxy>")
        .endsWith("[]");
  }

  @Test
  void limitsPreviewToOneShortLine() throws InterruptedException {
    List<String> previews =
        evaluatePreviews(
            """
            const ring = { text: 'a\\nb'.repeat(99) };
            ring.ring = ring;
            ['x'.repeat(1e7), new Array(4e9), new Uint8Array(1e6), 7n ** 9999n, ring, new Map([[ring, ring]]), Promise.resolve(ring)]
            """);
    assertThat(previews)
        .hasSize(7)
        .allSatisfy(preview -> assertThat(preview).hasSizeBetween(1, 100).doesNotContain("\n"));
  }

  /**
   * Evaluates {@code source}, whose result is an array, and returns the preview of each element.
   */
  private static List<String> evaluatePreviews(String source) throws InterruptedException {
    RecordingRequest request = RecordingRequest.of("snippet.js", source, HostType.BROWSER);
    var traceBuffer = new TraceBuffer(request, Set.of(), new ReplayBuilder(request));
    List<String> previews = new ArrayList<>();
    new AgentScheduler(traceBuffer, request.budget())
        .run(
            agent -> {
              try (var realm = new Realm(agent, HostType.BROWSER, 1)) {
                realm.runUntraced(
                    () ->
                        realm
                            .getIntrinsic("eval")
                            .call(null, source)
                            .asList()
                            .forEach(value -> previews.add(value.toPreview())));
              }
              return RunResult.FINISHED;
            });
    return previews;
  }
}
