package dev.loopscope.host.packages;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The npm package behind the URL of a well-known CDN. Nothing is fetched.
 *
 * @param version the version or range in the URL, or empty
 * @param filePath the path after the package, with no leading slash; empty for its default file
 * @param isBundled whether the CDN converts the package to an ES module, as a bundler does
 */
public record CdnUrl(String packageName, String version, String filePath, boolean isBundled) {
  private static final String NPM_PATH =
      "(?<name>(?:@[^/@]+/)?[^/@]+)(?:@(?<version>[^/]+))?(?:/(?<file>.*?))??";

  private static final Pattern BUNDLING_CDN =
      Pattern.compile(
          "(?:esm\\.sh/(?:v\\d+/|stable/)?\\*?|esm\\.run/|cdn\\.skypack\\.dev/)" + NPM_PATH);

  private static final List<Pattern> FILE_CDNS =
      Stream.of(
              "(?:unpkg\\.com|(?:cdn|fastly)\\.jsdelivr\\.net/npm)/" + NPM_PATH + "(?:/\\+esm)?",
              "(?:cdnjs\\.cloudflare\\.com|ajax\\.googleapis\\.com)/ajax/libs/"
                  + "(?<name>[^/]+)/(?<version>[^/]+)/(?<file>.+)",
              "code\\.jquery\\.com/(?<name>jquery(?:-migrate)?)"
                  + "(?:-(?:(?<version>\\d+(?:\\.\\d+)*)|latest))?(?<file>(?:\\.slim)?(?:\\.min)?\\.js)")
          .map(Pattern::compile)
          .toList();

  /** The libraries whose name on cdnjs or Google's CDN differs from that on npm. */
  private static final Map<String, String> NPM_NAMES =
      Map.of(
          "lodash.js", "lodash",
          "underscore.js", "underscore",
          "moment.js", "moment",
          "backbone.js", "backbone",
          "angular.js", "angular",
          "angularjs", "angular",
          "jqueryui", "jquery-ui",
          "twitter-bootstrap", "bootstrap");

  /** The directories in which packages keep the builds that cdnjs serves from its root. */
  private static final List<String> BUILD_DIRECTORIES =
      List.of("", "dist/", "dist/bundles/", "js/browser/", "umd/", "build/", "lib/");

  /** Parses the absolute {@code url}. Returns empty unless it names a package on a known CDN. */
  public static Optional<CdnUrl> parse(String url) {
    if (!url.startsWith("http://") && !url.startsWith("https://")) {
      return Optional.empty();
    }
    String location = url.substring(url.indexOf("//") + 2).replaceFirst("[?#].*", "");
    return Stream.concat(Stream.of(BUNDLING_CDN), FILE_CDNS.stream())
        .map(pattern -> pattern.matcher(location))
        .filter(Matcher::matches)
        .findFirst()
        .map(
            match -> {
              String name = match.group("name");
              String file = Optional.ofNullable(match.group("file")).orElse("");
              return new CdnUrl(
                  location.contains("/ajax/libs/") ? NPM_NAMES.getOrDefault(name, name) : name,
                  Optional.ofNullable(match.group("version")).orElse(""),
                  location.startsWith("code.jquery.com/") ? name + file : file,
                  match.pattern().equals(BUNDLING_CDN)
                      || location.endsWith("/+esm")
                      || url.endsWith("?module"));
            });
  }

  /** Returns whether this is the classic script of Babel that compiles a page's scripts. */
  public boolean isBabelBuild() {
    return !isBundled
        && List.of("@babel/standalone", "babel-standalone", "babel-core").contains(packageName);
  }

  /** Returns the bare specifier with the same meaning. */
  public String getSpecifier() {
    return filePath.isEmpty() ? packageName : packageName + "/" + filePath;
  }

  /** Returns the argument of {@code npm install} for this package, with a plain version if any. */
  public String getInstallSpec() {
    return version.matches("\\d+(?:\\.\\d+){0,2}") ? packageName + "@" + version : packageName;
  }

  /**
   * Returns the paths in the package at which the file may be. A build that is not minified comes
   * first, because it behaves the same and has readable function names.
   */
  List<String> listCandidatePaths() {
    return Stream.of(filePath.replaceFirst("\\.min(?=\\.m?js$)", ""), filePath)
        .distinct()
        .flatMap(file -> BUILD_DIRECTORIES.stream().map(directory -> directory + file))
        .toList();
  }

  /**
   * Returns whether {@code installedVersion} has the major version that the URL asks for, if any.
   */
  public boolean acceptsVersion(String installedVersion) {
    return getInstallSpec().equals(packageName)
        || installedVersion.startsWith(version.replaceFirst("\\..*", "") + ".");
  }
}
