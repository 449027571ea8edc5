package dev.loopscope.differential;

import static java.util.Objects.requireNonNull;

import dev.loopscope.differential.ReferenceHost.GeneratedProgram;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Generates race-free programs that connect in-memory streams and interfere with them. Each log
 * line is followed by a tick and a chain of microtasks that advance counters, so the output shows a
 * difference of one tick or one microtask.
 *
 * <p>A template refers to a rule as {@code <name>}. An alternative that is listed twice is selected
 * twice as often.
 */
final class StreamProgramGenerator {
  private static final Pattern RULE_REFERENCE = Pattern.compile("<([a-z]\\w*)>");

  private static final String PROGRAM_TEMPLATE =
      """
      const { Readable, Writable, Duplex, Transform, PassThrough, pipeline, finished, compose,
        addAbortSignal, promises } = require('stream');
      const readline = require('readline'), consumers = require('stream/consumers');
      let ticks = 0, microtasks = 0;
      const format = (value) => value instanceof Error ? value.code ?? value.message : String(value);
      const log = (...values) => {
        console.log(ticks, microtasks, JSON.stringify(values.map(format)));
        process.nextTick(() => { ticks++; process.nextTick(() => ticks++); });
        Promise.resolve().then(() => microtasks++).then(() => microtasks++).then(() => microtasks++);
      };
      const logAs = (name) => (...values) => log(name, ...values);
      const settle = (name, promise) => promise.then(logAs(name), logAs(name + ' rejected'));
      const watch = (name, stream) => {
        for (const event of ['error', 'close', 'end', 'finish', 'drain', 'pause', 'resume'])
          stream.on(event, logAs(name + ' ' + event));
        return stream;
      };
      process.on('uncaughtException', logAs('uncaught')).on('unhandledRejection', logAs('unhandled'));
      const controller = new AbortController(), { signal } = controller;
      const chunks = ['a\\n', 'bb\\r', '\\ncc\\nd\\n', 'e', 'ff'].slice(0, <count>);
      const r = watch('r', <readable>);
      const t = watch('t', <transform>);
      const w = watch('w', <writable>);
      <action>
      <topology>
      <action>
      <action>
      process.on('exit', () => console.log(r.readableLength, r.readableFlowing, r.destroyed,
        t.writableLength, t.readableEnded, t.destroyed, w.writableLength, w.writableFinished, w.destroyed));
      """;

  private static final Map<String, List<String>> RULES = new HashMap<>();

  static {
    addRule("count", "0", "1", "3", "5", "5");
    addRule("defer", "process.nextTick", "queueMicrotask", "setImmediate", "((f) => f())");
    addRule("schedule", "<defer>", "((f) => f())");
    addRule("rarely", "false", "false", "false", "false", "false", "true");
    addRule("failure", "<rarely> ? new Error('failed') : null");
    addRule("pause", "", "await null;", "await new Promise(<defer>);");
    addRule("options", "<size> <option> <option>");
    addRule("size", "", "highWaterMark: 1,", "highWaterMark: 3,", "highWaterMark: 0,");
    addRule(
        "option",
        "",
        "",
        "",
        "",
        "objectMode: true,",
        "objectMode: true,",
        "autoDestroy: false,",
        "signal,",
        "construct(done) { log('construct'); <schedule>(() => done(<failure>)); },",
        "destroy(error, done) { log('destroy', error); <schedule>(() => done(error)); },");
    addRule(
        "generator",
        "(async function* () { try { for (const chunk of chunks) { <pause> yield chunk; }"
            + " if (<rarely>) throw new Error('source'); } finally { log('generator done'); } })()");
    addRule(
        "readable",
        "Readable.from(chunks)",
        "Readable.from(chunks, { <size> objectMode: false })",
        "Readable.from(chunks.map((chunk, i) => i % 2 ? Promise.resolve(chunk) : chunk))",
        "Readable.from(<generator>)",
        "<customReadable>",
        "<customReadable>",
        "<customReadable>");
    addRule(
        "customReadable",
        "new Readable({ <options> read() { log('read'); <schedule>(() => chunks.length == 1 &&"
            + " <rarely> ? this.destroy(new Error('read')) : log('push', this.push(chunks.shift()"
            + " ?? null))); } })");
    addRule(
        "transform",
        "new PassThrough({ <options> })",
        "new Transform({ <options> <flush> transform(chunk, encoding, done) { log('transform',"
            + " chunk, encoding); <extraPush> <schedule>(() => done(<failure>, chunk)); } })",
        "new Transform({ <options> transform(chunk, encoding, done) { <schedule>(done); } })",
        "new Duplex({ <options> allowHalfOpen: <rarely>, read() {}, write(chunk, encoding, done) {"
            + " this.push(chunk); <schedule>(done); }, final(done) { this.push(null); done(); } })",
        "Duplex.from(<mapper>)",
        "compose(new PassThrough({ <size> }), <mapper>)");
    addRule("extraPush", "", "", "", "this.push('extra');", "this.push(null);");
    addRule("flush", "", "flush(done) { log('flush'); <schedule>(() => done(<failure>, 'z')); },");
    addRule(
        "mapper",
        "async function* (source) { for await (const chunk of source) { log('map', chunk); <pause>"
            + " if (<rarely>) throw new Error('mapper'); yield chunk; } }");
    addRule(
        "writable",
        "new Writable({ <options> <final> <writev> write(chunk, encoding, done) { log('write',"
            + " chunk, encoding); <schedule>(() => done(<failure>)); } })");
    addRule("final", "", "final(done) { log('final'); <schedule>(() => done(<failure>)); },");
    addRule("writev", "", "writev(list, done) { log('writev', list.length); <schedule>(done); },");
    addRule("source", "r", "r", "r.pipe(t)");
    addRule(
        "loopBody",
        "log('item', item); <pause>",
        "log('item', item); <pause>",
        "log('item', item); <pause> break;");
    addRule(
        "topology",
        "r.pipe(w);",
        "r.pipe(t).pipe(w);",
        "r.pipe(w); r.pipe(t).on('data', logAs('data'));",
        "pipeline(r, w, logAs('pipeline'));",
        "pipeline(r, t, w, logAs('pipeline'));",
        "pipeline(r, <mapper>, w, logAs('pipeline'));",
        "pipeline(<generator>, t, w, logAs('pipeline'));",
        "settle('pipeline', promises.pipeline(r, t, w, { signal, end: !<rarely> }));",
        "settle('pipeline', promises.pipeline(r, t, async (source) => { for await (const item of"
            + " source) { <loopBody> } return 'result'; }));",
        "settle('loop', (async () => { for await (const item of <source>) { <loopBody> } })());",
        "settle('lines', (async () => { for await (const item of readline.createInterface({ input:"
            + " <source>, crlfDelay: Infinity, signal })) { <loopBody> } })());",
        "{ const lines = watch('lines', readline.createInterface({ input: <source>, output: w,"
            + " crlfDelay: Infinity })).on('line', logAs('line')); <defer>(() => <lineAction>); }",
        "{ const source = <source>; source.on('readable', () => { for (let chunk; (chunk ="
            + " source.read(<readSize>)) !== null; ) log('chunk', chunk); }); }",
        "<source>.on('data', logAs('data'));",
        "settle('consumer', consumers.<consumer>(<source>));",
        "settle('operator', <source>.<operator>.toArray());",
        "t.pipe(w); <writeAll>",
        "<writeAll>",
        "<writeAll>");
    addRule("readSize", "", "2");
    addRule("consumer", "text", "json");
    addRule(
        "operator",
        "map(async (chunk) => { <pause> return chunk + '!'; }, { concurrency: 2 })",
        "filter((chunk) => chunk.length > 1)",
        "take(2)",
        "flatMap((chunk) => [chunk, chunk])");
    addRule(
        "lineAction",
        "lines.question('name? ', { signal }, logAs('answer'))",
        "lines.write('typed\\n')",
        "(lines.pause(), <defer>(() => lines.resume()))",
        "lines.prompt()",
        "lines.close()");
    addRule("sink", "w", "w", "t");
    addRule("stream", "r", "t", "w");
    addRule("callback", "", "logAs('callback')");
    addRule(
        "writeAll",
        "{ const sink = <sink>; if (<rarely>) sink.cork(); for (const chunk of [...chunks])"
            + " log('accepted', sink.write(chunk, <callback>)); <schedule>(() =>"
            + " sink.end(<callback>)); }");
    addRule("action", "", "<schedule>(() => { <operation> });", "<defer>(() => { <action> });");
    addRule(
        "operation",
        "<stream>.destroy();",
        "<stream>.destroy(new Error('destroyed'));",
        "finished(<stream>, logAs('finished'));",
        "finished(<stream>, { signal, readable: false }, logAs('finished'));",
        "settle('finished', promises.finished(<stream>));",
        "settle('disposed', <stream>[Symbol.asyncDispose]());",
        "controller.abort();",
        "addAbortSignal(signal, <stream>); <defer>(() => controller.abort());",
        "{ const sink = <sink>; sink.cork(); sink.write('x', <callback>); sink.write('y');"
            + " <defer>(() => sink.uncork()); }",
        "log('accepted', <sink>.write('z', <callback>));",
        "<sink>.end('last', <callback>);",
        "r.pause(); <defer>(() => r.resume());",
        "r.unpipe(<sink>);",
        "r.unshift('u');",
        "r.setEncoding('utf8');",
        "log('read now', r.read(<readSize>));",
        "r.once('readable', logAs('readable'));",
        "r.removeAllListeners('data');",
        "t.resume();");
  }

  private final TemplateExpander randomSource;

  private StreamProgramGenerator(long seed) {
    randomSource = new TemplateExpander(seed);
  }

  static GeneratedProgram generateProgram(long seed) {
    return new GeneratedProgram(
        "main.js", new StreamProgramGenerator(seed).expandRules(PROGRAM_TEMPLATE));
  }

  private static void addRule(String name, String... alternatives) {
    RULES.put(name, List.of(alternatives));
  }

  private String expandRules(String template) {
    return RULE_REFERENCE
        .matcher(template)
        .replaceAll(
            reference -> {
              List<String> alternatives = requireNonNull(RULES.get(reference.group(1)));
              return Matcher.quoteReplacement(expandRules(randomSource.pickRandom(alternatives)));
            });
  }
}
