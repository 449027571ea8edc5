package dev.loopscope.engine;

import com.oracle.truffle.js.lang.JavaScriptLanguage;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.loopscope.engine.inspect.EmbedderData;
import dev.loopscope.engine.numeric.NumericOptimizer;
import dev.loopscope.engine.v8.V8Compatibility;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.CallStack;
import dev.loopscope.trace.HostType;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.graalvm.polyglot.Context;
import org.jspecify.annotations.Nullable;

/**
 * The JavaScript realm of one agent: its GraalJS context, its intrinsics, and the conversion of
 * Java values. It is confined to the Java thread that created it.
 */
public final class Realm implements AutoCloseable {
  private static final ThreadLocal<Realm> CURRENT = new ThreadLocal<>();

  /** The intrinsics that are captured before the snippet can replace them. */
  private static final List<String> EAGER_INTRINSICS =
      List.of(
          "Reflect.construct",
          "Promise.prototype.then",
          "Promise.resolve",
          "JSON.parse",
          "JSON.stringify",
          "Array.from");

  final JSRealm graalRealm;
  final FunctionDescriptorCache functionDescriptors = new FunctionDescriptorCache(this);
  final SourceMapper sourceMapper = new SourceMapper(this);
  final ExecutionTracer tracer;
  final PromiseTracker promiseTracker;
  final EsModuleLinker moduleLinker;
  final Map<String, LazyProperty> lazyGlobals = new HashMap<>();
  int pendingModuleCount;

  private final Context context;
  private final Agent agent;
  private final HostType hostType;
  private final ServiceRegistry services = new ServiceRegistry(this);
  private final ErrorHandler errorHandler = new ErrorHandler(this);
  private final ProgramParser programParser = new ProgramParser(this);
  private final ValueFactory values;
  private final Map<String, JsValue> intrinsics = new HashMap<>();

  public Realm(Agent agent, HostType hostType, long seed) {
    this.agent = agent;
    this.hostType = hostType;
    context = ContextFactory.acquireContext();
    context.enter();
    CURRENT.set(this);
    graalRealm = JavaScriptLanguage.getCurrentJSRealm();
    values = new ValueFactory(this);
    graalRealm.setEmbedderData(
        new EmbedderData(values::createGuestFunction, sourceMapper::toOriginalPosition));
    V8Compatibility.adaptRealm(graalRealm, hostType);
    var optimizer =
        new NumericOptimizer(
            graalRealm,
            agent,
            seed + agent.getId(),
            function -> HostFunctionFactory.getDefinition(function) != null);
    tracer = new ExecutionTracer(this, agent, optimizer);
    promiseTracker = new PromiseTracker(this, agent);
    moduleLinker = new EsModuleLinker(this);
    PromiseTracker.installHook(graalRealm.getContext());
    EsModuleLinker.installHooks(graalRealm.getContext());
    GraalInternals.RANDOM.set(graalRealm, new SplittableRandom(seed + agent.getId()));
    EAGER_INTRINSICS.forEach(this::getIntrinsic);
    agent.setCallStack(tracer);
  }

  /** Returns the realm that is entered on the calling Java thread. */
  public static Realm getCurrent() {
    return CURRENT.get();
  }

  public Agent getAgent() {
    return agent;
  }

  public HostType getHostType() {
    return hostType;
  }

  public ValueFactory getValues() {
    return values;
  }

  public ServiceRegistry getServices() {
    return services;
  }

  public ErrorHandler getErrorHandler() {
    return errorHandler;
  }

  public ProgramParser getProgramParser() {
    return programParser;
  }

  public UnhandledRejectionTracker getRejectionTracker() {
    return promiseTracker.rejectionTracker;
  }

  public JsValue getGlobalObject() {
    return wrapGraalValue(graalRealm.getGlobalObject());
  }

  /** Returns the seeded generator for the random values of host APIs. */
  public SplittableRandom getRandom() {
    return graalRealm.getRandom();
  }

  public void setModuleHost(ModuleHost moduleHost) {
    moduleLinker.setModuleHost(moduleHost);
  }

  /** Returns whether a module is suspended at a top-level {@code await}. */
  public boolean hasPendingModule() {
    return pendingModuleCount > 0;
  }

  /** Returns where the user's modules are suspended. */
  public List<PendingAwait> findPendingAwaits() {
    return moduleLinker.findPendingAwaits();
  }

  /**
   * Returns the built-in at the dotted {@code path} from the global object, cached on first use.
   * The snippet's assignments never affect {@link #EAGER_INTRINSICS} or lazy globals.
   */
  public JsValue getIntrinsic(String path) {
    LazyProperty lazyGlobal = lazyGlobals.get(path);
    JsValue intrinsic =
        lazyGlobal != null ? wrapGraalValue(lazyGlobal.getOriginalValue()) : intrinsics.get(path);
    if (intrinsic == null) {
      int dotIndex = path.lastIndexOf('.');
      JsValue owner = dotIndex < 0 ? getGlobalObject() : getIntrinsic(path.substring(0, dotIndex));
      intrinsic = owner.get(getLastSegment(path));
      intrinsics.put(path, intrinsic);
    }
    return intrinsic;
  }

  /** Returns whether a function or script frame is on the stack, as opposed to only a host job. */
  public boolean isInCall() {
    return tracer.isInCall();
  }

  /** Runs {@code action}, such as loading a built-in module, without recording frames or steps. */
  public void runUntraced(Runnable action) {
    tracer.runUntraced(action);
  }

  /**
   * Converts a Java value: null to {@code undefined}, a collection to an array, a map to a plain
   * object, and a string, number or boolean to the primitive. A {@link JsValue} is returned as is.
   */
  public JsValue toJsValue(@Nullable Object value) {
    return value instanceof JsValue jsValue ? jsValue : wrapGraalValue(toGraalValue(value));
  }

  public JsValue wrapGraalValue(Object graalValue) {
    return new JsValue(this, graalValue);
  }

  Object toGraalValue(@Nullable Object value) {
    if (value == null) {
      return Undefined.instance;
    }
    return switch (value) {
      case JsValue jsValue -> jsValue.raw;
      case String text -> Strings.fromJavaString(text);
      case Long number -> JSRuntime.doubleToNarrowestNumber(number.doubleValue());
      case Collection<?> elements ->
          JSArray.createConstant(
              graalRealm.getContext(), graalRealm, toGraalValues(elements.toArray()));
      case Map<?, ?> entries -> {
        JsValue object = values.createObject();
        entries.forEach(object::set);
        yield object.raw;
      }
      default -> value;
    };
  }

  Object[] toGraalValues(@Nullable Object[] javaValues) {
    var graalValues = new Object[javaValues.length];
    Arrays.setAll(graalValues, i -> toGraalValue(javaValues[i]));
    return graalValues;
  }

  Object toPropertyKey(Object key) {
    return JSRuntime.toPropertyKey(toGraalValue(key));
  }

  /** Returns the part of {@code path} after its last dot. */
  static String getLastSegment(String path) {
    return path.substring(path.lastIndexOf('.') + 1);
  }

  @Override
  public void close() {
    agent.setCallStack(CallStack.NONE);
    CURRENT.remove();
    context.leave();
    ContextFactory.releaseContext(context);
  }
}
