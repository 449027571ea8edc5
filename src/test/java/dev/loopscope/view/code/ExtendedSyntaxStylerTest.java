package dev.loopscope.view.code;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExtendedSyntaxStylerTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '~',
      value = {
        "type Id = string | number;# keyword:type keyword:string keyword:number",
        "constructor(private readonly name: string) {}# function:constructor keyword:private keyword:readonly keyword:string",
        "await using file = x as Promise<boolean>;# keyword:await keyword:using keyword:as keyword:boolean",
        "return <p id={a}>Don't <Item /></p>; // c# keyword:return keyword:p function:id keyword:Item keyword:p comment:// c",
        "let type = a<b ? { n: number } : 'type X';# keyword:let string:'type X'",
      })
  void stylesContextualTokens(String line, String expectedRuns) {
    var styledRuns = new ArrayList<String>();
    int offset = 0;
    for (LineTokenizer.StyleRun run :
        new LineTokenizer(false).tokenizeLine(line, LineTokenizer.INITIAL_STATE)) {
      if (!run.styleClass().isEmpty()) {
        styledRuns.add(run.styleClass() + ":" + line.substring(offset, offset + run.length()));
      }
      offset += run.length();
    }
    assertThat(String.join(" ", styledRuns)).isEqualTo(expectedRuns);
  }
}
