package dev.loopscope.differential;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;

/**
 * Generates Node programs that start several of pool requests, timers, immediates and workers at
 * once, so that most have races.
 */
final class OverlappingIoProgramGenerator {
  private static final String PRELUDE =
      """
      const fs = require('fs'), crypto = require('crypto'), { Worker } = require('worker_threads');
      const startWorker = (code) => new Worker(`const { parentPort } = require('worker_threads'); ${code}`, { eval: true });
      """;

  /** Statements that call back once. {@code $Q} is the body of the callback. */
  private static final List<String> OPERATIONS =
      List.of(
          "fs.readFile(__filename, () => { $Q });",
          "fs.readFile('missing.txt', () => { $Q });",
          "fs.writeFile('file$I.txt', 'text', () => { $Q });",
          "fs.stat(__filename, () => { $Q });",
          "fs.readdir('.', () => { $Q });",
          "fs.promises.readFile(__filename).then(() => { $Q });",
          "fs.promises.access(__filename).then(() => { $Q });",
          "fs.createReadStream(__filename).on('close', () => { $Q }).resume();",
          "crypto.randomBytes(4, () => { $Q });",
          "crypto.pbkdf2('secret', 'salt', 1 + $I * 1000, 8, 'sha256', () => { $Q });",
          "require('zlib').gzip('text', () => { $Q });",
          "setImmediate(() => { $Q });",
          "setTimeout(() => { $Q }, $I * 3);");

  private static final List<String> WORKER_CODE =
      List.of(
          "$L; parentPort.postMessage(0);",
          "parentPort.postMessage(0); $L;",
          "$L; $L; parentPort.postMessage(0);",
          "parentPort.postMessage(0); setTimeout(() => { $L; parentPort.postMessage(0); }, 3);");

  private OverlappingIoProgramGenerator() {}

  static ReferenceHost.GeneratedProgram generateProgram(long seed) {
    var generator = new TemplateExpander(seed);
    var source = new StringJoiner("\n", PRELUDE, "\n");
    if (generator.nextInt(5) == 0) {
      source.add(
          generator.expandTemplate(
              "startWorker(`%s`).on('message', () => $L).on('exit', () => $L);\nsetTimeout(() => $L, 5 + $I * 15);"
                  .formatted(generator.pickRandom(WORKER_CODE))));
    } else {
      var statements = new ArrayList<String>();
      for (int remainingCount = 2 + generator.nextInt(2); remainingCount > 0; remainingCount--) {
        String callbackBody =
            generator.nextInt(4) == 0
                ? "$L; " + generator.pickRandom(OPERATIONS).replace("$Q", "$L;")
                : "$L;";
        statements.add(
            generator.expandTemplate(generator.pickRandom(OPERATIONS).replace("$Q", callbackBody)));
      }
      // Timers come first: Loopscope marks no race between equal timers that a slow call separates.
      statements.sort(Comparator.comparing(statement -> !statement.startsWith("setTimeout")));
      statements.forEach(source::add);
    }
    return new ReferenceHost.GeneratedProgram("main.js", source.toString());
  }
}
