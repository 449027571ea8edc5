package dev.loopscope.host.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.host.node.core.LibuvEventLoopTest;
import dev.loopscope.replay.Replay;
import dev.loopscope.snippet.Directive;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingBudget;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.StepChange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the outcome, exit code and message of a Node run. */
class NodeRunResultTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          1 | FINISHED |
          process.exitCode = 4 | FINISHED | 4
          setInterval(() => process.exit(3), 9) | FINISHED | 3
          await new Promise(() => {}) | FINISHED | 13
          setTimeout(() => null.x) | CRASHED | 1
          Promise.reject(1) | CRASHED | 1
          process.on('uncaughtException', () => null.x); throw 1 | CRASHED | 7
          """)
  void reportsSameExitCodeAsNode(
      String source, RunResult.Outcome expectedOutcome, Integer expectedExitCode) {
    RunResult result = TestRecorder.recordInNode(source).getRunResult();
    assertThat(result.outcome()).isEqualTo(expectedOutcome);
    assertThat(result.exitCode()).isEqualTo(expectedExitCode);
  }

  @Test
  void reportsErrorAndLineOfCrash() {
    Replay replay =
        TestRecorder.recordInNode("setTimeout(() => {\n  throw new Error('boom');\n});");
    assertThat(TestRecorder.getResultMessage(replay)).contains("Error: boom");
    assertThat(replay.getRunResult().span().line()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          require('express') | express
          require('node:child_process').exec('ls') | child_process.exec
          require('node:test') | node:test
          await import('lodash') | lodash
          process.cpuUsage() | process.cpuUsage
          process.on('multipleResolves', () => {}) | multipleResolves
          import { createHook } from 'async_hooks'; createHook({}) | async_hooks.createHook
          process.stdout.write = () => true | process.stdout.write
          new CompressionStream('gzip') | CompressionStream
          """)
  void reportsNameOfUnsupportedApi(String source, String apiName) {
    Replay replay = TestRecorder.recordInNode("console.log('before');" + source);
    assertThat(replay.getRunResult().outcome()).isEqualTo(RunResult.Outcome.UNSUPPORTED);
    assertThat(TestRecorder.getResultMessage(replay)).contains(apiName);
    assertThat(TestRecorder.getConsoleLines(replay)).containsExactly("before");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          setInterval(function beat() {}, 1000) | The interval beat goes on
          (function again() { setImmediate(again); })() | again goes on
          setImmediate(function late() {}); (function spin() { process.nextTick(spin); })() | which starves late
          """)
  void reportsCauseOfNonTerminatingRun(String source, String expectedMessage) {
    Replay replay =
        TestRecorder.recordRequest(
            new RecordingRequest("snippet.js", source, HostType.NODE, RecordingBudget.SHORT, 0));
    assertThat(replay.getRunResult().outcome()).isEqualTo(RunResult.Outcome.LIMIT);
    assertThat(TestRecorder.getResultMessage(replay)).contains(expectedMessage);
  }

  @Test
  void suggestsFileDirectiveForMissingModule() {
    String source = "require('./helper');";
    Replay replay = TestRecorder.recordInNode(source);
    StepChange.ResourceMissing suggestion =
        LibuvEventLoopTest.findStepsWithChange(replay, StepChange.ResourceMissing.class)
            .flatMap(snapshot -> snapshot.step().changes().stream())
            .filter(StepChange.ResourceMissing.class::isInstance)
            .map(StepChange.ResourceMissing.class::cast)
            .findFirst()
            .orElseThrow();
    assertThat(replay.getRunResult().outcome()).isEqualTo(RunResult.Outcome.CRASHED);
    assertThat(
            TestRecorder.getConsoleLines(
                TestRecorder.recordInNode(Directive.appendTo(source, suggestion.directive()))))
        .containsExactly("helper.js runs");
  }

  @Test
  void readsEnvironmentVariablesOnlyFromDirectives() {
    assertThat(
            TestRecorder.getConsoleLines(
                TestRecorder.recordInNode(
                    "console.log({ ...process.env }) // loopscope: env MODE=dev")))
        .containsExactly("{ MODE: 'dev' }");
    assertThat(TestRecorder.getResultMessage(TestRecorder.recordInNode("// loopscope: env MODE")))
        .contains("env UV_THREADPOOL_SIZE=2");
  }
}
