package dev.loopscope.replay;

import dev.loopscope.snippet.SourceBundle;
import java.util.LinkedHashMap;

/** Collects the user's files of a run, for views that show them without the editor's document. */
public final class ReplayFiles {
  private ReplayFiles() {}

  /**
   * Returns the declared files of {@code replay}, and the sources that it loaded from its
   * directory.
   */
  public static SourceBundle collectFiles(Replay replay) {
    SourceBundle files =
        SourceBundle.parseDirectives(replay.getRequest().fileName(), replay.getRequest().source());
    var loadedTexts = new LinkedHashMap<String, String>();
    replay.getLoadedSources().stream()
        .filter(source -> !source.file().contains("node_modules/"))
        .forEachOrdered(
            source -> loadedTexts.put(files.findDeclaredPath(source.file()), source.text()));
    return files.withFiles(loadedTexts);
  }
}
