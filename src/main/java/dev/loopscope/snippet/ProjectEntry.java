package dev.loopscope.snippet;

import java.util.List;

/**
 * A copy of a file, or the listing of a directory.
 *
 * @param content the bytes of a file, which must not be modified
 * @param childNames the sorted names in a directory. That of a subdirectory ends with a slash
 * @param size the length of a file in bytes, even if it is {@code TOO_LARGE}
 * @param hasDeniedChildren whether {@code childNames} omits a {@code DENIED} entry
 */
@SuppressWarnings("ArrayRecordComponent")
public record ProjectEntry(
    Kind kind, byte[] content, List<String> childNames, long size, boolean hasDeniedChildren) {
  public static final ProjectEntry MISSING = of(Kind.MISSING);

  /** The result of reading a path. */
  public enum Kind {
    FILE,
    DIRECTORY,
    MISSING,
    /** A dot-file, or a path or link that leads out of the project. It may or may not exist. */
    DENIED,
    /**
     * A file above {@code MAX_PROJECT_FILE_MB}, or past {@code MAX_PROJECT_TOTAL_MB} in one run.
     */
    TOO_LARGE
  }

  public static ProjectEntry of(Kind kind) {
    return new ProjectEntry(kind, new byte[0], List.of(), 0, false);
  }

  public static ProjectEntry ofFile(byte[] content) {
    return new ProjectEntry(Kind.FILE, content, List.of(), content.length, false);
  }

  public static ProjectEntry ofOversizedFile(long size) {
    return new ProjectEntry(Kind.TOO_LARGE, new byte[0], List.of(), size, false);
  }

  public static ProjectEntry ofDirectory(List<String> childNames, boolean hasDeniedChildren) {
    return new ProjectEntry(Kind.DIRECTORY, new byte[0], childNames, 0, hasDeniedChildren);
  }
}
