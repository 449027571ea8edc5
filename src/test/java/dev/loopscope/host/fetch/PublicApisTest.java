package dev.loopscope.host.fetch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PublicApisTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          GET    | jsonplaceholder.typicode.com/users                   | d.length + d[9].address.city + d[0].company.name | 200 10City 10Company 1
          GET    | jsonplaceholder.typicode.com/photos                  | d.length                           | 200 5000
          GET    | jsonplaceholder.typicode.com/posts/101               | JSON.stringify(d)                  | 404 {}
          GET    | jsonplaceholder.typicode.com/invalid                 | JSON.stringify(d)                  | 404 {}
          GET    | jsonplaceholder.typicode.com/posts/2/comments        | d.map((c) => c.id)                 | 200 6,7,8,9,10
          GET    | jsonplaceholder.typicode.com/todos?userId=2&_limit=2 | d.map((t) => t.id)                 | 200 21,22
          GET    | jsonplaceholder.typicode.com/albums?_page=3          | d[0].id                            | 200 21
          POST   | jsonplaceholder.typicode.com/todos                   | JSON.stringify(d)                  | 201 {"email":"a","id":201}
          PATCH  | jsonplaceholder.typicode.com/posts/1                 | d.email + d.title                  | 200 aPost 1
          GET    | dummyjson.com/products                               | [d.products.length, d.total]       | 200 30,194
          GET    | dummyjson.com/users?skip=5&limit=1&select=age        | JSON.stringify(d.users)            | 200 [{"id":6,"age":30}]
          GET    | dummyjson.com/todos/0                                | d.message                          | 404 Todo with id '0' not found
          GET    | dummyjson.com/posts/1/comments                       | d.comments[0].user.username        | 200 user1
          GET    | dummyjson.com/carts/1                                | d.products.length                  | 200 1
          GET    | dummyjson.com/recipes/1                              | d.name                             | 200 Recipe 1
          GET    | dummyjson.com/quotes/random                          | d.author                           | 200 Author 1
          GET    | reqres.in/api/users?page=2                           | [d.data[0].id, d.total_pages]      | 200 7,2
          GET    | reqres.in/api/unknown/23                             | JSON.stringify(d)                  | 404 {}
          POST   | reqres.in/api/login                                  | d.error                            | 400 Missing password
          DELETE | reqres.in/api/users/2                                | d.length                           | 204 0
          GET    | fakestoreapi.com/products?limit=3                    | d.length + d[0].rating.rate        | 200 7.5
          GET    | httpbin.org/status/503                               | d.length                           | 503 0
          POST   | httpbin.org/post?a=1                                 | d.args.a + d.json.email + d.headers['Content-Type'] | 200 1aapplication/json
          GET    | httpbin.org/post                                     | typeof d                           | 405 string
          GET    | httpbin.org/delay/2                                  | Math.floor(performance.now() / 1000) | 200 2
          GET    | httpstat.us/404?sleep=3000                           | d + Math.floor(performance.now() / 1000) | 404 404 Not Found3
          """)
  void respondsWithRealShapeAndStatus(
      String method, String url, String expression, String expectedOutput) {
    String source =
        """
        const method = '%s';
        const r = await fetch('https://%s', { method, headers: { 'Content-Type': 'application/json' },
          body: method[0] === 'P' ? '{"email":"a"}' : undefined });
        const d = await (r.headers.get('content-type').includes('json') ? r.json() : r.text());
        console.log(r.status + ' ' + (%s));
        """
            .formatted(method, url, expression);

    assertThat(TestRecorder.getConsoleLines(TestRecorder.recordInBrowser(source)))
        .containsExactly(expectedOutput);
  }

  @Test
  void readsHeadersOfNodeRequest() {
    String source =
        """
        require('https').get('https://httpstat.us/500', { headers: { Accept: 'application/json' } },
          (response) => response.on('data', (chunk) => console.log(response.statusCode, `${chunk}`)));
        """;

    assertThat(TestRecorder.getConsoleLines(TestRecorder.recordInNode(source)))
        .containsExactly("500 {\"code\":500,\"description\":\"Internal Server Error\"}");
  }
}
