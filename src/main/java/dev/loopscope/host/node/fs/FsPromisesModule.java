package dev.loopscope.host.node.fs;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.BinaryDataConverter;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.node.core.ApiOptions;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.pool.ThreadPoolClient;
import dev.loopscope.host.node.stream.EventEmitterAdapter;
import dev.loopscope.host.node.stream.StreamModule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code fs/promises} module and its {@code FileHandle} class. */
public final class FsPromisesModule {
  /** Maps each {@code FileHandle} method name to its file descriptor operation. */
  private static final Map<String, String> OPERATIONS_BY_HANDLE_METHOD =
      new TreeMap<>(
          Map.of(
              "appendFile", "appendFile",
              "datasync", "fdatasync",
              "readFile", "readFile",
              "stat", "fstat",
              "sync", "fsync",
              "truncate", "ftruncate",
              "writeFile", "writeFile"));

  private static final Set<String> DESCRIPTOR_OPERATIONS =
      Set.of("close", "fdatasync", "fstat", "fsync", "ftruncate", "open", "read", "write");

  private final NodeEnvironment env;
  private final Realm realm;
  private final FsContext fsContext;
  private @Nullable JsValue fileHandlePrototype;

  FsPromisesModule(NodeEnvironment env) {
    this.env = env;
    realm = env.getRealm();
    fsContext = FsContext.of(env);
  }

  public static JsValue createExports(NodeEnvironment env) {
    return new FsPromisesModule(env).buildExports();
  }

  private JsValue buildExports() {
    JsValue promises =
        realm.getValues().createObject().set("constants", FsModule.createConstants(realm));
    for (String name : fsContext.operationBuilders.keySet()) {
      if (!DESCRIPTOR_OPERATIONS.contains(name)) {
        promises.defineMethod(
            "fs.promises." + name,
            call ->
                startOperation(name, "fs.promises." + name, call.getArguments(), value -> value));
      }
    }

    promises.defineMethod(
        "fs.promises.open",
        call ->
            startOperation(
                "open", "fs.promises.open", call.getArguments(), this::createFileHandle));
    return HostInterface.complete("fs/promises", promises);
  }

  /**
   * Starts an operation and returns its promise. As in an async function, an invalid argument
   * rejects the promise.
   */
  private JsValue startOperation(
      String operationName,
      String apiName,
      List<JsValue> arguments,
      UnaryOperator<JsValue> resultMapper) {
    if (operationName.matches("writeFile|appendFile")
        && arguments.size() > 1
        && isIterable(arguments.get(1))) {
      return StreamModule.consumeStream(
          env,
          arguments.get(1),
          bytes -> {
            var bufferedArguments = new ArrayList<>(arguments);
            bufferedArguments.set(1, fsContext.bufferModule.wrapBytes(bytes));
            return startOperation(operationName, apiName, bufferedArguments, resultMapper);
          });
    }
    var promise = new AtomicReference<JsValue>();
    realm
        .getErrorHandler()
        .runCatching(
            () -> {
              FsOperation operation =
                  fsContext.createOperation(
                      operationName,
                      apiName,
                      arguments.stream().map(FsPromisesModule::unwrapFileHandle).toList());
              Supplier<JsValue> resultSupplier =
                  () -> resultMapper.apply(getResult(operation, operationName));
              promise.set(
                  operation.failIfAborted()
                      ? resultSupplier.get()
                      : ThreadPoolClient.of(env)
                          .submitForPromise(operation.poolRequest, resultSupplier));
            },
            error -> promise.set(realm.getIntrinsic("Promise").callMethod("reject", error)));
    return requireNonNull(promise.get());
  }

  /**
   * Returns the result of {@code operation}, or throws its error with the frame of the module's
   * async function. MODEL: the stack omits the frames of the functions that await it.
   */
  private JsValue getResult(FsOperation operation, String operationName) {
    List<JsValue> errorAndResult = FsModule.getCallbackArguments(operation);
    JsValue error = errorAndResult.getFirst();
    if (error.isTruthy()) {
      throw error
          .defineProperty(
              "stack",
              error.get("stack").asString()
                  + "\n    at async Object."
                  + operationName
                  + " (node:internal/fs/promises)")
          .toException();
    }
    return realm.toJsValue(errorAndResult.size() > 1 ? errorAndResult.get(1) : null);
  }

  private JsValue createFileHandle(JsValue fd) {
    if (fileHandlePrototype == null) {
      fileHandlePrototype = createFileHandlePrototype();
    }
    JsValue handle = realm.getValues().createObject(fileHandlePrototype);
    env.requireBuiltIn("events").call(handle);
    return handle.set("fd", fd);
  }

  private static JsValue unwrapFileHandle(JsValue argument) {
    return argument.hasProperty("readLines") ? argument.get("fd") : argument;
  }

  private boolean isIterable(JsValue data) {
    return BinaryDataConverter.getByteView(data.getRaw()).isEmpty()
        && Stream.of("Symbol.iterator", "Symbol.asyncIterator")
            .map(realm::getIntrinsic)
            .anyMatch(data::hasProperty);
  }

  private JsValue createFileHandlePrototype() {
    JsValue prototype =
        EventEmitterAdapter.createSubclass("FileHandle", env.requireBuiltIn("events"), call -> {})
            .get("prototype");
    OPERATIONS_BY_HANDLE_METHOD.forEach(
        (methodName, operationName) ->
            prototype.defineMethod(
                "handle." + methodName,
                call ->
                    startOperation(
                        operationName,
                        "handle." + methodName,
                        prependHandleArgument(call),
                        value -> value)));
    prototype
        .defineMethod(
            "handle.read", call -> startReadOrWrite("handle", "read", prependHandleArgument(call)))
        .defineMethod(
            "handle.write",
            call -> startReadOrWrite("handle", "write", prependHandleArgument(call)))
        .defineMethod("handle.close", call -> closeHandle(call.getThis()))
        .defineMethod("handle.createReadStream", call -> createStream("ReadStream", call))
        .defineMethod("handle.createWriteStream", call -> createStream("WriteStream", call))
        .defineMethod(
            "handle.readLines",
            call ->
                env.requireBuiltIn("readline")
                    .callMethod(
                        "createInterface", Map.of("input", createStream("ReadStream", call))));
    HostInterface.complete("FileHandle", prototype.get("constructor"));
    return prototype;
  }

  private static List<JsValue> prependHandleArgument(HostCall call) {
    return Stream.concat(Stream.of(call.getThis()), call.getArguments().stream()).toList();
  }

  /**
   * Starts {@code read} or {@code write}, whose promise resolves to both the byte count and the
   * buffer.
   */
  JsValue startReadOrWrite(String receiverName, String operationName, List<JsValue> rawArguments) {
    boolean isRead = operationName.equals("read");
    String countProperty = isRead ? "bytesRead" : "bytesWritten";
    List<JsValue> arguments =
        isRead ? FsModule.normalizeReadArguments(fsContext, rawArguments) : rawArguments;
    return startOperation(
        operationName,
        receiverName + "." + operationName,
        arguments,
        byteCount ->
            realm
                .getValues()
                .createObject(realm.getValues().getNull())
                .set(countProperty, byteCount)
                .set("buffer", arguments.get(1)));
  }

  private JsValue closeHandle(JsValue handle) {
    JsValue fd = handle.get("fd");
    handle.set("fd", -1);
    if (fd.asInt32() < 0) {
      return realm.getIntrinsic("Promise").callMethod("resolve");
    }
    JsValue promise = startOperation("close", "handle.close", List.of(fd), value -> value);
    new EventEmitterAdapter(handle).emitEvent("close");
    return promise;
  }

  /**
   * Creates a stream on a {@code FileHandle}. The stream closes the descriptor, so the handle is
   * then marked as closed.
   */
  private JsValue createStream(String className, HostCall call) {
    JsValue handle = call.getThis();
    JsValue stream =
        env.requireBuiltIn("fs")
            .get(className)
            .newInstance(
                null, ApiOptions.copyOptions(call.getArgument(0)).set("fd", handle.get("fd")));
    new EventEmitterAdapter(stream).addOnceListener("close", closeCall -> handle.set("fd", -1));
    return stream;
  }
}
