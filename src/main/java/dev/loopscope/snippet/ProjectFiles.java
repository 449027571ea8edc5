package dev.loopscope.snippet;

/** Read-only access to the files beside a snippet, and to the packages that it can import. */
public interface ProjectFiles {
  ProjectFiles NONE = path -> ProjectEntry.MISSING;

  /**
   * Returns the entry at {@code path}, which is relative to the project's root and separated by
   * slashes. The empty path is the root. Every package appears under {@code node_modules}, wherever
   * it is installed.
   */
  ProjectEntry readEntry(String path);
}
