package dev.loopscope.host.node.modules;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.ProxyFactory;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.common.ConsoleApi;
import dev.loopscope.host.node.core.LazyEmitterFactory;
import dev.loopscope.host.node.core.NameLists;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.stream.BufferModule;
import dev.loopscope.host.node.stream.EventEmitterAdapter;
import dev.loopscope.host.node.stream.StreamModule;
import dev.loopscope.text.NodeText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * {@code process.stdout} or {@code process.stderr}. MODEL: it is written synchronously, like a
 * file. It becomes a {@code Writable} when a snippet needs more than writing strings, so that
 * printing does not load the {@code stream} module.
 */
final class StdioStream {

  /** The methods of a terminal, and those that would also hold back the console's output. */
  private static final List<String> UNSUPPORTED_METHOD_NAMES =
      NameLists.parseNames(
          """
          clearLine clearScreenDown cork cursorTo destroySoon getColorDepth getWindowSize hasColors
          moveCursor uncork
          """);

  private final NodeEnvironment env;
  private final Realm realm;
  private final JsValue jsObject;
  private @Nullable JsValue writablePrototype;

  /** The callbacks of the last queued tick, which are all the same function, until a tick runs. */
  private List<JsValue> queuedCallbacks = List.of();

  private StdioStream(NodeEnvironment env) {
    this.env = env;
    realm = env.getRealm();
    jsObject =
        env.getOrCreateService(LazyEmitterFactory.class, LazyEmitterFactory::new).createEmitter();
  }

  static JsValue createStream(NodeEnvironment env, String name, int fileDescriptor) {
    var stream = new StdioStream(env);
    String qualifiedName = "process." + name;
    JsValue writeFunction =
        env.getRealm().getValues().createFunction(qualifiedName + ".write", stream::writeChunk);
    ProxyFactory.installFallback(
        stream.jsObject,
        memberName ->
            HostInterface.hasInstanceMember(stream.realm, "stream.Writable", memberName)
                && !HostInterface.hasInstanceMember(stream.realm, "events", memberName),
        memberName -> {
          stream.initializeWritable();
          return stream.jsObject.get(memberName);
        });
    for (String methodName : UNSUPPORTED_METHOD_NAMES) {
      stream.jsObject.defineProperty(
          methodName,
          EventEmitterAdapter.createInternalFunction(
              env.getRealm(),
              call -> {
                throw env.getAgent().abortAsUnsupported(qualifiedName + "." + methodName);
              }));
    }
    return stream
        .jsObject
        .set("fd", fileDescriptor)
        .set("readable", false)
        .set("_isStdio", true)
        // Unsupported because in Node the console would call the replacement function.
        .defineAccessor(
            "write",
            call -> writeFunction,
            call -> {
              throw env.getAgent().abortAsUnsupported(qualifiedName + ".write = …");
            });
  }

  /** Makes the stream a {@code Writable} if it is not one yet, and returns its prototype. */
  private JsValue initializeWritable() {
    if (writablePrototype == null) {
      JsValue writableClass = StreamModule.getStreamClass(env, "Writable");
      writablePrototype = writableClass.get("prototype");
      JsValue writeFunction =
          EventEmitterAdapter.createInternalFunction(
              realm,
              call -> {
                printText(
                    new String(BufferModule.of(env).toBytes(call.getArgument(0), "chunk"), UTF_8));
                call.getArgument(2).call(null);
              });
      // The stream emits its error and close events, and then accepts writes again.
      JsValue destroyFunction =
          EventEmitterAdapter.createInternalFunction(
              realm,
              call -> {
                call.getArgument(1).call(null, call.getArgument(0));
                jsObject.callMethod("_undestroy");
              });
      writableClass.call(
          jsObject.withPrototype(writablePrototype),
          Map.of("write", writeFunction, "destroy", destroyFunction));
      ConsoleApi.interceptOutput(realm, jsObject.get("fd").asInt32(), this::rejectConsoleOutput);
    }
    return writablePrototype;
  }

  /** If the stream has ended, fails the write of {@code text}, whose error the console ignores. */
  private boolean rejectConsoleOutput(String text) {
    if (!jsObject.get("writableEnded").isTruthy()) {
      return false;
    }
    if (jsObject.callMethod("listenerCount", "error").asInt32() == 0) {
      jsObject.callMethod(
          "once", "error", EventEmitterAdapter.createInternalFunction(realm, call -> {}));
    }
    jsObject.callMethod("write", text);
    return true;
  }

  private Object writeChunk(HostCall call) {
    JsValue callback = call.getArgument(call.getArgument(1).isFunction() ? 1 : 2);
    if (writablePrototype != null
        || !call.getArgument(0).isString()
        || call.getArgument(1).isString()) {
      return initializeWritable().get("write").call(jsObject, call.getArgumentsFrom(0));
    }
    printText(call.getArgument(0).asString());
    if (callback.isFunction()) {
      queueWriteCallback(callback);
    }
    return true;
  }

  /**
   * Queues {@code callback}. As in a {@code Writable}, consecutive writes with the same one share a
   * tick.
   */
  private void queueWriteCallback(JsValue callback) {
    if (!queuedCallbacks.isEmpty() && queuedCallbacks.getFirst().equals(callback)) {
      queuedCallbacks.add(callback);
      return;
    }
    var callbacks = new ArrayList<>(List.of(callback));
    queuedCallbacks = callbacks;
    env.queueCallbackTick(
        callback,
        () -> {
          queuedCallbacks = List.of();
          callbacks.forEach(function -> function.call(null, realm.getValues().getNull()));
        });
  }

  private void printText(String text) {
    env.getAgent().getConsole().printEntry("write", text);
    env.getAgent()
        .getStepRecorder()
        .recordStep(NodeText.WRITE.withArguments(ConsoleApi.createExcerpt(text)));
  }
}
