package dev.loopscope.host.packages;

import static dev.loopscope.host.packages.ModulePaths.getParentDirectory;
import static dev.loopscope.host.packages.ModulePaths.isPathSpecifier;
import static dev.loopscope.host.packages.ModulePaths.resolvePath;

import com.fasterxml.jackson.databind.JsonNode;
import dev.loopscope.snippet.PackageNames;
import dev.loopscope.snippet.transpile.SourceFileFinder;
import dev.loopscope.trace.HostType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Resolves a specifier to the absolute path of a file. For Node it follows
 * https://nodejs.org/docs/latest-v22.x/api/modules.html#all-together and
 * https://nodejs.org/docs/latest-v22.x/api/esm.html#resolution-algorithm-specification. For the
 * browser it follows the conventions of bundlers. Methods throw {@link ResolutionException}.
 */
public final class PackageResolver {
  /** The result for a module that a {@code browser} field replaces with {@code false}. */
  public static final String EMPTY_MODULE = "/node_modules/(empty)/index.cjs";

  /** The syntax that requests a module. */
  public enum RequestKind {
    IMPORT("import", "ERR_MODULE_NOT_FOUND"),
    REQUIRE("require", "MODULE_NOT_FOUND");

    private final String condition;
    private final String notFoundCode;

    RequestKind(String condition, String notFoundCode) {
      this.condition = condition;
      this.notFoundCode = notFoundCode;
    }
  }

  private record Request(String specifier, String parentPath, RequestKind kind) {}

  private final boolean isBundler;
  private final String rootDirectory;
  private final Function<String, @Nullable String> fileReader;
  private final Predicate<String> isDirectory;
  private final List<String> extensions;
  private final Map<String, Optional<PackageManifest>> manifestsByDirectory = new HashMap<>();

  /**
   * Creates a resolver that searches no higher than {@code rootDirectory}. {@code fileReader}
   * returns the text of the file at an absolute path, or null.
   */
  public PackageResolver(
      HostType hostType,
      String rootDirectory,
      Function<String, @Nullable String> fileReader,
      Predicate<String> isDirectory) {
    this.isDirectory = isDirectory;
    isBundler = hostType == HostType.BROWSER;
    this.rootDirectory = rootDirectory;
    this.fileReader = fileReader;
    extensions = isBundler ? List.of("", ".mjs", ".js", ".json") : List.of("", ".js", ".json");
  }

  /** Returns the file that {@code specifier} names in the module at {@code parentPath}. */
  public String resolveSpecifier(String specifier, String parentPath, RequestKind kind) {
    var request = new Request(specifier, parentPath, kind);
    if (!isBundler) {
      return resolveRequest(request);
    }
    PackageManifest scope = findScope(parentPath);
    if (scope != null && !isPathSpecifier(specifier)) {
      JsonNode replacement = scope.fields().path("browser").path(specifier);
      if (!replacement.isMissingNode()) {
        return resolveReplacement(scope, replacement, kind);
      }
    }
    return applyBrowserField(resolveRequest(request), kind);
  }

  /**
   * Returns the {@code type} in the nearest {@code package.json} above {@code path}, or an empty
   * string.
   */
  public String getPackageType(String path) {
    PackageManifest scope = findScope(path);
    return scope == null ? "" : scope.fields().path("type").asText("");
  }

  /**
   * Returns the file that a CDN serves for {@code url}. MODEL: the installed version of the package
   * stands in for the version in the URL.
   */
  public String resolveCdnUrl(CdnUrl url) {
    String parentPath = resolvePath(rootDirectory, "index.html");
    if (url.isBundled()) {
      return resolveSpecifier(url.getSpecifier(), parentPath, RequestKind.IMPORT);
    }
    var request = new Request(url.getSpecifier(), parentPath, RequestKind.IMPORT);
    String directory = resolvePath(rootDirectory, "node_modules/" + url.packageName());
    PackageManifest manifest = findManifest(directory);
    if (manifest == null) {
      throw createMissingPackageError(request, url.packageName());
    }
    Stream<String> candidates =
        url.filePath().isEmpty()
            ? Stream.concat(
                Stream.of("unpkg", "jsdelivr", "browser", "main")
                    .map(manifest::findString)
                    .filter(Objects::nonNull),
                Stream.of("index.js"))
            : url.listCandidatePaths().stream();
    return candidates
        .map(candidate -> findFile(resolvePath(directory, "./" + candidate)))
        .filter(path -> path != null && path.startsWith(directory + "/"))
        .findFirst()
        .orElseThrow(() -> createMissingFileError(request, directory + "/" + url.filePath()));
  }

  /** Returns the version of the package that contains {@code path}, or an empty string. */
  public String getVersion(String path) {
    return listAncestors(path).stream()
        .map(this::findManifest)
        .filter(Objects::nonNull)
        .map(manifest -> manifest.findString("version"))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse("");
  }

  private String resolveRequest(Request request) {
    String specifier = request.specifier();
    if (isPathSpecifier(specifier)) {
      String path = resolvePath(getParentDirectory(request.parentPath()), specifier);
      boolean namesDirectory = specifier.matches("(?s)(?:.*/)?\\.{0,2}");
      return SourceFileFinder.findSourceFile(
              namesDirectory && !path.endsWith("/") ? path + "/" : path,
              request.parentPath(),
              this::isFile)
          .orElseGet(() -> requireFound(findModule(path, namesDirectory, request), request, path));
    }
    PackageManifest scope = findScope(request.parentPath());
    if (specifier.startsWith("#")) {
      return resolveSubpathImport(scope, request);
    }
    String packageName = PackageNames.getPackageName(specifier);
    String subpath = "." + specifier.substring(packageName.length());
    if (scope != null && scope.hasExports() && packageName.equals(scope.findString("name"))) {
      return resolveExport(scope, subpath, request);
    }
    for (String ancestor : listAncestors(request.parentPath())) {
      // The root has packages even without a directory of its own.
      if (ancestor.endsWith("/node_modules")
          || !(ancestor.equals(rootDirectory) || isDirectory.test(ancestor + "/node_modules"))) {
        continue;
      }
      String directory = resolvePath(ancestor, "node_modules/" + packageName);
      PackageManifest manifest = findManifest(directory);
      if (manifest != null && manifest.hasExports()) {
        return resolveExport(manifest, subpath, request);
      }
      String path = resolvePath(directory, subpath);
      String file =
          subpath.equals(".") && (manifest != null || request.kind() == RequestKind.IMPORT)
              ? findDirectoryEntry(directory, request.kind())
              : findModule(path, false, request);
      if (file != null || manifest != null) {
        return requireFound(file, request, path);
      }
    }
    throw createMissingPackageError(request, packageName);
  }

  private String resolveExport(PackageManifest manifest, String subpath, Request request) {
    String target = manifest.findExport(subpath, getConditions(request.kind()));
    if (target == null) {
      String problem =
          subpath.equals(".")
              ? "No \"exports\" main defined"
              : "Package subpath '%s' is not defined by \"exports\"".formatted(subpath);
      throw ResolutionException.of(
          "ERR_PACKAGE_PATH_NOT_EXPORTED",
          problem
              + " in "
              + manifest.getPath()
              + (request.kind() == RequestKind.IMPORT
                  ? " imported from " + request.parentPath()
                  : ""));
    }
    return resolveTarget(manifest, target, request);
  }

  private String resolveSubpathImport(@Nullable PackageManifest scope, Request request) {
    String target =
        scope == null ? null : scope.findImport(request.specifier(), getConditions(request.kind()));
    if (scope == null || target == null || target.startsWith("#")) {
      if (request.kind() == RequestKind.REQUIRE
          && (scope == null || !scope.fields().has("imports"))) {
        throw ResolutionException.of(
            request.kind().notFoundCode, describeMissingModule(request, request.specifier()));
      }
      throw ResolutionException.of(
          "ERR_PACKAGE_IMPORT_NOT_DEFINED",
          "Package import specifier \"%s\" is not defined%s imported from %s"
              .formatted(
                  request.specifier(),
                  scope == null ? "" : " in package " + scope.getPath(),
                  request.parentPath()));
    }
    return target.startsWith("./")
        ? resolveTarget(scope, target, request)
        : resolveRequest(new Request(target, scope.getPath(), request.kind()));
  }

  private String resolveTarget(PackageManifest manifest, String target, Request request) {
    String path = resolvePath(manifest.directory(), target);
    return requireFound(isFile(path) ? path : null, request, path);
  }

  private Set<String> getConditions(RequestKind kind) {
    return isBundler
        ? Set.of(kind.condition, "browser", "module", "development")
        : Set.of(kind.condition, "node", "node-addons", "module-sync");
  }

  /** Returns the file for {@code path}. Node's {@code import} adds no extension and no index. */
  private @Nullable String findModule(String path, boolean namesDirectory, Request request) {
    if (request.kind() == RequestKind.IMPORT && !isBundler) {
      if (!isFile(path) && isDirectory.test(path)) {
        throw ResolutionException.of(
            "ERR_UNSUPPORTED_DIR_IMPORT",
            "Directory import '%s' is not supported resolving ES modules imported from %s"
                .formatted(path, request.parentPath()));
      }
      return isFile(path) ? path : null;
    }
    String file = namesDirectory ? null : findFile(path);
    return file != null ? file : findDirectoryEntry(path, request.kind());
  }

  private @Nullable String findFile(String path) {
    return extensions.stream().map(path::concat).filter(this::isFile).findFirst().orElse(null);
  }

  private @Nullable String findDirectoryEntry(String directory, RequestKind kind) {
    PackageManifest manifest = findManifest(directory);
    List<String> mainFields =
        !isBundler
            ? List.of("main")
            : kind == RequestKind.IMPORT
                ? List.of("browser", "module", "main")
                : List.of("browser", "main", "module");
    Stream<String> mainPaths =
        manifest == null
            ? Stream.empty()
            : mainFields.stream().map(manifest::findString).filter(Objects::nonNull);
    return Stream.concat(
            mainPaths.flatMap(main -> Stream.of(main, main + "/index")), Stream.of("index"))
        .map(entry -> findFile(resolvePath(directory, entry)))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /**
   * https://github.com/defunctzombie/package-browser-field-spec#replace-specific-files---advanced
   */
  private String applyBrowserField(String path, RequestKind kind) {
    PackageManifest scope = findScope(path);
    if (scope == null) {
      return path;
    }
    for (Map.Entry<String, JsonNode> entry : scope.fields().path("browser").properties()) {
      String replacedPath = resolvePath(scope.directory(), entry.getKey());
      if (path.equals(replacedPath)
          || (entry.getKey().startsWith(".") && path.equals(replacedPath + ".js"))) {
        return resolveReplacement(scope, entry.getValue(), kind);
      }
    }
    return path;
  }

  private String resolveReplacement(PackageManifest scope, JsonNode replacement, RequestKind kind) {
    if (!replacement.isTextual()) {
      return EMPTY_MODULE;
    }
    String file = findFile(resolvePath(scope.directory(), replacement.textValue()));
    return file != null
        ? file
        : resolveRequest(new Request(replacement.textValue(), scope.getPath(), kind));
  }

  /** Returns the nearest {@code package.json} above {@code path} within its package, or null. */
  private @Nullable PackageManifest findScope(String path) {
    return listAncestors(path).stream()
        .takeWhile(directory -> !directory.endsWith("/node_modules"))
        .map(this::findManifest)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** Returns the directories above {@code path}, innermost first, ending with the root. */
  private List<String> listAncestors(String path) {
    var directories = new ArrayList<String>();
    for (String directory = getParentDirectory(path);
        directory.startsWith(rootDirectory) && !directory.equals(rootDirectory);
        directory = getParentDirectory(directory)) {
      directories.add(directory);
    }
    directories.add(rootDirectory);
    return directories;
  }

  private @Nullable PackageManifest findManifest(String directory) {
    return manifestsByDirectory
        .computeIfAbsent(
            directory,
            unused ->
                Optional.ofNullable(fileReader.apply(resolvePath(directory, "package.json")))
                    .map(json -> PackageManifest.parse(directory, json)))
        .orElse(null);
  }

  private boolean isFile(String path) {
    return fileReader.apply(path) != null;
  }

  private static String requireFound(@Nullable String file, Request request, String path) {
    if (file == null) {
      throw createMissingFileError(request, path);
    }
    return file;
  }

  private static ResolutionException createMissingFileError(Request request, String path) {
    return ResolutionException.ofFile(
        request.kind().notFoundCode, describeMissingModule(request, path), path);
  }

  private static ResolutionException createMissingPackageError(Request request, String name) {
    String message =
        request.kind() == RequestKind.IMPORT
            ? "Cannot find package '%s' imported from %s".formatted(name, request.parentPath())
            : describeMissingModule(request, name);
    return ResolutionException.ofMissingPackage(request.kind().notFoundCode, message, name);
  }

  private static String describeMissingModule(Request request, String path) {
    return request.kind() == RequestKind.IMPORT
        ? "Cannot find module '%s' imported from %s".formatted(path, request.parentPath())
        : "Cannot find module '%s'\nRequire stack:\n- %s"
            .formatted(request.specifier(), request.parentPath());
  }

  /** Returns the target that {@code imports} gives {@code specifier}, or else {@code specifier}. */
  public String mapSubpathImport(String specifier, String parentPath, RequestKind kind) {
    PackageManifest scope = specifier.startsWith("#") ? findScope(parentPath) : null;
    return scope == null
        ? specifier
        : Objects.requireNonNullElse(scope.findImport(specifier, getConditions(kind)), specifier);
  }

  /** Returns the package that the bare {@code specifier} names, if the root cannot find it. */
  public Optional<String> findMissingPackage(String specifier) {
    try {
      resolveSpecifier(specifier, resolvePath(rootDirectory, "index.js"), RequestKind.REQUIRE);
      return Optional.empty();
    } catch (ResolutionException e) {
      return Optional.ofNullable(e.getMissingPackage());
    }
  }
}
