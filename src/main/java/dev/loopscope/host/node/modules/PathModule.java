package dev.loopscope.host.node.modules;

import static java.util.stream.Collectors.joining;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.core.ProcessSharedState;
import dev.loopscope.host.packages.ModulePaths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The POSIX variant of https://nodejs.org/docs/latest-v22.x/api/path.html */
public final class PathModule {
  private final NodeEnvironment env;

  private PathModule(NodeEnvironment env) {
    this.env = env;
  }

  public static JsValue createExports(NodeEnvironment env) {
    return new PathModule(env).buildExports();
  }

  private JsValue buildExports() {
    JsValue module =
        env.getRealm()
            .getValues()
            .createObject()
            .defineMethod(
                "path.resolve",
                call ->
                    getPathArguments(call).reduce(ProcessSharedState.CWD, ModulePaths::resolvePath))
            .defineMethod("path.normalize", call -> normalizePath(getPathArgument(call)))
            .defineMethod("path.isAbsolute", call -> getPathArgument(call).startsWith("/"))
            .defineMethod(
                "path.join",
                call ->
                    normalizePath(
                        getPathArguments(call)
                            .filter(segment -> !segment.isEmpty())
                            .collect(joining("/"))))
            .defineMethod(
                "path.relative",
                call ->
                    getRelativePath(
                        env.getErrorFactory().validateString(call.getArgument(0), "from"),
                        env.getErrorFactory().validateString(call.getArgument(1), "to")))
            .defineMethod("path.toNamespacedPath", call -> call.getArgument(0))
            .defineMethod(
                "path.dirname", call -> getDirectoryName(getPathArgument(call)).orElse("."))
            .defineMethod(
                "path.basename",
                call ->
                    stripSuffix(
                        getBaseName(getPathArgument(call)),
                        ArgumentConverters.toOptionalString(call.getArgument(1), "")))
            .defineMethod("path.extname", call -> getExtension(getPathArgument(call)))
            .defineMethod(
                "path.format",
                call ->
                    formatPath(
                        env.getErrorFactory()
                            .validateType(call.getArgument(0), "pathObject", "object")))
            .defineMethod("path.parse", call -> parsePath(getPathArgument(call)))
            .set("sep", "/")
            .set("delimiter", ":");
    return module.set("posix", module);
  }

  private String getPathArgument(HostCall call) {
    return env.getErrorFactory().validateString(call.getArgument(0), "path");
  }

  private Stream<String> getPathArguments(HostCall call) {
    return call.getArguments().stream()
        .map(argument -> env.getErrorFactory().validateString(argument, "path"));
  }

  private static List<String> splitSegments(String path) {
    return Pattern.compile("/")
        .splitAsStream(path)
        .filter(segment -> !segment.isEmpty() && !segment.equals("."))
        .toList();
  }

  private static String normalizePath(String path) {
    boolean isAbsolute = path.startsWith("/");
    List<String> segments = new ArrayList<>();
    for (String segment : splitSegments(path)) {
      if (segment.equals("..") && !segments.isEmpty() && !segments.getLast().equals("..")) {
        segments.removeLast();
      } else if (!segment.equals("..") || !isAbsolute) {
        segments.add(segment);
      }
    }
    String joinedPath =
        (isAbsolute ? "/" : segments.isEmpty() ? "." : "") + String.join("/", segments);
    return path.endsWith("/") && !joinedPath.endsWith("/") ? joinedPath + "/" : joinedPath;
  }

  private static String getRelativePath(String fromPath, String toPath) {
    List<String> fromSegments =
        splitSegments(ModulePaths.resolvePath(ProcessSharedState.CWD, fromPath));
    List<String> toSegments =
        splitSegments(ModulePaths.resolvePath(ProcessSharedState.CWD, toPath));
    int commonPrefixLength = Arrays.mismatch(fromSegments.toArray(), toSegments.toArray());
    return commonPrefixLength < 0
        ? ""
        : Stream.concat(
                fromSegments.stream().skip(commonPrefixLength).map(segment -> ".."),
                toSegments.stream().skip(commonPrefixLength))
            .collect(joining("/"));
  }

  private static String stripTrailingSlashes(String path) {
    return path.replaceFirst("/+$", "");
  }

  private static Optional<String> getDirectoryName(String path) {
    int slashIndex = stripTrailingSlashes(path).lastIndexOf('/');
    return slashIndex > 0
        ? Optional.of(path.substring(0, slashIndex))
        : path.startsWith("/") ? Optional.of("/") : Optional.empty();
  }

  private static String getBaseName(String path) {
    String trimmedPath = stripTrailingSlashes(path);
    return trimmedPath.substring(trimmedPath.lastIndexOf('/') + 1);
  }

  private static String getExtension(String path) {
    String baseName = getBaseName(path);
    int dotIndex = baseName.lastIndexOf('.');
    return dotIndex <= 0 || baseName.equals("..") ? "" : baseName.substring(dotIndex);
  }

  private static String stripSuffix(String baseName, String suffix) {
    return baseName.endsWith(suffix) && !baseName.equals(suffix)
        ? baseName.substring(0, baseName.length() - suffix.length())
        : baseName;
  }

  private JsValue parsePath(String path) {
    return env.getRealm()
        .getValues()
        .createObject()
        .set("root", path.startsWith("/") ? "/" : "")
        .set("dir", getDirectoryName(path).orElse(""))
        .set("base", getBaseName(path))
        .set("ext", getExtension(path))
        .set("name", stripSuffix(getBaseName(path), getExtension(path)));
  }

  private static String formatPath(JsValue pathObject) {
    Function<String, String> componentReader =
        key -> pathObject.get(key).isTruthy() ? pathObject.get(key).asString() : "";
    String baseName =
        componentReader.apply("base").isEmpty()
            ? componentReader.apply("name")
                + componentReader.apply("ext").replaceFirst("^(?=[^.])", ".")
            : componentReader.apply("base");
    String directory = componentReader.apply("dir");
    return (directory.isEmpty() || directory.equals(componentReader.apply("root"))
            ? componentReader.apply("root")
            : directory + "/")
        + baseName;
  }
}
