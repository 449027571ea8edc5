package dev.loopscope.host.node.fs;

import dev.loopscope.host.node.core.Errno;

/**
 * Thrown when a file system call fails. It references no realm, so a clock event may create one.
 */
final class ErrnoException extends RuntimeException {
  private static final long serialVersionUID = 1;

  final Errno errno;

  ErrnoException(Errno errno) {
    super(errno.name(), null, false, false);
    this.errno = errno;
  }
}
