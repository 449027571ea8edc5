package dev.loopscope.host.node.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import org.junit.jupiter.api.Test;

class PackagePatchTest {
  private static final PackagePatch PATCH =
      new PackagePatch(
          """
          === first.js

          # A comment.
            open()
          - read()
          + readAll()

          - close()

          === second.js

          - open()
          """);

  @Test
  void appliesOnlyHunksOfSelectedFile() {
    assertThat(PATCH.applyHunks("first.js", "  open()\n\n  // Reads.\n  read()\nread()\nclose()"))
        .isEqualTo("open()\nreadAll()\nread()");
  }

  @Test
  void returnsFileWithoutHunksUnchanged() {
    assertThat(PATCH.applyHunks("third.js", "  open()\n")).isEqualTo("  open()\n");
  }

  @Test
  void rejectsMissingAndAmbiguousMatches() {
    assertThatIllegalStateException().isThrownBy(() -> PATCH.applyHunks("second.js", "read()"));
    assertThatIllegalStateException()
        .isThrownBy(() -> PATCH.applyHunks("second.js", "open()\nopen()"));
  }
}
