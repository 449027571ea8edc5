package dev.loopscope.replay.findings;

/** The mock API that the tests of the await rules share. */
final class AsyncFixtures {
  private static final String MOCK_API =
      """
      function sleep(delayMs) { return new Promise((resolve) => setTimeout(resolve, delayMs)); }
      async function getUser(id) { await sleep(300); return { id, name: 'Ada' }; }
      async function isAdmin(id) { await sleep(30); return id === 1; }
      const savedIds = [];
      async function saveId(id) { await sleep(50); savedIds.push(id); }
      """;

  private AsyncFixtures() {}

  /** Returns a program whose async {@code main} has {@code body}, which starts on line 7. */
  static String wrapInMain(String body) {
    return MOCK_API + "async function main() {\n" + body + "\n}\nmain();\n";
  }
}
