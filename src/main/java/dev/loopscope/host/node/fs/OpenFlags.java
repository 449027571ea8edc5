package dev.loopscope.host.node.fs;

import java.util.Optional;

/**
 * The flags of https://nodejs.org/docs/latest-v22.x/api/fs.html#file-system-flags, as a Linux bit
 * mask.
 */
record OpenFlags(int bits) {
  static final int WRITE_ONLY = 1;
  static final int READ_WRITE = 2;
  static final int CREATE = 64;
  static final int EXCLUSIVE = 128;
  static final int TRUNCATE = 512;
  static final int APPEND = 1024;

  static final OpenFlags WRITE = new OpenFlags(WRITE_ONLY | CREATE | TRUNCATE);

  static Optional<OpenFlags> parse(String flags) {
    if (!flags.matches("(rs?|sr|wx?|xw|a[xs]?|[xs]a)\\+?")) {
      return Optional.empty();
    }
    int accessMode = flags.contains("+") ? READ_WRITE : flags.contains("r") ? 0 : WRITE_ONLY;
    return Optional.of(
        new OpenFlags(
            accessMode
                | (flags.contains("w") ? CREATE | TRUNCATE : 0)
                | (flags.contains("a") ? CREATE | APPEND : 0)
                | (flags.contains("x") ? EXCLUSIVE : 0)));
  }

  boolean isReadable() {
    return !hasAnyFlag(WRITE_ONLY);
  }

  boolean isWritable() {
    return hasAnyFlag(WRITE_ONLY | READ_WRITE);
  }

  /** Returns the permissions that these flags need, as the sum of {@code R_OK} and {@code W_OK}. */
  int getAccessMode() {
    return (isReadable() ? 4 : 0) | (isWritable() ? 2 : 0);
  }

  boolean hasCreateFlag() {
    return hasAnyFlag(CREATE);
  }

  boolean hasExclusiveFlag() {
    return hasAnyFlag(EXCLUSIVE);
  }

  boolean hasTruncateFlag() {
    return hasAnyFlag(TRUNCATE);
  }

  boolean hasAppendFlag() {
    return hasAnyFlag(APPEND);
  }

  private boolean hasAnyFlag(int mask) {
    return (bits & mask) != 0;
  }
}
