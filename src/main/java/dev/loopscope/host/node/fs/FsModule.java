package dev.loopscope.host.node.fs;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.BinaryDataConverter;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.core.PromisifyCustom;
import dev.loopscope.host.node.pool.PoolRequest;
import dev.loopscope.host.node.pool.ThreadPoolClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The {@code fs} module: exposes each operation as a callback function and as a {@code Sync}
 * function.
 */
public final class FsModule {
  private static final int DEFAULT_READ_BUFFER_BYTES = 16_384;

  private final NodeEnvironment env;
  private final Realm realm;
  private final FsContext fsContext;

  private FsModule(NodeEnvironment env) {
    this.env = env;
    realm = env.getRealm();
    fsContext = FsContext.of(env);
  }

  public static JsValue createExports(NodeEnvironment env) {
    return new FsModule(env).buildExports();
  }

  private JsValue buildExports() {
    JsValue fs = realm.getValues().createObject();
    for (String operationName : fsContext.operationBuilders.keySet()) {
      fs.defineMethod(
              "fs." + operationName,
              HostFunctionBody.ofVoid(call -> runWithCallback(operationName, call)))
          .defineMethod("fs." + operationName + "Sync", call -> runSync(operationName, call));
    }
    fs.defineMethod("fs.existsSync", call -> pathExists(call.getArgument(0)))
        .defineVoidMethod("fs.exists", this::existsWithCallback)
        .set("constants", createConstants(realm))
        .defineLazyProperty("promises", () -> env.requireBuiltIn("fs/promises"));
    defineCustomPromisify(fs);
    for (String mode : List.of("F_OK", "R_OK", "W_OK", "X_OK")) {
      fs.defineProperty(mode, fs.get("constants").get(mode));
    }
    for (String className : List.of("Stats", "Dirent")) {
      fs.defineLazyProperty(className, () -> fsContext.statsFactory.getOrCreateClass(className));
    }
    for (String className : List.of("ReadStream", "WriteStream")) {
      fs.defineLazyProperty(className, () -> FsStream.createClass(env, className))
          .defineMethod(
              "fs.create" + className,
              call -> fs.get(className).newInstance(call.getArgumentsFrom(0)));
    }
    return HostInterface.complete("fs", fs);
  }

  /**
   * Defines the promisified forms of {@code read}, {@code write} and {@code exists}, whose
   * callbacks do not take {@code (error, value)}.
   */
  private void defineCustomPromisify(JsValue fs) {
    for (String operationName : List.of("read", "write")) {
      PromisifyCustom.setReplacement(
          fs.get(operationName),
          realm
              .getValues()
              .createFunction(
                  "fs." + operationName,
                  call ->
                      new FsPromisesModule(env)
                          .startReadOrWrite("fs", operationName, call.getArguments())));
    }
    PromisifyCustom.setReplacement(
        fs.get("exists"),
        realm
            .getValues()
            .createFunction(
                "fs.exists",
                call ->
                    ThreadPoolClient.of(env)
                        .submitForPromise(
                            createExistsRequest(), () -> pathExists(call.getArgument(0)))));
  }

  private PoolRequest createExistsRequest() {
    return new FsOperation(fsContext, "fs.exists").addSyscall("access", () -> {}).poolRequest;
  }

  static JsValue createConstants(Realm realm) {
    return realm
        .getValues()
        .createObject(realm.getValues().getNull())
        .set("F_OK", 0)
        .set("R_OK", 4)
        .set("W_OK", 2)
        .set("X_OK", 1)
        .set("O_RDONLY", 0)
        .set("O_WRONLY", OpenFlags.WRITE_ONLY)
        .set("O_RDWR", OpenFlags.READ_WRITE)
        .set("O_CREAT", OpenFlags.CREATE)
        .set("O_EXCL", OpenFlags.EXCLUSIVE)
        .set("O_TRUNC", OpenFlags.TRUNCATE)
        .set("O_APPEND", OpenFlags.APPEND);
  }

  /**
   * Returns {@code arguments} with an explicit buffer. {@code read} may omit the buffer or pass it
   * in its options.
   */
  static List<JsValue> normalizeReadArguments(FsContext fsContext, List<JsValue> arguments) {
    JsValue secondArgument =
        fsContext.env.getRealm().toJsValue(arguments.size() > 1 ? arguments.get(1) : null);
    if (arguments.isEmpty()
        || BinaryDataConverter.getByteView(secondArgument.getRaw()).isPresent()) {
      return arguments;
    }
    JsValue buffer =
        secondArgument.hasProperty("buffer")
            ? secondArgument.get("buffer")
            : fsContext.bufferModule.wrapBytes(new byte[DEFAULT_READ_BUFFER_BYTES]);
    return List.of(arguments.getFirst(), buffer, secondArgument);
  }

  private @Nullable Object runSync(String operationName, HostCall call) {
    FsOperation operation =
        fsContext.createOperation(
            operationName, "fs." + operationName + "Sync", call.getArguments());
    ThreadPoolClient.of(env).executeSynchronously(operation.poolRequest);
    return operation.getResultOrThrow();
  }

  private void runWithCallback(String operationName, HostCall call) {
    JsValue callback = call.getTrailingCallback();
    if (operationName.equals("close") && callback.isUndefined()) {
      FsOperation operation =
          fsContext.createOperation(operationName, "fs.close", call.getArguments());
      ThreadPoolClient.of(env)
          .submitRequest(operation.poolRequest, "fs: close", operation::getResultOrThrow);
      return;
    }
    env.getErrorFactory()
        .validateFunction(
            callback.isUndefined() && call.getArgumentCount() > 1
                ? call.getArguments().getLast()
                : callback,
            "cb");
    List<JsValue> rawArguments = call.getArguments().subList(0, call.getArgumentCount() - 1);
    List<JsValue> arguments =
        operationName.equals("read")
            ? normalizeReadArguments(fsContext, rawArguments)
            : rawArguments;
    FsOperation operation =
        fsContext.createOperation(operationName, "fs." + operationName, arguments);
    if (operation.failIfAborted()) {
      callback.call(null, getCallbackArguments(operation).toArray());
      return;
    }
    ThreadPoolClient.of(env)
        .submitRequest(
            operation.poolRequest,
            callback,
            () -> {
              List<JsValue> callbackArguments = getCallbackArguments(operation);
              if (callbackArguments.size() > 1
                  && (operationName.equals("read") || operationName.equals("write"))) {
                callbackArguments.add(arguments.get(1));
              }
              callback.call(null, callbackArguments.toArray());
            });
  }

  /** Returns the arguments of the error-first callback for {@code operation}. */
  static List<JsValue> getCallbackArguments(FsOperation operation) {
    Realm realm = Realm.getCurrent();
    var callbackArguments = new ArrayList<JsValue>(List.of(realm.getValues().getNull()));
    realm
        .getErrorHandler()
        .runCatching(
            () ->
                Optional.ofNullable(operation.getResultOrThrow())
                    .map(realm::toJsValue)
                    .ifPresent(callbackArguments::add),
            error ->
                callbackArguments.set(
                    0, error.hasProperty("syscall") ? stripStackFrames(error) : error));
    return callbackArguments;
  }

  private boolean pathExists(JsValue path) {
    return (path.isString() || path.isObject())
        && fsContext.probePath(FsContext.toAbsolutePath(fsContext.getValidatedPath(path, "path")));
  }

  private void existsWithCallback(HostCall call) {
    JsValue callback = env.getErrorFactory().validateFunction(call.getArgument(1), "cb");
    ThreadPoolClient.of(env)
        .submitRequest(
            createExistsRequest(),
            callback,
            () -> callback.call(null, pathExists(call.getArgument(0))));
  }

  /**
   * Removes the JavaScript frames from the stack of {@code error}, as for an error that originates
   * in libuv.
   */
  private static JsValue stripStackFrames(JsValue error) {
    return error.defineProperty("stack", "Error: " + error.get("message").asString());
  }
}
