package dev.loopscope.loop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingBudget;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.RunResult;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepetitionLimiterTest {
  private static final String PRELUDE =
      """
      const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
      let n = 0; // why? if clearInterval
      """;

  private static Replay recordSource(HostType host, String source) {
    var budget = new RecordingBudget(40_000, 1_000_000, 2);
    return TestRecorder.recordRequest(
        new RecordingRequest("a.js", PRELUDE + source, host, budget, 0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          BROWSER | setInterval(() => console.log('close'), 5)                                 | repeats forever
          NODE    | setInterval(() => setTimeout(() => n++, 1), 5)                             | repeats forever
          BROWSER | function f() { if (++n > 9) n = 0; requestAnimationFrame(f); } f()         | never ends
          BROWSER | const s = document.body.style; (function f() { s.left = n++ + 'px'; setTimeout(f); })() | never ends
          NODE    | const a = () => setImmediate(b), b = () => setTimeout(() => a()); a()      | never ends
          NODE    | function f() { sleep(1).then(f); } f()                                     | never ends
          NODE    | (async () => { while (true) { await sleep(9); console.log(n++); } })()     | never ends
          BROWSER | function f() { fetch('/a').then((r) => r.json()).then((v) => { console.log(v.id); setTimeout(f); }); } f() | never ends
          BROWSER | for (;;) { const r = await fetch('/a'); console.log(await r.text()); }    | never ends
          BROWSER | async function f() { await sleep(1); f(); } f()                            | never ends
          BROWSER | function f() { Promise.resolve().then(f); } f()                            | never empties
          BROWSER | function f() { return Promise.resolve().then(() => f()); } f()             | never empties
          BROWSER | (async () => { for (;;) await null; })()                                   | never empties
          NODE    | function f() { console.log(`${n++}`); process.nextTick(f); } f()           | never empties
          BROWSER | const box = document.querySelector('body'); function f(t) { box.style.left = `${t % 300}px`; requestAnimationFrame(f); } clearTimeout(0); f(0) | never ends
          BROWSER | const ps = [{ x: 0 }]; function move() { for (let i = 0; i < ps.length; i++) { if (ps[i].x > 9) continue; ps[i].x++; } for (const p of ps) p.x %= 5; } function f() { move(); ps.forEach((p) => p.x); switch (n) { case 0: break; } requestAnimationFrame(f); } f() | never ends
          BROWSER | class G { constructor() { this.run = this.run.bind(this); } run() { this.n = n; requestAnimationFrame(this.run); } } new G().run() | never ends
          BROWSER | class G { run = () => { requestAnimationFrame(this.run); }; } new G().run() | never ends
          BROWSER | const g = { run() { setTimeout(this.run.bind(this), 5); } }; g.run() | never ends
          BROWSER | async function f() { try { const r = await fetch(`/a?${n++}`); if (!r.ok) throw new Error(); console.log(await r.json()); } catch (e) { console.log(e); } finally { setTimeout(f, 9); } } f() | never ends
          BROWSER | function f() { fetch('/a').then((r) => r.json()).then(console.log).catch(console.error).finally(() => setTimeout(f, 9)); } f() | never ends
          BROWSER | const c = new MessageChannel(); c.port1.onmessage = (e) => c.port1.postMessage(e.data + 1); c.port2.onmessage = (e) => setTimeout(() => c.port2.postMessage(e.data)); c.port1.postMessage(0) | never ends
          BROWSER | addEventListener('message', () => window.postMessage(1, '*')); postMessage(1, '*') | never ends
          NODE    | function f() { if (n >= 0) setImmediate(f); } f()                          | budget of 1,000 runs
          NODE    | const id = setInterval(() => n < 0 && clearInterval(id), 1)                | budget of 1,000 runs
          BROWSER | const { port1, port2 } = new MessageChannel(); (port1.onmessage = () => port2.postMessage(0))() | never ends
          BROWSER | const w = new Worker('data:,onmessage = () => postMessage(1)'); (w.onmessage = () => w.postMessage(1))() | never ends
          BROWSER | function f() { if (n < 0) return; queueMicrotask(f); } f()                 | budget ended
          """)
  void reportsWhetherWorkWasProvedEndless(HostType host, String source, String expectedMessage) {
    assertThat(TestRecorder.getResultMessage(recordSource(host, source))).contains(expectedMessage);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          BROWSER | function f() { const id = requestAnimationFrame(f); if (++n == 200) cancelAnimationFrame(id); } f()
          NODE    | function f() { const id = setTimeout(f); if (++n == 200) clearInterval(id); } f()
          NODE    | function f() { try { if (++n == 200) throw 1; setTimeout(f); } catch {} } f()
          NODE    | function check() { if (++n == 200) throw 1; } function f() { check(); setTimeout(f); } f()
          NODE    | const a = Array(199).fill(() => {}); function f() { const task = a.shift(); task(); setImmediate(f); } f()
          NODE    | const a = Array(199).fill({}); function f(i) { a[i].x; setImmediate(() => f(i + 1)); } f(0)
          NODE    | function f() { a: { if (++n == 200) break a; setTimeout(f); } } f()
          NODE    | async function wait() { await new Promise((r) => ++n < 200 && r()); } async function f() { await wait(); setTimeout(f); } f()
          NODE    | const g = { run() { if (++n == 200) this.run = () => {}; setTimeout(() => this.run()); } }; g.run()
          BROWSER | const w = new Worker('data:,onmessage = (e) => e.data < 200 && postMessage(1)'); (w.onmessage = () => w.postMessage(n++))()
          BROWSER | const c = new MessageChannel(); (c.port1.onmessage = () => { c.port2.postMessage(0); if (++n == 200) c.port1.onmessage = null; })()
          NODE    | let f = () => { if (++n == 200) f = () => {}; setImmediate(f); }; f()
          BROWSER | function f() { if (++n == 200) window.f = () => {}; setTimeout(f); } f()
          NODE    | function f() { if (++n == 200) process.exit(); process.nextTick(f); } f()
          NODE    | const a = Array(199).fill({}); function f() { a[n++].x; setImmediate(f); } f()
          NODE    | function f(a = 1) { try { if (++n == 200) return; } finally {} setTimeout(f); } f()
          NODE    | function f() { new Promise((r) => ++n < 200 && r()).then(f); } f()
          NODE    | (async () => { while (true) await new Promise((r) => { if (++n < 200) r(); }); })()
          NODE    | (async () => { a: for (;;) { await null; if (++n == 200) break a; } })()
          NODE    | const id = setInterval(() => ++n == 200 && globalThis['clearInterval'](id), 1)
          NODE    | import { clearInterval as stop } from 'timers'; const id = setInterval(() => ++n == 200 && stop(id), 1)
          """)
  void doesNotCutShortWorkThatEnds(HostType host, String source) {

    assertThat(recordSource(host, source).getRunResult().outcome())
        .isNotEqualTo(RunResult.Outcome.LIMIT);
  }
}
