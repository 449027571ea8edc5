package dev.loopscope.host.browser.dom;

import static java.util.stream.Collectors.joining;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.common.ConsoleApi;
import dev.loopscope.text.PageText;
import java.util.List;
import org.jsoup.nodes.Document;
import org.jspecify.annotations.Nullable;

/** https://html.spec.whatwg.org/#dynamic-markup-insertion */
final class DocumentWriter {
  private final DocumentContext dom;

  /** The parser of a document that a script has opened and not closed. */
  private @Nullable HtmlParser scriptCreatedParser;

  DocumentWriter(DocumentContext dom) {
    this.dom = dom;
  }

  void defineMembers(DomMemberBuilder<Document> document) {
    document
        .addVoidMethod("document.write", (self, call) -> writeMarkup(joinArguments(call)))
        .addVoidMethod("document.writeln", (self, call) -> writeMarkup(joinArguments(call) + "\n"))
        .addMethod(
            "document.open",
            (self, call) -> {
              if (dom.page.findParserWithInsertionPoint() == null) {
                openDocument();
              }
              return self;
            })
        .addVoidMethod("document.close", (self, call) -> closeDocument())
        .addVoidMethod("document.clear", (self, call) -> {});
  }

  private static String joinArguments(HostCall call) {
    return call.getArguments().stream().map(JsValue::asString).collect(joining());
  }

  private void writeMarkup(String html) {
    HtmlParser parser =
        scriptCreatedParser != null ? scriptCreatedParser : dom.page.findParserWithInsertionPoint();
    if (parser == null && dom.scriptRunner.isIgnoringDestructiveWrites()) {
      return;
    }
    HtmlParser targetParser = parser != null ? parser : openDocument();
    targetParser.writeText(html);
    if (scriptCreatedParser != null) {
      targetParser.executeBlockingScript();
    }
    dom.paintRecorder.recordMutation(
        dom.document,
        () ->
            PageText.CHANGE_ADDED.withArguments(
                ConsoleApi.createExcerpt(html.strip()), "document"));
  }

  // https://html.spec.whatwg.org/#document-open-steps
  private HtmlParser openDocument() {
    dom.events.removeAllListeners(dom.realm.getGlobalObject());
    dom.events.removeAllListeners(dom.toJsValue(dom.document));
    dom.mutator.replaceChildren(dom.document, List.of());
    scriptCreatedParser = HtmlParser.createForScript(dom);
    dom.page.replaceParser(scriptCreatedParser);
    return scriptCreatedParser;
  }

  private void closeDocument() {
    HtmlParser parser = scriptCreatedParser;
    scriptCreatedParser = null;
    if (parser != null) {
      parser.closeInput();
    }
  }
}
