package dev.loopscope.differential;

import java.util.List;
import java.util.stream.Stream;

/**
 * Generates race-free browser programs. A program consists of several segments, each started by a
 * background task after the previous segment's tasks have drained. A segment uses either tasks or
 * animation frames, because their relative order is nondeterministic.
 */
final class BrowserProgramGenerator {
  private static final String PRELUDE =
      """
      const spin = (ms) => { for (const end = performance.now() + ms + 1; performance.now() < end; ); };
      const settled = () => scheduler.postTask(() => {}, { priority: 'background' });
      const frames = async () => { for (let n = 0; n < 8; n++) await new Promise(requestAnimationFrame); };
      const calls = [], later = (f) => calls.push(f) - 1;
      addEventListener('message', (event) => calls[event.data]());
      addEventListener('error', (event) => { event.preventDefault(); console.log('uncaught', event.error); });
      addEventListener('unhandledrejection', (event) => { event.preventDefault(); console.log('unhandled', String(event.reason)); });
      addEventListener('rejectionhandled', () => console.log('handled late'));
      """;
  private static final String STATE_DECLARATIONS =
      TemplateExpander.STATE_DECLARATIONS
          + """
          const t = [], target = new EventTarget(), stop = new AbortController(), { port1, port2 } = new MessageChannel();
          port1.onmessage = (event) => calls[event.data]();
          const outer = document.createElement('div'), inner = outer.appendChild(document.createElement('p'));
          let fuel = 4;
          """;

  private static final List<String> EVENT_STATEMENTS =
      List.of(
          "target.addEventListener('x$I', $F, { once: true });",
          "target.dispatchEvent(new Event('x$I'));",
          "inner.addEventListener('click', $F, { signal: stop.signal });",
          "outer.addEventListener('click', $F, { capture: $I > 0, once: true });",
          "if (fuel-- > 0) inner.click();",
          "stop.signal.addEventListener('abort', $F);",
          "if ($I == 0) stop.abort();",
          "new MutationObserver((records, self) => { self.disconnect(); console.log('records',"
              + " records.length); $B }).observe(outer, { attributes: true, childList: true,"
              + " subtree: true });",
          "inner.setAttribute('a', $I);",
          "inner.append('text');");

  /**
   * A timer is guaranteed to have expired once the code that set it has busy-waited for longer than
   * its delay.
   */
  private static final List<String> TASK_STATEMENTS =
      List.of(
          "setTimeout($F);",
          "setTimeout($F, 0);",
          "t[$I] = setTimeout($F, $I); spin($I);",
          "clearTimeout(t[$I]);",
          "{ let n = 0; const id = setInterval(() => { if (++n > 1) clearInterval(id); $B }); }",
          "postMessage(later($F));",
          "addEventListener('message', $F, { once: true }); postMessage(later(() => {}));",
          "port2.postMessage(later($F));",
          "port2.postMessage(later($F));",
          "scheduler.postTask($F);",
          "scheduler.postTask($F, { priority: 'user-blocking' });",
          "scheduler.postTask($F, { signal: stop.signal }).catch(() => { $L; });",
          "queueMicrotask($F);");

  private static final List<String> TASK_PROMISES =
      List.of(
          "new Promise((resolve) => setTimeout(resolve))",
          "new Promise((resolve) => port2.postMessage(later(resolve)))",
          "scheduler.postTask($F)");

  private static final List<String> FRAME_STATEMENTS =
      List.of(
          "requestAnimationFrame($F);",
          "requestAnimationFrame($F);",
          "t[$I] = requestAnimationFrame($F);",
          "cancelAnimationFrame(t[$I]);");

  private final TemplateExpander generator;

  private BrowserProgramGenerator(long seed) {
    generator = new TemplateExpander(seed);
  }

  static ReferenceHost.GeneratedProgram generateProgram(long seed) {
    return new BrowserProgramGenerator(seed).buildProgram();
  }

  private ReferenceHost.GeneratedProgram buildProgram() {
    var source = new StringBuilder(PRELUDE).append("(async () => {\n");
    for (int remainingSegmentCount = 1 + generator.nextInt(3);
        remainingSegmentCount > 0;
        remainingSegmentCount--) {
      source.append(
          generator.nextInt(6) == 0
              ? "await settled(); requestAnimationFrame(() => {\n%s\n}); await frames();\n"
                  .formatted(generateSegment(FRAME_STATEMENTS, List.of()))
              : "setTimeout(() => {\n%s\n});\n"
                  .formatted(generateSegment(TASK_STATEMENTS, TASK_PROMISES)));
      source.append("await settled();\n");
    }
    return new ReferenceHost.GeneratedProgram(
        "main.js", source + "console.log('" + ChromiumReferenceHost.END_MARKER + "');\n})();\n");
  }

  private String generateSegment(List<String> statements, List<String> promises) {
    return STATE_DECLARATIONS
        + generator
            .setHostTemplates(
                Stream.concat(EVENT_STATEMENTS.stream(), statements.stream()).toList(), promises)
            .expandTemplate("$B");
  }
}
