package dev.loopscope.host.url;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected values are those of Node 22. */
class UrlSearchParamsTest {
  private final List<String> reportedQueries = new ArrayList<>();
  private final UrlSearchParams params = new UrlSearchParams(reportedQueries::add);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ?a=1&b=2&a=3 | a=1&b=2&a=3
          ??a | %3Fa=
          &&a&=b& | a=&=b
          a=b=c | a=b%3Dc
          a+b=c%20d%2B | a+b=c+d%2B
          é=%zz~ | %C3%A9=%25zz%7E
          `` | ``
          """)
  void serializesParsedQuery(String query, String expected) {
    params.loadQuery(query);
    assertThat(params.toQueryString()).isEqualTo(expected);
  }

  @Test
  void decodesPairsWithCustomSeparators() {
    assertThat(UrlSearchParams.parseQuery("a:1+2|b%3A:x:y|c", "|", ":"))
        .extracting(UrlSearchParams.Pair::name, UrlSearchParams.Pair::value)
        .containsExactly(tuple("a", "1 2"), tuple("b:", "x:y"), tuple("c", ""));
  }

  @Test
  void reportsMutationsButNotLoading() {
    params.loadQuery("previous=1");
    params.loadQuery("a=1");
    params.updatePairs(pairs -> pairs.add(new UrlSearchParams.Pair("b", "x&y")));
    params.updatePairs(List::clear);
    assertThat(reportedQueries).containsExactly("a=1&b=x%26y", "");
  }
}
