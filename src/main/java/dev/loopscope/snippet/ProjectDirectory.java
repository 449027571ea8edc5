package dev.loopscope.snippet;

import dev.loopscope.trace.ResourceLimits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a project from the real disk, for one run, in the main process. It allows the project's
 * directory and below, without dot-files and without links that lead out, and installed packages.
 */
public final class ProjectDirectory implements ProjectFiles {
  private static final String NODE_MODULES = "node_modules";

  /** The one dot-directory that is allowed: pnpm links every package into it. */
  private static final String PNPM_STORE = ".pnpm";

  private final @Nullable Path root;
  private final List<Path> packageRoots = new ArrayList<>();
  private long remainingBytes = (long) ResourceLimits.MAX_PROJECT_TOTAL_MB << 20;

  /**
   * Creates a reader for {@code root}, which is null for a paste. Packages come from the {@code
   * node_modules} of {@code root} or an ancestor, as in Node, and last from that of {@code
   * installDirectory}.
   */
  public ProjectDirectory(@Nullable Path root, Path installDirectory) {
    this.root = root;
    for (Path directory = root; directory != null; directory = directory.getParent()) {
      packageRoots.add(directory.resolve(NODE_MODULES));
    }
    packageRoots.add(installDirectory.resolve(NODE_MODULES));
  }

  @Override
  public ProjectEntry readEntry(String path) {
    List<String> segments = path.isEmpty() ? List.of() : List.of(path.split("/", -1));
    if (segments.stream()
        .anyMatch(
            segment ->
                segment.isEmpty()
                    || segment.startsWith(".")
                    || segment.contains("\\")
                    || segment.contains(":"))) {
      return ProjectEntry.of(ProjectEntry.Kind.DENIED);
    }
    try {
      if (segments.size() > 1 && segments.getFirst().equals(NODE_MODULES)) {
        return readPackageEntry(segments.subList(1, segments.size()));
      }
      return root == null
          ? ProjectEntry.MISSING
          : readWithin(root.toRealPath(), root.resolve(path));
    } catch (AccessDeniedException e) {
      return ProjectEntry.of(ProjectEntry.Kind.DENIED);
    } catch (IOException | UncheckedIOException | InvalidPathException e) {
      return ProjectEntry.MISSING;
    }
  }

  private ProjectEntry readPackageEntry(List<String> segments) throws IOException {
    int nameLength = Math.min(segments.size(), segments.getFirst().startsWith("@") ? 2 : 1);
    String packageName = String.join("/", segments.subList(0, nameLength));
    for (Path packageRoot : packageRoots) {
      for (Path directory :
          List.of(packageRoot, packageRoot.resolve(PNPM_STORE).resolve(NODE_MODULES))) {
        if (Files.isDirectory(directory.resolve(packageName))) {
          // The last segment is not resolved, so a node_modules that is itself a link allows
          // nothing.
          Path boundary = packageRoot.resolveSibling("").toRealPath().resolve(NODE_MODULES);
          return readWithin(boundary, directory.resolve(String.join("/", segments)));
        }
      }
    }
    return ProjectEntry.MISSING;
  }

  private ProjectEntry readWithin(Path boundary, Path path) throws IOException {
    Path realPath = path.toRealPath();
    if (!isAllowed(boundary, realPath)) {
      return ProjectEntry.of(ProjectEntry.Kind.DENIED);
    }
    if (Files.isDirectory(realPath)) {
      return listChildren(boundary, realPath);
    }
    if (!Files.isRegularFile(realPath)) {
      return ProjectEntry.of(ProjectEntry.Kind.DENIED);
    }
    long size = Files.size(realPath);
    if (size > Math.min(remainingBytes, (long) ResourceLimits.MAX_PROJECT_FILE_MB << 20)) {
      return ProjectEntry.ofOversizedFile(size);
    }
    remainingBytes -= size;
    return ProjectEntry.ofFile(Files.readAllBytes(realPath));
  }

  private static boolean isAllowed(Path boundary, Path realPath) {
    if (!realPath.startsWith(boundary)) {
      return false;
    }
    Path relativePath = boundary.relativize(realPath);
    int firstIndex = boundary.endsWith(NODE_MODULES) && relativePath.startsWith(PNPM_STORE) ? 1 : 0;
    return IntStream.range(firstIndex, relativePath.getNameCount())
        .noneMatch(index -> relativePath.getName(index).toString().startsWith("."));
  }

  private static ProjectEntry listChildren(Path boundary, Path directory) throws IOException {
    var names = new ArrayList<String>();
    boolean hasDeniedChildren = false;
    try (var children = Files.newDirectoryStream(directory)) {
      for (Path child : children) {
        if (child.getFileName().toString().startsWith(".")
            || (Files.isSymbolicLink(child)
                && !(Files.exists(child) && isAllowed(boundary, child.toRealPath())))) {
          hasDeniedChildren = true;
        } else {
          names.add(child.getFileName() + (Files.isDirectory(child) ? "/" : ""));
        }
      }
    }
    names.sort(Comparator.naturalOrder());
    return ProjectEntry.ofDirectory(names, hasDeniedChildren);
  }
}
