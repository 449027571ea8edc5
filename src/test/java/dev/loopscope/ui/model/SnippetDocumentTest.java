package dev.loopscope.ui.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Map;
import javafx.util.Subscription;
import org.junit.jupiter.api.Test;

class SnippetDocumentTest {
  private final SnippetDocument document = new SnippetDocument();

  @Test
  void normalizesLineEndingsWithoutMarkingModified() {
    document.openSnippet("a.js", "a\r\nb\rc\n", null);
    assertThat(document.textProperty().getValue()).isEqualTo("a\nb\nc\n");
    assertThat(document.modifiedProperty().get()).isFalse();
  }

  @Test
  void revertsDraftToOriginalText() {
    document.openSnippet("a.js", "draft", null, "original");
    assertThat(document.modifiedProperty().get()).isTrue();
    document.revertChanges();
    assertThat(document.textProperty().getValue()).isEqualTo("original");
    assertThat(document.modifiedProperty().get()).isFalse();
  }

  @Test
  void resetsNameOnReplacementOnlyWithoutFile() {
    document.openSnippet("a.js", "", Path.of("a.js"));
    document.applyEdit("text", SnippetDocument.ChangeCause.REPLACED);
    assertThat(document.nameProperty().getValue()).isEqualTo("a.js");
    document.openSnippet("a.js", "", null);
    document.applyEdit("text", SnippetDocument.ChangeCause.REPLACED);
    assertThat(document.nameProperty().getValue()).isEqualTo("snippet.js");
  }

  @Test
  void adoptsFileAndOriginalTextOnSave() {
    Path file = Path.of("directory", "b.js");
    document.applyEdit("text", SnippetDocument.ChangeCause.TYPED);
    document.markSaved(file, document.textProperty().getValue(), Map.of());
    assertThat(document.getFile()).isEqualTo(file);
    assertThat(document.nameProperty().getValue()).isEqualTo("b.js");
    assertThat(document.getOriginalText()).isEqualTo("text");
    assertThat(document.modifiedProperty().get()).isFalse();
  }

  @Test
  void notifiesListenerAfterChangeUntilUnsubscribed() {
    var changes = new ArrayList<String>();
    Subscription subscription =
        document.addChangeListener(
            cause -> changes.add(cause + " " + document.textProperty().getValue()));
    document.openSnippet("a.js", "a", null);
    document.applyEdit("ab", SnippetDocument.ChangeCause.TYPED);
    subscription.unsubscribe();
    document.revertChanges();
    assertThat(changes).containsExactly("OPENED a", "TYPED ab");
  }
}
