package dev.loopscope.host.node.core;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.ParsedProgram;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.ScriptSource;
import dev.loopscope.host.binding.NodeErrorFactory;
import dev.loopscope.host.common.SnippetFiles;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.RunAbortedException;
import dev.loopscope.text.CoreText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.NodeText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.LoopPhase;
import dev.loopscope.trace.SourceSpan;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The per-thread state of a Node process. The main thread and each worker have one instance. */
public final class NodeEnvironment {

  /** The specifiers that {@code require} has loaded. Each took real time, but no virtual time. */
  final Set<String> requiredSpecifiers = new HashSet<>();

  private final Realm realm;
  private final ProcessSharedState sharedState;
  private final NodeErrorFactory errorFactory;
  private final BuiltInProvider builtInProvider;
  private final ProcessLifecycle lifecycle;
  private final NextTickQueue tickQueue;
  private final CommonJsLoader commonJsLoader;
  private final LibuvEventLoop loop;
  private final NodeModuleResolver moduleResolver;
  private final BundledPackageLoader packageLoader = new BundledPackageLoader(this);
  private final Map<String, JsValue> builtInModules = new HashMap<>();

  public NodeEnvironment(
      Realm realm,
      ProcessSharedState sharedState,
      BuiltInProvider builtInProvider,
      ThreadExitHandler exitHandler) {
    this.realm = realm;
    this.sharedState = sharedState;
    this.builtInProvider = builtInProvider;
    errorFactory = new NodeErrorFactory(realm);
    lifecycle = new ProcessLifecycle(this, exitHandler);
    tickQueue = new NextTickQueue(realm, lifecycle);
    loop = new LibuvEventLoop(realm.getAgent(), tickQueue);
    commonJsLoader = new CommonJsLoader(this);
    moduleResolver = new NodeModuleResolver(this);
    realm.setModuleHost(moduleResolver);
    builtInProvider.installGlobals(this);
  }

  /**
   * Runs {@code mainSource} and then the event loop. If the thread ends normally, returns the
   * exception created by its {@link ThreadExitHandler}; on {@code process.exit} or a crash, that
   * exception is thrown.
   */
  public RunAbortedException runMainScript(ScriptSource mainSource) {
    ParsedProgram program = commonJsLoader.parseProgram(mainSource);
    Job job =
        getAgent()
            .createJob(
                Card.Kind.SCRIPT,
                CoreText.CARD_SCRIPT.toText(),
                LocalizableText.ofLiteral(ProcessSharedState.getBaseName(mainSource.name())),
                mainSource.getStartSpan(),
                program.isModule()
                    ? () -> moduleResolver.runMain(program)
                    : () -> commonJsLoader.runMain(program));
    loop.enterPhase(LoopPhase.MAIN);
    if (program.isModule()) {
      getAgent().getMicrotaskQueue().add(job);
      getAgent().getStepRecorder().recordStep(NodeText.START_MODULE.toText(), job);
    } else {
      getAgent().getJobRunner().runJob(job.moveTo(CardLocation.APIS), NodeText.START.toText());
    }
    tickQueue.processTicksAndRejections();
    return lifecycle.spinEventLoop();
  }

  public Realm getRealm() {
    return realm;
  }

  public Agent getAgent() {
    return realm.getAgent();
  }

  public ProcessSharedState getSharedState() {
    return sharedState;
  }

  public NodeErrorFactory getErrorFactory() {
    return errorFactory;
  }

  public BuiltInProvider getBuiltInProvider() {
    return builtInProvider;
  }

  public ProcessLifecycle getLifecycle() {
    return lifecycle;
  }

  public CommonJsLoader getCommonJsLoader() {
    return commonJsLoader;
  }

  public LibuvEventLoop getLoop() {
    return loop;
  }

  public BundledPackageLoader getPackageLoader() {
    return packageLoader;
  }

  /**
   * Returns the built-in module {@code name} (without the {@code node:} prefix), creating it on
   * first use.
   */
  public JsValue requireBuiltIn(String name) {
    if (!builtInModules.containsKey(name)) {
      realm.runUntraced(() -> builtInModules.put(name, builtInProvider.createModule(this, name)));
    }
    return requireNonNull(builtInModules.get(name));
  }

  /**
   * Returns this thread's instance of {@code type}, creating it with {@code factory} on first use.
   */
  public <T> T getOrCreateService(Class<T> type, Function<NodeEnvironment, T> factory) {
    return realm.getServices().getOrCreate(type, unused -> factory.apply(this));
  }

  /** Implements {@code process.nextTick}. */
  public void queueNextTick(JsValue callback, @Nullable Object... arguments) {
    queueCallbackTick(callback, () -> callback.call(null, arguments));
  }

  /** Queues a tick that runs {@code action} and has the card of {@code callback}. */
  public void queueCallbackTick(JsValue callback, Runnable action) {
    tickQueue.enqueueTick(
        callback.createJob(Card.Kind.TICK, LocalizableText.ofLiteral("nextTick"), action));
  }

  /**
   * Queues a tick internal to a built-in module, with a {@code label} such as {@code net:
   * emitListening}.
   */
  public void queueInternalTick(String label, Runnable action) {
    tickQueue.enqueueTick(
        getAgent()
            .createJob(
                Card.Kind.MODULE,
                LocalizableText.ofLiteral(label),
                LocalizableText.ofLiteral("nextTick"),
                SourceSpan.NONE,
                action));
  }

  /**
   * Runs {@code action} after {@code microtaskCount} chained microtasks, to match the timing of
   * Node's internal code. These microtasks have no card.
   */
  public void runAfterMicrotasks(int microtaskCount, Runnable action) {
    Runnable nextAction =
        microtaskCount == 1 ? action : () -> runAfterMicrotasks(microtaskCount - 1, action);
    getAgent().getMicrotaskQueue().add(getAgent().createUntracedJob(nextAction));
  }

  /** Queues a tick that has no card and no step. */
  public void queueUntracedTick(Runnable action) {
    tickQueue.enqueueTick(getAgent().createUntracedJob(action));
  }

  /**
   * Records a step reporting that {@code path} is missing, and suggests a directive that creates
   * the file with {@code content}.
   */
  public void suggestFileDirective(String path, String content) {
    SnippetFiles files = sharedState.getFiles();
    files.reportMissingFile(
        getAgent(), path, NodeText.MISSING_FILE.withArguments(files.toProjectPath(path)), content);
  }

  /**
   * Schedules a timer internal to a built-in module, which runs {@code action} after {@code
   * delayMillis}.
   */
  public ScheduledCallback setInternalTimeout(String label, double delayMillis, Runnable action) {
    return new NodeTimer(
        this,
        TimerCallback.ofInternal(getAgent(), label, action),
        realm.toJsValue(delayMillis),
        false);
  }

  /** Implements {@code process.emitWarning}. */
  public void emitWarning(String type, String message) {
    ProcessWarnings.queueWarningEvent(
        this, realm.getErrorHandler().createError("Error", message).set("name", type));
  }
}
