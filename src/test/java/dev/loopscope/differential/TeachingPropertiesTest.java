package dev.loopscope.differential;

import dev.loopscope.replay.explain.ExplanationVerifier;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Verifies the Why? and Predict modes on generated programs. The system property {@code seeds} sets
 * the number of programs per host.
 */
class TeachingPropertiesTest {
  private static final int SEED_COUNT = Integer.getInteger("seeds", 25);

  /** Unlike the differential test's templates, these produce races. */
  private static final List<String> BROWSER_STATEMENTS =
      List.of(
          "setTimeout($F);",
          "setTimeout($F, $I);",
          "setTimeout($F, $I * 20);",
          "{ let n = 0; const id = setInterval(() => { if (n++) clearInterval(id); $B }, $I * 5);"
              + " }",
          "for (const end = Date.now() + $I * 3; Date.now() < end; );",
          "requestAnimationFrame($F);",
          "requestIdleCallback($F);",
          "scheduler.postTask($F, { priority: ['user-blocking', 'user-visible', 'background'][$I]"
              + " });",
          "{ const c = new MessageChannel(); c.port1.onmessage = $F; c.port2.postMessage(0); }",
          "addEventListener('message', $F, { once: true }); postMessage(0, '*');",
          "fetch('/data').then($F);");

  private static final List<String> NODE_STATEMENTS =
      List.of(
          "setTimeout($F);",
          "setTimeout($F, $I * 20);",
          "setImmediate($F);",
          "process.nextTick($F);",
          "require('fs').readFile(__filename, $F);",
          "require('crypto').pbkdf2('a', 'b', 1000, 8, 'sha256', $F);");

  private static final List<String> PROMISES =
      List.of("new Promise((resolve) => setTimeout(resolve, $I * 10))");

  static Stream<RecordingRequest> generateRequests() {
    return LongStream.range(0, SEED_COUNT)
        .boxed()
        .flatMap(
            seed -> {
              ReferenceHost.GeneratedProgram nodeProgram =
                  NodeProgramGenerator.generateProgram(seed);
              ReferenceHost.GeneratedProgram browserProgram =
                  BrowserProgramGenerator.generateProgram(seed);
              return Stream.of(
                  RecordingRequest.of(
                      seed + "-" + nodeProgram.name(), nodeProgram.source(), HostType.NODE),
                  RecordingRequest.of(
                      seed + "-" + browserProgram.name(),
                      browserProgram.source(),
                      HostType.BROWSER),
                  generateRacyRequest(seed, BROWSER_STATEMENTS, HostType.BROWSER),
                  generateRacyRequest(seed, NODE_STATEMENTS, HostType.NODE));
            });
  }

  private static RecordingRequest generateRacyRequest(
      long seed, List<String> statements, HostType host) {
    var doubledStatements = Stream.concat(statements.stream(), statements.stream()).toList();
    String source =
        TemplateExpander.STATE_DECLARATIONS
            + new TemplateExpander(seed)
                .setHostTemplates(doubledStatements, PROMISES)
                .expandTemplate("$B");
    return RecordingRequest.of(seed + "-racy.js", source, host);
  }

  @TestFactory
  Stream<DynamicTest> verifiesExplanationsAndPredictedOrder() {
    return DynamicTest.stream(
        generateRequests(),
        request -> request.hostType() + " " + request.fileName(),
        ExplanationVerifier::verifySnippet);
  }
}
