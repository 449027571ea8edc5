package dev.loopscope.host.node.core;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;

/** System call errors, with Linux's error numbers and libuv's descriptions. */
public enum Errno {
  EPERM(1, "operation not permitted"),
  ENOENT(2, "no such file or directory"),
  EBADF(9, "bad file descriptor"),
  EACCES(13, "permission denied"),
  EEXIST(17, "file already exists"),
  ENOTDIR(20, "not a directory"),
  EISDIR(21, "illegal operation on a directory"),
  EINVAL(22, "invalid argument"),
  ENOSPC(28, "no space left on device"),
  EPIPE(32, "broken pipe"),
  ENOTEMPTY(39, "directory not empty"),
  EADDRINUSE(98, "address already in use"),
  EADDRNOTAVAIL(99, "address not available"),
  ECONNRESET(104, "connection reset by peer"),
  ECONNREFUSED(111, "connection refused"),
  ECANCELED(125, "operation canceled");

  private final int number;
  private final String description;

  Errno(int number, String description) {
    this.number = number;
    this.description = description;
  }

  public String getDescription() {
    return description;
  }

  /** Creates an error with the properties that Node sets for a failed {@code syscall}. */
  public JsValue createError(Realm realm, String syscall, String message) {
    return addErrorProperties(realm.getErrorHandler().createError("Error", message), syscall);
  }

  public JsValue addErrorProperties(JsValue error, String syscall) {
    return error.set("errno", -number).set("code", name()).set("syscall", syscall);
  }
}
