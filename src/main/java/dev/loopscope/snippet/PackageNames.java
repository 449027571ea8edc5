package dev.loopscope.snippet;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names of npm packages, as they occur in specifiers, paths and requests to install. */
public final class PackageNames {
  private static final String NODE_MODULES = "node_modules/";
  private static final int MAX_NAME_LENGTH = 214;

  /** npm takes a name with one of these extensions for a local archive. */
  private static final Pattern ARCHIVE_NAME = Pattern.compile("(?i).*\\.(?:tgz|tar|tar.gz)");

  private static final Pattern INSTALL_SPEC =
      Pattern.compile(
          "((?:@[a-z0-9][\\w.-]*/)?[A-Za-z0-9][\\w.-]*)(?:@[A-Za-z0-9][A-Za-z0-9.+-]*)?");

  private PackageNames() {}

  /** Returns the package of the bare {@code specifier}: {@code @a/b} for {@code @a/b/c.js}. */
  public static String getPackageName(String specifier) {
    int end = specifier.indexOf('/', specifier.startsWith("@") ? specifier.indexOf('/') + 1 : 0);
    return end < 0 ? specifier : specifier.substring(0, end);
  }

  /** Returns the innermost package that contains the file at {@code path}, or null. */
  public static @Nullable String findOwningPackage(String path) {
    int index = path.lastIndexOf(NODE_MODULES);
    return index == 0 || (index > 0 && "/(".indexOf(path.charAt(index - 1)) >= 0)
        ? getPackageName(path.substring(index + NODE_MODULES.length()))
        : null;
  }

  public static boolean isPackageFile(String path) {
    return findOwningPackage(path) != null;
  }

  /**
   * Returns whether {@code spec} is a registry name with an optional {@code @version} or {@code
   * @tag}, and so is not an option, a URL, a path, a Git repository or an alias.
   */
  public static boolean isInstallable(String spec) {
    Matcher matcher = INSTALL_SPEC.matcher(spec);
    return spec.length() <= MAX_NAME_LENGTH
        && matcher.matches()
        && !ARCHIVE_NAME.matcher(spec).matches()
        && !ARCHIVE_NAME.matcher(matcher.group(1)).matches();
  }
}
