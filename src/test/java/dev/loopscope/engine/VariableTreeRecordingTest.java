package dev.loopscope.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.replay.QueuedCard;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.VariableFinder;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.VariableScope.Expansion;
import dev.loopscope.trace.VariableScope.Variable;
import dev.loopscope.trace.VariableSelection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VariableTreeRecordingTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          { a: 1, 'b c': [2], [Symbol('s')]: 3 } | v | a=1; 'b c'=[ 2 ]; [Symbol(s)]=3
          { a: { b: [7, , 9] } } | v/a/b | 0=7; 1=empty; 2=9
          new Map([['k', 1], [{ id: 2 }, 3]]) | v | 'k'=1; 1={ key: { id: 2 }, value: 3 }
          new Map([[{ id: 2 }, 3]]) | v/0/key | id=2
          new Set(['x', 5]) | v | 0='x'; 1=5
          new Uint8Array([4, 5]) | v | 0=4; 1=5
          new (class { #n = 1; open = 2; #m() {} get g() { throw 1; } })() | v | open=2; #n=1
          class { static #count = 3; static m() {} } | v | #count=3
          Promise.resolve({ ok: true }) | v | [[PromiseState]]='fulfilled'; [[PromiseResult]]={ ok: true }
          new Promise(() => {}) | v | [[PromiseState]]='pending'
          ((count) => () => ++count)(4) | v | count=4
          Object.assign(() => {}, { calls: 2 }) | v | calls=2
          Math.max.bind(null, 1) | v/[[BoundArgs]] | 0=1
          new Error('outer', { cause: 5 }) | v | message='outer'; cause=5
          { get a() { console.log('getter'); }, set b(x) {} } | v | a=[Getter]; b=[Setter]
          new Proxy({ a: 1 }, new Proxy({}, { get() { console.log('trap'); } })) | v/[[Target]] | a=1
          new URLSearchParams('a=1') | v | a='1'
          Array.from({ length: 250 }, (_, i) => i) | v | [0 … 99]=; [100 … 199]=; [200 … 249]=
          new Set(Array(102).keys()) | v/[100 … 101] | 100=100; 101=101
          Object.assign([], { 1000001: 7 }) | v/[1000000 … 1000001] | 1000000=empty; 1000001=7
          """)
  void readsChildrenWithoutChangingRun(String expression, String path, String expectedChildren) {
    Replay replay = TestRecorder.recordInBrowser("const v = " + expression + ";\nconsole.log(0);");
    assertThat(formatVariables(readExpandedValue(replay, path).children()))
        .containsExactly(expectedChildren.split("; "));
  }

  @Test
  void marksAncestorAsCircular() {
    Replay replay = TestRecorder.recordInNode("const v = { a: {} }; v.a.up = v; console.log(0);");
    Variable ancestor = readExpandedValue(replay, "v/a/up");
    assertThat(ancestor.expansion()).isEqualTo(Expansion.CIRCULAR);
    assertThat(ancestor.children()).isEmpty();
  }

  @Test
  void doesNotFormatStackOrInitializeLazyHostProperty() {
    Replay replay =
        TestRecorder.recordInNode(
            """
            Error.prepareStackTrace = () => console.log('formatted');
            const v = { error: new Error('e'), process, fs: require('fs') };
            console.log(0);
            """);
    for (String name : List.of("error", "process", "fs")) {
      assertThat(readExpandedValue(replay, "v/" + name).children()).isNotEmpty();
    }
  }

  @Test
  void stopsExpandingAtDescendantLimit() {
    Replay replay =
        TestRecorder.recordInBrowser(
            "const v = Array(50).fill(Array(100).fill(0)); console.log(0);");
    var paths = new HashSet<>(Set.of(List.of("v")));
    IntStream.range(0, 50).forEach(index -> paths.add(List.of("v", String.valueOf(index))));
    List<Variable> rows =
        readVariables(replay, getLastLine(replay), new VariableSelection(paths, 0))
            .getFirst()
            .children();
    assertThat(rows.getFirst().children()).hasSize(100);
    assertThat(rows.getLast().expansion()).isEqualTo(Expansion.OVER_LIMIT);
  }

  @Test
  void omitsChildrenFromOrdinaryRecording() {
    Replay replay = TestRecorder.recordInBrowser("const v = [[1]], n = 1; console.log(0);");
    assertThat(
            VariableFinder.getScopes(replay, getLastLine(replay).stepIndex(), 0)
                .getFirst()
                .variables())
        .allMatch(variable -> variable.children().isEmpty())
        .extracting(Variable::expansion)
        .containsExactly(Expansion.UNREAD, Expansion.LEAF);
  }

  @ParameterizedTest
  @CsvSource({"true", "false"})
  void readsCurrentVariablesOfSuspendedFunction(boolean isNode) {
    String source =
        """
        async function load(id) {
          let progress = 0;
          for (let attempt = 1; attempt < 2; attempt++) {
            const url = '/u/' + id;
            setTimeout(() => { progress = 50 * attempt; console.log('tick'); }, 5);
            await new Promise((resolve) => setTimeout(resolve, 50));
          }
        }
        load(7);
        for (let i = 0; i < 1200; i++) console.log(i);
        """;
    Replay replay =
        isNode ? TestRecorder.recordInNode(source) : TestRecorder.recordInBrowser(source);
    ConsoleLine line = getLastLine(replay);
    Card awaitCard =
        replay
            .getSnapshot(line.stepIndex())
            .getActiveThread()
            .getCards(CardLocation.WAITING)
            .stream()
            .map(QueuedCard::card)
            .findFirst()
            .orElseThrow();
    assertThat(
            formatVariables(
                readVariables(replay, line, new VariableSelection(Set.of(), awaitCard.id()))))
        .contains("url='/u/7'", "attempt=1", "progress=50", "id=7");
  }

  /** Expands each prefix of {@code path}, whose names are separated by slashes. */
  private static Variable readExpandedValue(Replay replay, String path) {
    List<String> names = List.of(path.split("/"));
    var paths = new HashSet<List<String>>();
    IntStream.rangeClosed(1, names.size()).forEach(size -> paths.add(names.subList(0, size)));
    List<Variable> siblings =
        readVariables(replay, getLastLine(replay), new VariableSelection(paths, 0));
    for (String name : names.subList(0, names.size() - 1)) {
      siblings = getVariable(siblings, name).children();
    }
    return getVariable(siblings, names.getLast());
  }

  private static Variable getVariable(List<Variable> variables, String name) {
    return variables.stream().filter(other -> other.name().equals(name)).findFirst().orElseThrow();
  }

  private static List<Variable> readVariables(
      Replay replay, ConsoleLine line, VariableSelection selection) {
    Replay detailedReplay =
        TestRecorder.recordRequest(
            replay.getRequest().withVariablesAround(line.stepIndex(), selection));
    assertThat(TestRecorder.getCaptions(detailedReplay))
        .isEqualTo(TestRecorder.getCaptions(replay));
    assertThat(detailedReplay.getConsoleLines()).isEqualTo(replay.getConsoleLines());
    int cardId = selection.suspendedCardId() == 0 ? line.cardId() : selection.suspendedCardId();
    return VariableFinder.getScopes(detailedReplay, line.stepIndex(), cardId).stream()
        .flatMap(scope -> scope.variables().stream())
        .toList();
  }

  private static ConsoleLine getLastLine(Replay replay) {
    return replay.getConsoleLines().getLast();
  }

  private static Stream<String> formatVariables(List<Variable> variables) {
    return variables.stream().map(variable -> variable.name() + "=" + variable.value());
  }
}
