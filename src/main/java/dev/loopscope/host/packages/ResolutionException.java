package dev.loopscope.host.packages;

import org.jspecify.annotations.Nullable;

/** A specifier does not resolve. The code and the message are those of Node 22. */
public final class ResolutionException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String code;
  private final @Nullable String missingPackage;
  private final @Nullable String path;

  private ResolutionException(
      String code, String message, @Nullable String missingPackage, @Nullable String path) {
    super(message, null, false, false);
    this.code = code;
    this.missingPackage = missingPackage;
    this.path = path;
  }

  static ResolutionException of(String code, String message) {
    return new ResolutionException(code, message, null, null);
  }

  static ResolutionException ofMissingPackage(String code, String message, String packageName) {
    return new ResolutionException(code, message, packageName, null);
  }

  static ResolutionException ofFile(String code, String message, String path) {
    return new ResolutionException(code, message, null, path);
  }

  public String getCode() {
    return code;
  }

  /** Returns the name of the error's constructor. */
  public String getErrorType() {
    return code.equals("ERR_PACKAGE_IMPORT_NOT_DEFINED") ? "TypeError" : "Error";
  }

  /** Returns the package that is not installed, if that is the cause. */
  public @Nullable String getMissingPackage() {
    return missingPackage;
  }

  /** Returns the absolute path of the file that is missing or invalid, if that is the cause. */
  public @Nullable String getPath() {
    return path;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }

  public boolean isNotFound() {
    return code.endsWith("MODULE_NOT_FOUND");
  }
}
