package dev.loopscope.replay.findings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrderDependentRuleTest {
  private static final List<String> HOST_DIRECTIVES =
      List.of(
          "// loopscope: host browser\n",
          "// loopscope: host node\n",
          "export {}; // loopscope: host browser\n");

  private static final String STALE_RESPONSE =
      """
      let selected = null;
      async function select(name) {
        await fetch('https://shop.example/' + name); // BUG
        selected = name;
      }
      select('tea');
      select('coffee');
      """;

  @Test
  void namesWriteAndBothFinalValues() {
    for (String hostDirective : HOST_DIRECTIVES) {
      assertThat(
              RuleTester.assertInvalid(RuleId.ORDER_DEPENDENT, STALE_RESPONSE + hostDirective)
                  .message())
          .isEqualTo(
              "selected keeps whichever write comes last. In this run line 4 leaves it as"
                  + " 'coffee'; in another legal order it ends as 'tea'.");
    }
  }

  @Test
  void suppliesDirectivesOfOtherOrder() {
    assertThat(RuleTester.findAllBugs(TestRecorder.recordInBrowser(STALE_RESPONSE)))
        .flatMap(Finding::directives)
        .containsExactly("flip 1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        let user;
        fetch('https://a.example/user').then(() => { user = 'Ada'; }); // BUG
        setTimeout(() => console.log('Hello', user), 300);
        """,
        """
        let isSignedIn = false;
        fetch('https://a.example/login').then(() => { isSignedIn = true; }); // BUG
        fetch('https://a.example/inbox').then(() => {
          if (isSignedIn) console.log('3 messages');
          else console.error('access denied');
        });
        """,
        """
        function createSearch() {
          const state = { text: '' };
          return { state, async run(query) {
            await fetch('https://a.example/?q=' + query); // BUG
            state.text = query;
          } };
        }
        (() => {
          const search = createSearch();
          search.run('ca');
          setTimeout(() => search.run('cat'), 300);
          setTimeout(() => console.log('showing', search.state.text), 3000);
        })();
        """,
        """
        let page = 0;
        function open(number) {
          fetch('https://a.example/' + number).then(() => { // BUG
            page = number;
            console.log('page', number);
          });
        }
        open(1);
        open(2);
        """,
        """
        const results = [];
        const load = (name) => fetch('https://a.example/' + name).then(() => results.push(name)); // BUG
        Promise.all([load('user'), load('posts')]).then(() => console.log('profile:', results[0]));
        """
      })
  void reportsDifferentResult(String source) {
    HOST_DIRECTIVES.forEach(
        hostDirective -> RuleTester.assertInvalid(RuleId.ORDER_DEPENDENT, source + hostDirective));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "get('a').then(console.log); get('b').then((name) => console.log(name));",
        "Promise.race([get('a'), get('b')]).then((name) => console.log('got', name));",
        "let mirror; Promise.any([get('a'), get('b')]).then((name) => { mirror = name; });"
            + " setTimeout(() => console.log('using', mirror), 3000);",
        "Promise.race([get('a'), new Promise((_, reject) => setTimeout(reject, 300, 'no reply'))])"
            + ".then((name) => console.log(name), (reason) => console.error(reason));",
        "new Promise((resolve) => ['a', 'b'].forEach((name) => get(name).then(resolve)))"
            + ".then((name) => setTimeout(() => console.log('using', name), 3000));",
        "fetch('https://a.example/', { signal: AbortSignal.timeout(300) })"
            + ".then(() => console.log('ok'), () => console.error('gave up'));",
        "const timer = setTimeout(() => console.error('no reply'), 300);"
            + " get('a').then(() => { clearTimeout(timer); console.log('ok'); });",
        "let expired = false; setTimeout(() => { expired = true; }, 300);"
            + " get('a').then(() => { if (expired) console.log('timed out'); else console.log('ok'); });",
        "const start = Date.now();"
            + " Promise.all([get('a'), get('b')]).then(() => console.log(Date.now() - start));",
        "console.time('all'); Promise.all([get('a'), get('b')]).then(() => console.timeEnd('all'));",
        "const start = Date.now(); Promise.all(['a', 'b'].map((name) => get(name).then(() => Date.now() - start))).then((all) => console.log(all));",
        "Promise.all(['a', 'b'].map((name) => get(name).then(() => crypto.randomUUID()))).then((ids) => console.log(ids[0]));",
        "let count = 0; get('a').then(() => console.log('a', ++count));"
            + " get('b').then(() => console.log('b', ++count));",
        "let total = 0; get('a').then(() => console.log('a', total += 5));"
            + " get('b').then(() => console.log('b', total += 9));",
        "const names = []; Promise.all(['a', 'b', 'c'].map((name) =>"
            + " get(name).then(() => names.push(name)))).then(() => console.log(names.join('')));",
        "let ticks = 0; const timer = setInterval(() => ticks++, 30);"
            + " get('a').then(() => { clearInterval(timer); console.log('ticks', ticks); });",
        "let chosen; Promise.all(['a', 'b'].map((name) => get(name).then(() => { chosen ??= name; })))"
            + ".then(() => console.log('using', chosen));",
        "let name; Promise.all(['a', 'b'].map((id) => get(id).then(() => { name = id; })))"
            + ".then(() => console.log('finished last:', name));",
        "let newest = 0, dropped = 0, text; async function search(query) { const id = ++newest;"
            + " await get(query); if (id !== newest) { dropped++; console.log('dropping', query); return; }"
            + " text = query; console.log('showing', query); }"
            + " search('a'); setTimeout(search, 150, 'ab'); setTimeout(() => console.log(text, dropped), 3000);",
        "const cache = new Map(); const read = (key) => { if (cache.has(key)) console.log('hit');"
            + " else { console.log('miss'); get(key).then((value) => cache.set(key, value)); } };"
            + " read('a'); setTimeout(read, 300, 'a');",
        "const queue = ['a', 'b', 'c'], counts = { left: 0, right: 0 };"
            + " async function work(id) { while (queue.length) { console.log(id, await get(queue.shift())); counts[id]++; } }"
            + " Promise.all([work('left'), work('right')]).then(() => console.log(counts));",
        "const fail = (name) => get(name).then(() => { throw new Error(name); });"
            + " Promise.all([fail('a'), fail('b')])"
            + ".catch((error) => setTimeout(() => console.log('failed', error.message), 3000));",
        "for (const name of ['a', 'b']) get(name).then(() => console.log(name));",
        "function load(get) { fetch('https://a.example/').then(() => console.log(get)); } load('a'); load('b');",
        "const state = { user: null, posts: null };"
            + " get('a').then((name) => { state.user = name; console.log('user ready', state); });"
            + " get('b').then((name) => { state.posts = name; console.log('posts ready', state); });"
      })
  void acceptsResultThatOnlyReflectsOrder(String source) {
    String prelude = "const get = (name) => fetch('https://a.example/' + name).then(() => name);\n";
    HOST_DIRECTIVES.forEach(
        hostDirective -> RuleTester.assertValid(hostDirective + prelude + source));
  }

  @Test
  void acceptsPageFilledInArrivalOrder() {
    RuleTester.assertValid(
        """
        ['tea', 'coffee'].forEach((name, index) => fetch('/' + name).then(() => {
          const item = document.createElement('li');
          item.textContent = `${document.body.children.length + 1}. ${name}`;
          document.body.append(item);
        }));
        """);
  }
}
