package dev.loopscope.host.node.fs;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.BinaryDataConverter;
import dev.loopscope.host.common.SnippetFiles;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.core.ProcessSharedState;
import dev.loopscope.host.node.stream.BufferEncoding;
import dev.loopscope.host.node.stream.BufferModule;
import dev.loopscope.host.packages.ModulePaths;
import dev.loopscope.text.IoText;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.SourceSpan;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * One thread's access to the file system, with validation of the arguments common to {@code fs}
 * functions.
 */
final class FsContext {
  /** Builds the operation of one function from its arguments, excluding the callback. */
  interface OperationBuilder {
    FsOperation build(FsOperation operation, IntFunction<JsValue> arguments);
  }

  final NodeEnvironment env;
  final InMemoryFileSystem fileSystem;
  final BufferModule bufferModule;
  final FsStatsFactory statsFactory;
  final Map<String, OperationBuilder> operationBuilders = new LinkedHashMap<>();

  private FsContext(NodeEnvironment env) {
    this.env = env;
    fileSystem =
        env.getSharedState()
            .getOrCreateService(InMemoryFileSystem.class, () -> createFileSystem(env));
    bufferModule = BufferModule.of(env);
    statsFactory = new FsStatsFactory(env.getRealm());
    new FileContentOperations(this).registerOperations();
    new DirectoryOperations(this).registerOperations();
  }

  static FsContext of(NodeEnvironment env) {
    return env.getOrCreateService(FsContext.class, FsContext::new);
  }

  private static InMemoryFileSystem createFileSystem(NodeEnvironment env) {
    SnippetFiles files = env.getSharedState().getFiles();
    var fileSystem =
        new InMemoryFileSystem(files, () -> Realm.getCurrent().getAgent().getClock().getNanos());
    for (String path : files.getDeclaredLocations()) {
      if (!fileSystem.isFile(path) || path.equals("/tmp")) {
        throw env.getAgent()
            .abortRun(
                RunResult.of(
                    RunResult.Outcome.SYNTAX_ERROR,
                    IoText.FILE_CONFLICT.withArguments(path),
                    SourceSpan.NONE));
      }
    }
    fileSystem.createDirectories("/tmp");
    env.getSharedState().setFileReader(fileSystem::readFile);
    return fileSystem;
  }

  FsOperation createOperation(String operationName, String apiName, List<?> arguments) {
    return requireNonNull(operationBuilders.get(operationName))
        .build(
            new FsOperation(this, apiName),
            i -> env.getRealm().toJsValue(i < arguments.size() ? arguments.get(i) : null));
  }

  /**
   * Returns the unresolved path in {@code argument}, which is a string, a buffer or a {@code file:}
   * URL.
   */
  String getValidatedPath(JsValue argument, String argumentName) {
    if (argument.isObject() && argument.get("protocol").asString().equals("file:")) {
      return env.getRealm()
          .getIntrinsic("decodeURIComponent")
          .call(null, argument.get("pathname"))
          .asString();
    }
    if (!argument.isString() && BinaryDataConverter.getByteView(argument.getRaw()).isEmpty()) {
      throw env.getErrorFactory()
          .createInvalidTypeError(
              argumentName, "of type string or an instance of Buffer or URL", argument);
    }
    return BufferEncoding.UTF8.decodeBytes(bufferModule.toBytes(argument, argumentName));
  }

  static String toAbsolutePath(String rawPath) {
    // The empty path must fail with ENOENT instead of resolving to the working directory.
    return ModulePaths.resolvePath(ProcessSharedState.CWD, rawPath.isEmpty() ? "\0/\0" : rawPath);
  }

  int getValidatedFd(JsValue argument) {
    return (int) env.getErrorFactory().validateInteger(argument, "fd", 0, Integer.MAX_VALUE);
  }

  /**
   * Returns the validated encoding in {@code options}, which is an options object or an encoding
   * name.
   */
  JsValue getValidatedEncoding(JsValue options) {
    JsValue encoding = options.isString() ? options : options.get("encoding");
    if (encoding.isTruthy()
        && !encoding.asString().equals("buffer")
        && BufferEncoding.findByName(encoding.asString()).isEmpty()) {
      throw env.getErrorFactory()
          .createInvalidValueError("encoding", "is invalid encoding", encoding);
    }
    return encoding;
  }

  OpenFlags parseFlags(JsValue argument, String defaultFlags) {
    return argument.isNumber()
        ? new OpenFlags(argument.asInt32())
        : OpenFlags.parse(argument.isNullish() ? defaultFlags : argument.asString())
            .orElseThrow(
                () ->
                    env.getErrorFactory().createInvalidValueError("flags", "is invalid", argument));
  }

  /**
   * Reports {@code rawPath} as missing and suggests adding the file, unless the snippet deleted it.
   */
  void suggestMissingFile(String rawPath) {
    String path = toAbsolutePath(rawPath);
    if (!rawPath.isEmpty() && !fileSystem.hasEverExisted(path)) {
      String sampleContent =
          path.endsWith(".json")
              ? "{\"name\": \"example\"}"
              : "Hello from " + path.replaceFirst(".*/", "");
      env.suggestFileDirective(path, sampleContent);
    }
  }

  /** Returns whether the absolute {@code path} exists, and reports it if it is denied. */
  boolean probePath(String path) {
    boolean exists = fileSystem.pathExists(path);
    if (!exists && env.getSharedState().getFiles().explainDenial(path).isPresent()) {
      suggestMissingFile(path);
    }
    return exists;
  }
}
