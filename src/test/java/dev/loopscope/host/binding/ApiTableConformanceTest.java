package dev.loopscope.host.binding;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.trace.HostType;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the name and the {@code typeof} of every member that a snippet can reach to the tables. */
class ApiTableConformanceTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  private static final Pattern KNOWN_DIFFERENCE =
      Pattern.compile(
          String.join(
              "|",
              // The member is real, but on the instance, the prototype or a subclass instead.
              "extra (\\(DOMException\\).stack|Document.prototype.location)",
              "extra IDBRequest.prototype.on(blocked|upgradeneeded)",
              // The member depends on how Node is started, or on what the standard streams are.
              "extra process.(mainModule|std(in|out|err).\\w+)",
              // GraalJS and the bundled packages have these.
              "extra Intl.Locale.prototype.(firstDayOfWeek|get\\w+)",
              "extra (stream.finished.waitUntilDisposed|string_decoder.StringDecoder.prototype.fillLast)",
              // The default formatter of stack traces is not a JavaScript function here.
              "missing \\w*Error.prepareStackTrace",
              // The agent of https is that of http, with no TLS sessions.
              "missing https.(Agent.prototype|globalAgent).\\w*[sS]ession\\w*"));

  @Test
  void windowMatchesTable() {
    assertNoDifferences(
        HostType.BROWSER, "comparator.compareObject('Window.prototype', window, 'window')");
  }

  @Test
  void workerGlobalsMatchTable() {
    String workerSource =
        createSource(
            HostType.BROWSER,
            "comparator.compareGlobalNames('DedicatedWorkerGlobalScope.prototype', self)");
    String source =
        "new Worker(URL.createObjectURL(new Blob([%s])))"
            .formatted(JSON.getNodeFactory().textNode(workerSource));
    assertThat(TestRecorder.formatOutput(TestRecorder.recordInBrowser(source))).isEmpty();
  }

  @Test
  void browserInstancesMatchTable() {
    assertNoDifferences(
        HostType.BROWSER, loadScript("browser-instances.js") + "compareInstances(comparator)");
  }

  @Test
  void nodeGlobalsMatchTable() {
    assertNoDifferences(HostType.NODE, "comparator.compareObject('globalThis', globalThis)");
  }

  @Test
  void nodeInstancesMatchTable() {
    assertNoDifferences(
        HostType.NODE, loadScript("node-instances.js") + "compareInstances(comparator)");
  }

  @ParameterizedTest
  @MethodSource("listSimulatedModules")
  void nodeModuleMatchesTable(String moduleName) {
    assertNoDifferences(
        HostType.NODE, "comparator.compareObject('%1$s', require('%1$s'))".formatted(moduleName));
  }

  static Stream<String> listSimulatedModules() {
    return ApiTable.of(HostType.NODE).getEntryNames().stream()
        .filter(name -> name.matches("[a-z][a-z_/\\d]*"))
        .filter(
            name ->
                TestRecorder.formatOutput(TestRecorder.recordInNode("require('" + name + "')"))
                    .isEmpty())
        .sorted();
  }

  private static void assertNoDifferences(HostType host, String statements) {
    String source = createSource(host, statements);
    Replay replay =
        host == HostType.NODE
            ? TestRecorder.recordInNode(source)
            : TestRecorder.recordInBrowser(source);
    assertThat(
            TestRecorder.formatOutput(replay)
                .lines()
                .filter(KNOWN_DIFFERENCE.asMatchPredicate().negate()))
        .isEmpty();
  }

  /** Returns a snippet that runs {@code statements} with a {@code comparator} for {@code host}. */
  private static String createSource(HostType host, String statements) {
    String tableLiteral = JSON.getNodeFactory().textNode(formatTable(host)).toString();
    return "(() => { %s const comparator = new TableComparator(JSON.parse(%s)); %s })()"
        .formatted(loadScript("compare-with-table.js"), tableLiteral, statements);
  }

  private static String loadScript(String fileName) {
    return ResourceLoader.loadText(ApiTableConformanceTest.class, fileName);
  }

  /** Returns the table as JSON, with each member as {@code [type, isValue, link]}. */
  private static String formatTable(HostType host) {
    ApiTable table = ApiTable.of(host);
    ObjectNode entries = JSON.createObjectNode();
    for (String name : table.getEntryNames()) {
      ApiTable.Entry entry = requireNonNull(table.findEntry(name));
      ObjectNode members =
          entries.putObject(name).put("parentName", entry.parentName()).putObject("members");
      for (ApiMember member : entry.members().values()) {
        if (!member.name().equals("constructor")) {
          boolean isValue = !member.isFunction() && member.kind() != ApiMember.Kind.CONSTANT;
          members
              .putArray(member.name())
              .add(getTypeName(member))
              .add(isValue ? 1 : 0)
              .add(member.linkedEntryName());
        }
      }
    }
    return entries.toString();
  }

  private static String getTypeName(ApiMember member) {
    if (member.kind() != ApiMember.Kind.CONSTANT) {
      return member.isFunction() ? "function" : member.detail();
    }
    return switch (member.detail().charAt(0)) {
      case '"' -> "string";
      case 't', 'f' -> "boolean";
      case 'n', '{', '[' -> "object";
      default -> "number";
    };
  }
}
