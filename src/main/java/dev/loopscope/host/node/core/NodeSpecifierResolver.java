package dev.loopscope.host.node.core;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.ScriptSource;
import dev.loopscope.engine.SourceCache;
import dev.loopscope.host.common.ConsoleApi;
import dev.loopscope.host.packages.PackageReporter;
import dev.loopscope.host.packages.PackageResolver;
import dev.loopscope.host.packages.PackageResolver.RequestKind;
import dev.loopscope.host.packages.ResolutionException;
import dev.loopscope.snippet.Directive;
import dev.loopscope.snippet.PackageNames;
import dev.loopscope.snippet.ProjectEntry;
import dev.loopscope.text.FileText;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.ResourceLimits;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.SourceSpan;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies {@link PackageResolver} to a thread's files, with Node's errors and their notices. */
final class NodeSpecifierResolver {
  private static final SourceCache<ExportNameScanner.CommonJsExports> SCANNED_EXPORTS =
      new SourceCache<>(ResourceLimits.MAX_CACHED_PACKAGE_CHARS);

  /** The built-in modules that have no bare name, Node's private ones, and {@code data:} URLs. */
  private static final Pattern UNSUPPORTED_SPECIFIER =
      Pattern.compile(
          "(?s)node:(?:test|test/reporters|sqlite|sea)|(?:node:)?_(?:http|stream|tls)_\\w+|data:.*");

  private final NodeEnvironment env;
  private final PackageResolver resolver;

  private NodeSpecifierResolver(NodeEnvironment env) {
    this.env = env;
    resolver =
        new PackageResolver(
            HostType.NODE,
            ProcessSharedState.CWD,
            path ->
                Optional.ofNullable(env.getSharedState().findScriptSource(path))
                    .map(ScriptSource::text)
                    .orElse(null),
            path ->
                env.getSharedState().getFiles().readEntry(path).kind()
                    == ProjectEntry.Kind.DIRECTORY);
  }

  static NodeSpecifierResolver of(NodeEnvironment env) {
    return env.getOrCreateService(NodeSpecifierResolver.class, NodeSpecifierResolver::new);
  }

  /**
   * Returns the built-in module that {@code specifier} names, directly or through {@code imports},
   * or null.
   */
  @Nullable String findBuiltInName(String specifier, String parentPath, RequestKind kind) {
    String target;
    try {
      target = resolver.mapSubpathImport(specifier, parentPath, kind);
    } catch (ResolutionException e) {
      throw createError(e, parentPath, kind).toException();
    }
    String name = BuiltInModuleNames.findModuleName(target);
    if (name == null && UNSUPPORTED_SPECIFIER.matcher(target).matches()) {
      throw env.getAgent().abortAsUnsupported(ConsoleApi.createExcerpt(target));
    }
    if (name == null && target.startsWith("node:")) {
      throw env.getErrorFactory()
          .createException(
              "Error", "ERR_UNKNOWN_BUILTIN_MODULE", "No such built-in module: " + target);
    }
    if (kind == RequestKind.IMPORT && target.matches("(?s)https?:.*")) {
      throw env.getErrorFactory()
          .createException(
              "Error",
              "ERR_UNSUPPORTED_ESM_URL_SCHEME",
              "Only URLs with a scheme in: file and data are supported by the default ESM loader. Received protocol '"
                  + target.substring(0, target.indexOf(':') + 1)
                  + "'");
    }
    return name;
  }

  /** Returns the path of the file that {@code specifier} names, or throws Node's error. */
  String resolvePath(String specifier, String parentPath, RequestKind kind) {
    try {
      return resolver.resolveSpecifier(specifier, parentPath, kind);
    } catch (ResolutionException e) {
      throw createError(e, parentPath, kind).toException();
    }
  }

  /** Like {@link #resolvePath}, for a file that is about to be loaded. */
  ScriptSource resolveSource(String specifier, String parentPath, RequestKind kind) {
    String path = resolvePath(specifier, parentPath, kind);
    if (path.endsWith(".node")) {
      throw env.getAgent().abortAsUnsupported(ProcessSharedState.getBaseName(path));
    }
    PackageReporter.of(env.getRealm()).recordLoad(path, parentPath);
    return requireNonNull(env.getSharedState().findScriptSource(path));
  }

  /** Returns the {@code type} of the package that contains {@code path}, or an empty string. */
  String getPackageType(String path) {
    try {
      return resolver.getPackageType(path);
    } catch (ResolutionException e) {
      String file = env.getSharedState().getFiles().toProjectPath(requireNonNull(e.getPath()));
      throw env.getAgent()
          .abortRun(
              RunResult.of(
                  RunResult.Outcome.SYNTAX_ERROR,
                  FileText.INVALID_PACKAGE_JSON.withArguments(file),
                  SourceSpan.NONE));
    }
  }

  /** Returns the names that {@code import} can bind from the CommonJS {@code source}. */
  Set<String> findExportNames(ScriptSource source) {
    var names = new LinkedHashSet<String>();
    collectExportNames(source, names, new HashSet<>());
    return names;
  }

  private void collectExportNames(
      ScriptSource source, Set<String> names, Set<String> visitedPaths) {
    if (source.name().endsWith(".json") || !visitedPaths.add(source.name())) {
      return;
    }
    ExportNameScanner.CommonJsExports exports =
        SCANNED_EXPORTS.getOrCompute(
            source.name(), source.text(), () -> ExportNameScanner.scanCommonJs(source.text()));
    names.addAll(exports.names());
    for (String specifier : exports.reexportedSpecifiers()) {
      findReexportedSource(specifier, source.name())
          .ifPresent(reexported -> collectExportNames(reexported, names, visitedPaths));
    }
  }

  private Optional<ScriptSource> findReexportedSource(String specifier, String parentPath) {
    try {
      return Optional.ofNullable(
          env.getSharedState()
              .findScriptSource(
                  resolver.resolveSpecifier(specifier, parentPath, RequestKind.REQUIRE)));
    } catch (ResolutionException e) {
      return Optional.empty();
    }
  }

  /** A package may be probing for an optional dependency, so only the user's code gets a notice. */
  private JsValue createError(ResolutionException cause, String parentPath, RequestKind kind) {
    boolean isUserRequest = !PackageNames.isPackageFile(parentPath);
    String path = cause.getPath();
    if (isUserRequest && cause.isNotFound() && path != null && !PackageNames.isPackageFile(path)) {
      suggestModuleFile(path, kind);
    }
    boolean hasRequireStack = kind == RequestKind.REQUIRE && cause.isNotFound();
    JsValue error =
        hasRequireStack
            ? env.getRealm()
                .getErrorHandler()
                .createError("Error", cause.getMessage())
                .set("code", cause.getCode())
                .set("requireStack", List.of(parentPath))
            : env.getErrorFactory()
                .createCodedError(cause.getErrorType(), cause.getCode(), cause.getMessage());
    String packageName = cause.getMissingPackage();
    if (packageName != null) {
      var missingPackage = new MissingPackage(packageName, env.getAgent().getCurrentSpan());
      error.withPeer(missingPackage);
      if (isUserRequest) {
        PackageReporter reporter = PackageReporter.of(env.getRealm());
        reporter.addOtherMissingPackages(
            packageName,
            specifier ->
                BuiltInModuleNames.findModuleName(specifier) == null
                    ? resolver.findMissingPackage(specifier)
                    : Optional.empty());
        reporter.recordNotice(missingPackage.getDescription(), packageName);
      }
    }
    return error;
  }

  private void suggestModuleFile(String requestedPath, RequestKind kind) {
    boolean hasExtension = ProcessSharedState.getBaseName(requestedPath).contains(".");
    String path =
        kind == RequestKind.IMPORT
            ? requestedPath
            : Stream.of("", ".js", ".json", "/index.js")
                .map(requestedPath::concat)
                .filter(file -> env.getSharedState().getFiles().explainDenial(file).isPresent())
                .findFirst()
                .orElse(hasExtension ? requestedPath : requestedPath + ".js");
    String placeholderSource =
        "console.log(%s);"
            .formatted(Directive.quoteArgument(ProcessSharedState.getBaseName(path) + " runs"));
    env.suggestFileDirective(path, path.endsWith(".json") ? "{}" : placeholderSource);
  }
}
