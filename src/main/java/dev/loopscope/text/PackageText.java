package dev.loopscope.text;

/** The keys of {@code packages.properties}: loading and installing npm packages. */
public enum PackageText implements TextKey {
  LOAD,
  MISSING,
  MISSING_SEVERAL,
  MISSING_NEAR_BUILT_IN,
  OTHER_VERSION,
  CANNOT_BUNDLE,
  INSTALL,
  INSTALLING,
  INSTALLED,
  CANCEL,
  INVALID_NAME,
  NO_NPM,
  NO_NETWORK,
  NOT_IN_REGISTRY,
  NPM_FAILED,
  HOW_TO_INSTALL;

  private final String id = "packages." + name();

  @Override
  public String getId() {
    return id;
  }
}
