package dev.loopscope.host.node.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.ParsedProgram;
import dev.loopscope.engine.ScriptSource;
import dev.loopscope.host.binding.ResourceLoader;
import dev.loopscope.host.packages.ModulePaths;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads the CommonJS packages that are bundled as WebJars. Their code is untraced and records no
 * steps.
 */
public final class BundledPackageLoader {
  private static final String WEBJARS_ROOT = "/META-INF/resources/webjars";
  private static final Set<String> PATCHED_PACKAGES = Set.of("events", "readable-stream");
  private static final Map<String, String> SOURCE_CACHE = new ConcurrentHashMap<>();

  private final NodeEnvironment env;
  private final Map<String, JsValue> modulesByPath = new HashMap<>();

  BundledPackageLoader(NodeEnvironment env) {
    this.env = env;
  }

  /**
   * Returns the exports of the file at {@code path}, which is evaluated once per thread.
   *
   * @param moduleName the name displayed for its frames and jobs, such as {@code stream}
   * @param path the path within the WebJars, such as {@code events/3.3.0/events.js}
   * @param dependencyResolver called first for each {@code require}, with the bare specifier or
   *     with a path in the format of {@code path}. If it returns null, the built-in module or the
   *     file is loaded.
   */
  public JsValue loadModule(
      String moduleName, String path, Function<String, @Nullable JsValue> dependencyResolver) {
    return loadModule(moduleName, path, dependencyResolver, Map.of());
  }

  /**
   * Returns the exports of the file at {@code path}, with {@code globalOverrides} shadowing the
   * globals in that file only.
   */
  public JsValue loadModule(
      String moduleName,
      String path,
      Function<String, @Nullable JsValue> dependencyResolver,
      Map<String, JsValue> globalOverrides) {
    JsValue moduleObject = modulesByPath.get(path);
    if (moduleObject == null) {
      moduleObject =
          env.getRealm()
              .getValues()
              .createObject()
              .set("exports", env.getRealm().getValues().createObject());
      modulesByPath.put(path, moduleObject);
      var bindings = new LinkedHashMap<>(globalOverrides);
      bindings.put("module", moduleObject);
      bindings.put("exports", moduleObject.get("exports"));
      bindings.put(
          "require",
          env.getRealm()
              .getValues()
              .createUntracedFunction(
                  call ->
                      requireDependency(
                          moduleName, path, call.getArgument(0).asString(), dependencyResolver)));
      evaluateModule(
          ScriptSource.ofLibrary(
              moduleName + "/" + path,
              SOURCE_CACHE.computeIfAbsent(path, BundledPackageLoader::readPatchedSource)),
          bindings);
    }
    return moduleObject.get("exports");
  }

  private void evaluateModule(ScriptSource source, Map<String, JsValue> bindings) {
    ParsedProgram program =
        env.getRealm().getProgramParser().parseFunctionBody(source, List.copyOf(bindings.keySet()));
    Object[] arguments =
        Stream.concat(Stream.of(bindings.get("exports")), bindings.values().stream()).toArray();
    env.getRealm().runUntraced(() -> program.run(arguments));
  }

  private JsValue requireDependency(
      String moduleName,
      String parentPath,
      String specifier,
      Function<String, @Nullable JsValue> dependencyResolver) {
    if (!specifier.startsWith(".")) {
      return Objects.requireNonNullElseGet(
          dependencyResolver.apply(specifier),
          () -> env.requireBuiltIn(specifier.replaceAll("^node:|/$", "")));
    }
    String resolvedPath =
        ModulePaths.resolvePath(ModulePaths.getParentDirectory(parentPath), specifier).substring(1);
    String path = resolvedPath.endsWith(".js") ? resolvedPath : resolvedPath + ".js";
    return Objects.requireNonNullElseGet(
        dependencyResolver.apply(path), () -> loadModule(moduleName, path, dependencyResolver));
  }

  /** Reads the file at {@code path}, and applies the patch of its package if there is one. */
  private static String readPatchedSource(String path) {
    String[] packageAndPath = path.split("/", 2);
    String source = readSource(path);
    return PATCHED_PACKAGES.contains(packageAndPath[0])
        ? new PackagePatch(
                ResourceLoader.loadText(
                    BundledPackageLoader.class, "patches/" + packageAndPath[0] + ".patch"))
            .applyHunks(packageAndPath[1], source)
        : source;
  }

  private static String readSource(String path) {
    try (InputStream input =
        BundledPackageLoader.class.getResourceAsStream(WEBJARS_ROOT + "/" + path)) {
      return new String(requireNonNull(input, path).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
