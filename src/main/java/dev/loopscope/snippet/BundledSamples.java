package dev.loopscope.snippet;

import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The snippets in {@code samples/}, which the build packages in the jar. */
public final class BundledSamples {
  private BundledSamples() {}

  /** Returns the source of each sample, keyed by its path relative to the samples directory. */
  public static SortedMap<String, String> readSamples() {
    URL url = BundledSamples.class.getResource("/samples");
    if (url == null) {
      return new TreeMap<>();
    }
    try {
      if (url.openConnection() instanceof JarURLConnection jarConnection) {
        try (FileSystem jarFileSystem =
            FileSystems.newFileSystem(Path.of(jarConnection.getJarFileURL().toURI()))) {
          return readDirectory(jarFileSystem.getPath("samples"));
        }
      }
      return readDirectory(Path.of(url.toURI()).toRealPath());
    } catch (IOException | URISyntaxException e) {
      throw new IllegalStateException("cannot read the samples directory " + url, e);
    }
  }

  private static SortedMap<String, String> readDirectory(Path directory) throws IOException {
    var sourcesByPath = new TreeMap<String, String>();
    try (Stream<Path> paths = Files.walk(directory)) {
      for (Path file :
          paths.filter(path -> SnippetReader.hasSnippetExtension(path.toString())).toList()) {
        sourcesByPath.put(
            directory.relativize(file).toString().replace('\\', '/'), Files.readString(file));
      }
    }
    return sourcesByPath;
  }
}
