package dev.loopscope.storage;

import dev.loopscope.text.LocalizableText;

/** Packages were not installed. */
public final class PackageInstallException extends Exception {
  private static final long serialVersionUID = 1;

  private final transient LocalizableText reason;

  PackageInstallException(LocalizableText reason) {
    super(reason.toString());
    this.reason = reason;
  }

  public LocalizableText getReason() {
    return reason;
  }
}
