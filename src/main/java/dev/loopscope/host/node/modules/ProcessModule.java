package dev.loopscope.host.node.modules;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.ProxyFactory;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.node.core.BuiltInModuleNames;
import dev.loopscope.host.node.core.LazyEmitterFactory;
import dev.loopscope.host.node.core.LoopHandleRegistry;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.core.ProcessSharedState;
import dev.loopscope.host.node.core.ProcessWarnings;
import dev.loopscope.host.node.stream.StdinStream;
import dev.loopscope.loop.VirtualClock;
import dev.loopscope.text.NodeText;
import dev.loopscope.trace.UnitConversions;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code process} module. MODEL: it describes a fixed Linux machine. */
public final class ProcessModule {
  private static final String NODE_VERSION = "22.23.2";
  private static final String EXEC_PATH = "/usr/bin/node";
  private static final long NANOS_PER_SECOND = 1_000 * UnitConversions.NANOS_PER_MILLISECOND;

  private final NodeEnvironment env;
  private final Realm realm;

  private ProcessModule(NodeEnvironment env) {
    this.env = env;
    realm = env.getRealm();
  }

  public static JsValue createExports(NodeEnvironment env) {
    var processModule = new ProcessModule(env);
    JsValue process =
        env.getOrCreateService(LazyEmitterFactory.class, LazyEmitterFactory::new).createEmitter();
    env.getOrCreateService(LazyEmitterFactory.class, LazyEmitterFactory::new)
        .markEventsUnsupported(process, "process", Set.of("multipleResolves", "worker"));
    processModule.defineInfoMembers(process);
    processModule.defineLifecycleMembers(process);
    processModule.defineTimeMembers(process);
    env.getLifecycle().setProcessObject(process);
    return process;
  }

  private void defineInfoMembers(JsValue process) {
    var versions = new TreeMap<>(Map.of("node", NODE_VERSION, "uv", "1.51.0", "v8", "12.4.254.21"));
    process
        .defineProperty(realm.getIntrinsic("Symbol.toStringTag"), "process")
        .set("title", "node")
        .set("version", "v" + NODE_VERSION)
        .set(
            "versions",
            HostInterface.complete(
                "process.versions", realm.toJsValue(versions).set("modules", "127")))
        .defineLazyProperty(
            "mainModule", () -> realm.toJsValue(env.getCommonJsLoader().getMainModule()))
        .set("arch", "x64")
        .set("platform", "linux")
        .set("release", Map.of("name", "node"))
        .set("env", createEnvProxy())
        .set("argv", List.of(EXEC_PATH, env.getSharedState().getMainPath()))
        .set("argv0", "node")
        .set("execArgv", List.of())
        .set("execPath", EXEC_PATH)
        .set("pid", ProcessSharedState.PID)
        .set("ppid", 1)
        .set("debugPort", 9229)
        .set("domain", realm.getValues().getNull())
        .set("sourceMapsEnabled", false)
        .defineMethod("process.cwd", call -> ProcessSharedState.CWD)
        .defineLazyProperty("memoryUsage", this::createMemoryUsageFunction)
        .defineLazyProperty("stdin", () -> StdinStream.createStream(env))
        .defineMethod("process.getActiveResourcesInfo", call -> getActiveResourcesInfo())
        .set("stdout", StdioStream.createStream(env, "stdout", 1))
        .set("stderr", StdioStream.createStream(env, "stderr", 2));
  }

  private List<String> getActiveResourcesInfo() {
    LoopHandleRegistry handleRegistry = env.getLoop().getHandleRegistry();
    if (handleRegistry.hasIoHandles()) {
      throw env.getAgent().abortAsUnsupported("process.getActiveResourcesInfo with I/O");
    }
    int timerCount =
        handleRegistry.getCount(LoopHandleRegistry.TIMER)
            + handleRegistry.getCount(LoopHandleRegistry.INTERVAL);
    return Stream.concat(
            Collections.nCopies(timerCount, "Timeout").stream(),
            Collections.nCopies(handleRegistry.getCount(LoopHandleRegistry.IMMEDIATE), "Immediate")
                .stream())
        .toList();
  }

  /**
   * Creates {@code process.memoryUsage}. MODEL: it returns the values of an empty program, which
   * the caption of each call states.
   */
  private JsValue createMemoryUsageFunction() {
    Supplier<JsValue> usageSupplier =
        () -> {
          env.getAgent().getStepRecorder().recordStep(NodeText.MEMORY.toText());
          return realm
              .getValues()
              .createObject()
              .set("rss", 42_991_616)
              .set("heapTotal", 5_349_376)
              .set("heapUsed", 3_871_240)
              .set("external", 1_295_830)
              .set("arrayBuffers", 10_511);
        };
    return realm
        .getValues()
        .createFunction("process.memoryUsage", call -> usageSupplier.get())
        .defineMethod("process.memoryUsage.rss", call -> usageSupplier.get().get("rss"));
  }

  /** Creates {@code process.env}, which converts every assigned value to a string. */
  private JsValue createEnvProxy() {
    JsValue envObject = realm.toJsValue(env.getSharedState().getEnvironmentVariables());
    return ProxyFactory.createProxy(
        envObject,
        Map.of(
            "set",
            call -> envObject.set(call.getArgument(1), call.getArgument(2).asString()).isObject()));
  }

  private void defineLifecycleMembers(JsValue process) {
    process
        .defineProperty(
            "_events",
            realm
                .getValues()
                .createObject(realm.getValues().getNull())
                .set("warning", ProcessWarnings.createDefaultListener(env)))
        .defineProperty("_eventsCount", 1)
        .defineProperty("_maxListeners", null)
        .defineVoidMethod(
            "process.nextTick",
            call ->
                env.queueNextTick(
                    env.getErrorFactory().validateFunction(call.getArgument(0), "callback"),
                    call.getArgumentsFrom(1)))
        .defineVoidMethod("process.emitWarning", call -> ProcessWarnings.emitWarning(env, call))
        .defineVoidMethod("process.exit", this::exitProcess)
        .defineAccessor("exitCode", call -> env.getLifecycle().getExitCode(), this::setExitCode)
        .defineMethod("process.getBuiltinModule", this::getBuiltInModule)
        .defineMethod(
            "process.binding", call -> getInternalBinding(call.getArgument(0).asString()));
  }

  private void exitProcess(HostCall call) {
    if (call.getArgumentCount() > 0) {
      setExitCode(call);
    }
    throw env.getLifecycle().exitProcess();
  }

  private void setExitCode(HostCall call) {
    JsValue exitCode = call.getArgument(0);
    boolean isNumericString = exitCode.isString() && exitCode.asString().matches("-?\\d+");
    JsValue numericCode = isNumericString ? realm.toJsValue(exitCode.asNumber()) : exitCode;
    env.getLifecycle()
        .setExitCode(
            exitCode.isNullish()
                ? null
                : (int)
                    env.getErrorFactory()
                        .validateInteger(
                            numericCode, "code", Integer.MIN_VALUE, Integer.MAX_VALUE));
  }

  private @Nullable JsValue getBuiltInModule(HostCall call) {
    String name =
        BuiltInModuleNames.findModuleName(
            env.getErrorFactory().validateString(call.getArgument(0), "id"));
    return name == null ? null : env.requireBuiltIn(name);
  }

  private void defineTimeMembers(JsValue process) {
    VirtualClock clock = env.getAgent().getClock();
    process
        .defineMethod("process.uptime", call -> clock.readNanos() / (double) NANOS_PER_SECOND)
        .defineMethod(
            "process.hrtime", call -> computeHrtime(clock.readNanos(), call.getArgument(0)))
        .get("hrtime")
        .defineMethod(
            "process.hrtime.bigint",
            call -> realm.getIntrinsic("BigInt").call(null, clock.readNanos()));
  }

  private List<Long> computeHrtime(long nowNanos, JsValue previousTime) {
    long elapsedNanos = nowNanos;
    if (previousTime.isArray()) {
      elapsedNanos -=
          previousTime.get(0).asInt32() * NANOS_PER_SECOND + previousTime.get(1).asInt32();
    } else if (!previousTime.isUndefined()) {
      throw env.getErrorFactory()
          .createInvalidTypeError("time", "an instance of Array", previousTime);
    }
    return List.of(
        Math.floorDiv(elapsedNanos, NANOS_PER_SECOND),
        Math.floorMod(elapsedNanos, NANOS_PER_SECOND));
  }

  /**
   * Returns the deprecated bindings that libraries probe. MODEL: {@code buffer} has only its
   * limits.
   */
  private JsValue getInternalBinding(String name) {
    return switch (name) {
      case "util" -> env.requireBuiltIn("util/types");
      case "buffer" -> {
        JsValue buffer = env.requireBuiltIn("buffer");
        yield realm
            .getValues()
            .createObject()
            .set("kMaxLength", buffer.get("kMaxLength"))
            .set("kStringMaxLength", buffer.get("kStringMaxLength"));
      }
      default -> throw env.getAgent().abortAsUnsupported("process.binding('" + name + "')");
    };
  }
}
