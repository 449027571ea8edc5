package dev.loopscope.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Generates pages of inline, blocking, deferred, async, module, written and inserted scripts, and
 * style sheets. Every file comes from a {@code fetch} directive, and at most one states its delay.
 */
final class ScriptLoadingProgramGenerator {
  private static final int STATED_DELAY_MILLIS = 400;
  private static final String PRELUDE =
      """
      <script>
      const imports = [];
      const insert = (properties) => document.head.append(Object.assign(document.createElement('script'), properties));
      const write = (src) => document.write(`<script src="${src}"></` + 'script>');
      document.addEventListener('DOMContentLoaded', () => console.log('DOMContentLoaded'));
      addEventListener('load', async () => {
        console.log('load');
        await Promise.allSettled(imports);
        setTimeout(() => console.log('%s'));
      });
      </script>
      """
          .formatted(ChromiumReferenceHost.END_MARKER);

  private final Random random;
  private final StringBuilder directives = new StringBuilder();
  private final List<String> moduleUrls = new ArrayList<>();
  private int labelCount;
  private boolean hasStatedDelay;

  private ScriptLoadingProgramGenerator(long seed) {
    random = new Random(Long.hashCode(seed * 0x9E3779B97F4A7C15L));
  }

  static ReferenceHost.GeneratedProgram generateProgram(long seed) {
    return new ScriptLoadingProgramGenerator(seed).buildProgram();
  }

  private ReferenceHost.GeneratedProgram buildProgram() {
    var tags = new ArrayList<String>();
    for (int remainingCount = 2 + random.nextInt(3); remainingCount > 0; remainingCount--) {
      tags.add(generateTag());
    }
    tags.add(random.nextInt(tags.size() + 1), "<body>");
    return new ReferenceHost.GeneratedProgram(
        "index.html",
        ChromiumReferenceHost.DOCTYPE
            + "\n"
            + PRELUDE
            + String.join("\n", tags)
            + "\n"
            + directives);
  }

  private String generateTag() {
    return switch (random.nextInt(11)) {
      case 0, 1 -> "<script>%s</script>".formatted(generateCode(true));
      case 2 -> "<script>%s write('%s');</script>".formatted(generateLog(), addClassicFile());
      case 3, 4 -> formatExternalScript("", addFile("js", generateCode(true)));
      case 5 -> formatExternalScript("defer", addFile("js", generateCode(true)));
      case 6 -> formatExternalScript("async", addClassicFile());
      case 7 ->
          "<script type=module>%s%s</script>".formatted(generateImports(2), generateCode(true));
      case 8 -> formatExternalScript("type=module", pickModule(1));
      case 9 -> formatExternalScript("type=module async", pickModule(1));
      default ->
          "<link rel=stylesheet href=\"%s\"%s>"
              .formatted(addFile("css", "p { color: red; }"), generateHandlers());
    };
  }

  private String formatExternalScript(String attributes, String url) {
    return "<script %s src=\"%s\"%s></script>".formatted(attributes, url, generateHandlers());
  }

  private String generateHandlers() {
    return random.nextInt(3) == 0
        ? " onload=\"%s\" onerror=\"%s\"".formatted(generateLog(), generateLog())
        : "";
  }

  private String generateLog() {
    return "console.log(%d);".formatted(++labelCount);
  }

  private String generateCode(boolean canLoadMore) {
    return generateLog()
        + switch (random.nextInt(canLoadMore ? 9 : 5)) {
          case 0 -> " setTimeout(() => { %s });".formatted(generateLog());
          case 1 -> " queueMicrotask(() => { %s });".formatted(generateLog());
          case 5 -> " insert({ src: '%s' });".formatted(addClassicFile());
          case 6 ->
              " insert({ src: '%s', async: false }); insert({ src: '%s', async: false });"
                  .formatted(addClassicFile(), addClassicFile());
          case 7 ->
              " imports.push(import('%s').then(() => { %s }, () => { %s }));"
                  .formatted(pickModule(1), generateLog(), generateLog());
          default -> "";
        };
  }

  private String generateImports(int depth) {
    return depth > 0 && random.nextBoolean()
        ? "import '%s'; ".formatted(pickModule(depth - 1))
        : "";
  }

  /** Returns the URL of a new module, or sometimes of one that the page already loads. */
  private String pickModule(int depth) {
    if (!moduleUrls.isEmpty() && random.nextInt(3) == 0) {
      return moduleUrls.get(random.nextInt(moduleUrls.size()));
    }
    String url = addFile("js", generateImports(depth) + generateCode(false));
    moduleUrls.add(url);
    return url;
  }

  private String addClassicFile() {
    return addFile("js", generateCode(false));
  }

  private String addFile(String extension, String content) {
    String url = "/file" + ++labelCount + "." + extension;
    boolean isDelayed = !hasStatedDelay && random.nextInt(6) == 0;
    hasStatedDelay |= isDelayed;
    directives.append(
        "<!-- loopscope: fetch %s %d%s %s -->\n"
            .formatted(
                url,
                random.nextInt(12) == 0 ? 404 : 200,
                isDelayed ? " after " + STATED_DELAY_MILLIS + "ms" : "",
                content));
    return url;
  }
}
