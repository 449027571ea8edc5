package dev.loopscope.differential;

import java.util.List;
import java.util.stream.Stream;

/**
 * Generates race-free Node programs. A program consists of several segments, each started by {@code
 * beforeExit} after the previous segment has drained the event loop. A segment may first wait for
 * I/O, one request at a time, and then either keeps the loop busy or lets it block on timers.
 */
final class NodeProgramGenerator {
  private static final String COMMON_JS_PRELUDE =
      """
      const fs = require('fs'), timers = require('timers/promises'), EventEmitter = require('events');
      const self = __filename;
      """;
  private static final String ES_MODULE_PRELUDE =
      """
      import fs from 'fs'; import timers from 'timers/promises'; import EventEmitter from 'events';
      import { createRequire } from 'module';
      const self = import.meta.filename, require = createRequire(self);
      """;
  private static final String BUSY_WAIT_FUNCTION =
      "const spin = (ms) => { for (const end = Date.now() + ms + 1; Date.now() < end; ); };\n";
  private static final String ERROR_LISTENERS =
      """
      process.on('uncaughtException', (error) => console.log('uncaught', error));
      process.on('unhandledRejection', (reason) => console.log('unhandled', String(reason)));
      process.on('rejectionHandled', () => console.log('handled late'));
      """;
  private static final String STATE_DECLARATIONS =
      TemplateExpander.STATE_DECLARATIONS
          + "const e = new EventEmitter(), t = [], i = []; let fuel = 3;\n";

  private static final List<String> TICK_STATEMENTS =
      List.of(
          "process.nextTick(() => { $B });",
          "process.nextTick(() => { $B });",
          "process.nextTick(async () => { $A });",
          "e.once('x$I', () => { $B });",
          "e.emit('x$I');");
  private static final List<String> TICK_PROMISES =
      List.of("new Promise((resolve) => process.nextTick(resolve))", "EventEmitter.once(e, 'x$I')");

  /**
   * A timer is guaranteed to have expired once the code that set it has busy-waited for longer than
   * its delay.
   */
  private static final List<String> BUSY_LOOP_STATEMENTS =
      List.of(
          "setImmediate($F);",
          "setImmediate($F);",
          "i[$I] = setImmediate($F);",
          "clearImmediate(i[$I]);",
          "setTimeout($F); setTimeout($F, 1); spin(1);",
          "t[$I] = setTimeout($F, $I + 1); spin($I + 1);",
          "setTimeout($F, $I); spin($I + 1);",
          "clearTimeout(t[$I]);",
          "if (fuel-- > 0 && t[$I]) { t[$I].refresh(); spin($I + 1); }",
          "{ let n = 0; const id = setInterval(() => { spin(2); if (++n > 1) clearInterval(id); $B"
              + " }, 2); spin(2); }",
          "process.nextTick($F);",
          "queueMicrotask($F);");

  private static final List<String> BUSY_LOOP_PROMISES =
      List.of(
          "new Promise((resolve) => setImmediate(resolve))",
          "timers.setImmediate($V)",
          "[timers.setTimeout(1), spin(1)][0]");

  /** Timers with equal delays run in creation order, regardless of when the loop resumes. */
  private static final List<String> IDLE_LOOP_STATEMENTS =
      List.of(
          "setTimeout(() => { $B }, 3);",
          "setTimeout(async () => { $A }, 3);",
          "t[$I] = setTimeout(() => { $B }, 3);",
          "clearTimeout(t[$I]);",
          "{ let n = 0; const id = setInterval(() => { if (++n > 1) clearInterval(id); $B }, 3);"
              + " }");

  private static final List<String> IDLE_LOOP_PROMISES =
      List.of("timers.setTimeout(3)", "new Promise((resolve) => setTimeout(resolve, 3))");

  private static final List<String> IO_REQUEST_STATEMENTS =
      List.of(
          "fs.readFile(self, %s);",
          "fs.readFile('missing.txt', %s);",
          // readFile takes four loop iterations, so the immediate and the timer run first.
          "fs.readFile(self, %s); setImmediate(() => { $B }); setTimeout(() => { $B }); spin(1);",
          "fs.stat(self, %s);",
          "fs.promises.readFile(self).then(%s);",
          "fs.createReadStream(self).on('close', %s).resume();",
          "require('crypto').pbkdf2('secret', 'salt', 1, 8, 'sha256', %s);",
          "require('crypto').randomBytes(4, %s);",
          "require('zlib').gzip('text', %s);");

  private final TemplateExpander generator;

  private NodeProgramGenerator(long seed) {
    generator = new TemplateExpander(seed);
  }

  static ReferenceHost.GeneratedProgram generateProgram(long seed) {
    return new NodeProgramGenerator(seed).buildProgram();
  }

  private ReferenceHost.GeneratedProgram buildProgram() {
    boolean isEsModule = generator.nextInt(4) == 0;
    var source =
        new StringBuilder(isEsModule ? ES_MODULE_PRELUDE : COMMON_JS_PRELUDE)
            .append(BUSY_WAIT_FUNCTION);
    source
        .append(generator.nextInt(8) == 0 ? "" : ERROR_LISTENERS)
        .append("process.on('exit', (code) => console.log('exit', code));\nconst acts = [];\n");
    for (int remainingSegmentCount = generator.nextInt(3);
        remainingSegmentCount > 0;
        remainingSegmentCount--) {
      source.append("acts.push(() => {\n").append(generateSegment(false)).append("\n});\n");
    }
    // A segment starts in an immediate, so that the loop iterates and emits beforeExit again.
    source.append(
        "process.on('beforeExit', () => { if (acts.length) setImmediate(acts.shift()); });\n");
    source.append(generateSegment(isEsModule));
    return new ReferenceHost.GeneratedProgram(
        isEsModule ? "main.mjs" : "main.js", source.toString());
  }

  private String generateSegment(boolean mayAwait) {
    if (generator.nextInt(3) == 0) {
      String leadingStatements = configureTemplates(List.of(), List.of()).expandTemplate("$B");
      String ioRequest = generator.expandTemplate(generator.pickRandom(IO_REQUEST_STATEMENTS));
      return STATE_DECLARATIONS
          + leadingStatements
          + "\n"
          + ioRequest.formatted("() => {\n" + generateSegment(false) + "\n}");
    }
    boolean isBusyLoop = generator.nextInt(4) > 0;
    return STATE_DECLARATIONS
        + configureTemplates(
                isBusyLoop ? BUSY_LOOP_STATEMENTS : IDLE_LOOP_STATEMENTS,
                isBusyLoop ? BUSY_LOOP_PROMISES : IDLE_LOOP_PROMISES)
            .expandTemplate(mayAwait ? "$A" : "$B");
  }

  private TemplateExpander configureTemplates(List<String> statements, List<String> promises) {
    return generator.setHostTemplates(
        Stream.concat(TICK_STATEMENTS.stream(), statements.stream()).toList(),
        Stream.concat(TICK_PROMISES.stream(), promises.stream()).toList());
  }
}
