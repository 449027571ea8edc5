package dev.loopscope.host.packages;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CdnUrlTest {
  @ParameterizedTest
  @CsvSource({
    "https://unpkg.com/vue@3/dist/vue.global.js, vue, 3, dist/vue.global.js, false",
    "https://unpkg.com/@scope/name, @scope/name, '', '', false",
    "https://unpkg.com/preact?module, preact, '', '', true",
    "https://cdn.jsdelivr.net/npm/axios/dist/axios.min.js?v=1, axios, '', dist/axios.min.js, false",
    "https://cdn.jsdelivr.net/npm/rxjs@7.8.2/+esm, rxjs, 7.8.2, '', true",
    "https://cdn.jsdelivr.net/npm/rxjs/operators/+esm, rxjs, '', operators, true",
    "https://cdnjs.cloudflare.com/ajax/libs/lodash.js/4.17.21/lodash.js, lodash, 4.17.21, lodash.js, false",
    "http://ajax.googleapis.com/ajax/libs/jquery/3.7.1/jquery.js, jquery, 3.7.1, jquery.js, false",
    "https://code.jquery.com/jquery-3.7.1.slim.min.js, jquery, 3.7.1, jquery.slim.min.js, false",
    "https://code.jquery.com/jquery-latest.js, jquery, '', jquery.js, false",
    "https://esm.sh/react-dom@19/client?dev, react-dom, 19, client, true",
    "https://cdn.skypack.dev/p-limit, p-limit, '', '', true",
  })
  void parsesPackageUrl(String url, String name, String version, String path, boolean isBundled) {
    assertThat(CdnUrl.parse(url)).contains(new CdnUrl(name, version, path, isBundled));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "https://example.com/unpkg.com/vue",
        "https://unpkg.com.example.com/vue",
        "https://cdn.jsdelivr.net/gh/user/repository/a.js",
        "https://unpkg.com/",
        "unpkg.com/vue"
      })
  void rejectsOtherUrl(String url) {
    assertThat(CdnUrl.parse(url)).isEmpty();
  }
}
