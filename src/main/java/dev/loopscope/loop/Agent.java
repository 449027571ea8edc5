package dev.loopscope.loop;

import dev.loopscope.text.CoreText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;

/**
 * One JavaScript thread. It owns the clock and the queues, and the components that a host's event
 * loop drives: the host creates {@link Job}s, runs them with the {@link JobRunner}, and records
 * steps with the {@link StepRecorder}.
 */
public final class Agent {
  private static final Card UNTRACED_CARD =
      new Card(
          0,
          Card.Kind.HIDDEN,
          LocalizableText.EMPTY,
          LocalizableText.EMPTY,
          SourceSpan.NONE,
          SourceSpan.NONE,
          0);

  final AgentScheduler scheduler;

  /** Released by the scheduler when this agent's Java thread may run. */
  final Semaphore runPermit = new Semaphore(0);

  final BudgetEnforcer budgetEnforcer;
  final RepetitionLimiter repetitionLimiter;
  final List<JobQueue> queues = new ArrayList<>();
  TerminationAnalysis terminationAnalysis = TerminationAnalysis.NONE;

  private final int id;
  private final VirtualClock clock;
  private final JobQueue microtaskQueue = createQueue(CardLocation.MICROTASK);
  private final JobRunner jobRunner = new JobRunner(this);
  private final StepRecorder stepRecorder = new StepRecorder(this);
  private final ConsoleOutput console = new ConsoleOutput(this);
  private final AsyncContext asyncContext = new AsyncContext();
  private final AgentLifecycle lifecycle = new AgentLifecycle(this);
  private CallStack callStack = CallStack.NONE;
  private Runnable onAbort = () -> {};
  private SourceSpan directiveSpan = SourceSpan.NONE;
  private long nextSortKey;

  Agent(AgentScheduler scheduler, int id, long startNanos) {
    this.scheduler = scheduler;
    this.id = id;
    clock = new VirtualClock(this, startNanos);
    budgetEnforcer = new BudgetEnforcer(this);
    repetitionLimiter = new RepetitionLimiter(this);
  }

  /** Returns 0 for the main thread, and consecutive numbers for workers in start order. */
  public int getId() {
    return id;
  }

  public VirtualClock getClock() {
    return clock;
  }

  public TraceBuffer getTraceBuffer() {
    return scheduler.traceBuffer;
  }

  public JobQueue getMicrotaskQueue() {
    return microtaskQueue;
  }

  public JobRunner getJobRunner() {
    return jobRunner;
  }

  public StepRecorder getStepRecorder() {
    return stepRecorder;
  }

  public ConsoleOutput getConsole() {
    return console;
  }

  public AsyncContext getAsyncContext() {
    return asyncContext;
  }

  public AgentLifecycle getLifecycle() {
    return lifecycle;
  }

  CallStack getCallStack() {
    return callStack;
  }

  public void setCallStack(CallStack callStack) {
    this.callStack = callStack;
  }

  public void setTerminationAnalysis(TerminationAnalysis terminationAnalysis) {
    this.terminationAnalysis = terminationAnalysis;
  }

  /** Returns the span of the expression or statement that is executing. */
  public SourceSpan getCurrentSpan() {
    return callStack.getCurrentSpan();
  }

  /** Creates a queue whose cards are displayed in {@code location}, which queues may share. */
  public JobQueue createQueue(CardLocation location) {
    var queue = new JobQueue(location);
    queues.add(queue);
    return queue;
  }

  /** Returns a sort key greater than every key that was allocated before. */
  public long allocateSortKey() {
    return nextSortKey++;
  }

  /** Creates a job that is registered at the current span and has no location yet. */
  public Job createJob(
      Card.Kind kind,
      LocalizableText label,
      LocalizableText origin,
      SourceSpan callbackSpan,
      Runnable action) {
    int cardId = getTraceBuffer().allocateCardId();
    SourceSpan callSite = directiveSpan.exists() ? directiveSpan : getCurrentSpan();
    return new Job(this, new Card(cardId, kind, label, origin, callbackSpan, callSite, 0), action);
  }

  /** Creates the job of {@code card}, whose id must be newly allocated. */
  public Job createJob(Card card, Runnable action) {
    return new Job(this, card, action);
  }

  /** Creates the job of a simulated request, whose card has {@code fetchDirective}. */
  public Job createRequestJob(
      LocalizableText label, LocalizableText origin, String fetchDirective, Runnable action) {
    int cardId = getTraceBuffer().allocateCardId();
    return new Job(
        this,
        new Card(
            cardId,
            Card.Kind.NETWORK,
            label,
            origin,
            SourceSpan.NONE,
            getCurrentSpan(),
            0,
            fetchDirective),
        action);
  }

  /**
   * Runs {@code action} on behalf of the directive at {@code span}, the call site of the jobs that
   * it creates.
   */
  public void runForDirective(SourceSpan span, Runnable action) {
    SourceSpan savedSpan = directiveSpan;
    directiveSpan = span;
    action.run();
    directiveSpan = savedSpan;
  }

  /** Creates a job that is queued like any other, but has no card and records no step. */
  public Job createUntracedJob(Runnable action) {
    return new Job(this, UNTRACED_CARD, action);
  }

  /**
   * Advances the clock to {@code deadlineNanos} or the next clock event, whichever is earlier, and
   * fires the events that are due. Returns false if no agent can ever wake this one.
   */
  public boolean idleUntil(long deadlineNanos) {
    long startNanos = clock.getNanos();
    boolean wasWoken = clock.sleepUntil(deadlineNanos);
    if (clock.getNanos() > startNanos) {
      clock.resetReadCount();
      stepRecorder.addChange(
          new StepChange.TimelineMarked(StepChange.MarkType.IDLE, startNanos, clock.getNanos()));
    }
    clock.runChecks();
    return wasWoken;
  }

  /**
   * Returns whether all other agents are asleep and every pending clock event is a repeating one.
   */
  public boolean hasOnlyRepeatingWork() {
    return scheduler.liveAgents.stream()
        .allMatch(
            agent ->
                agent.clock.eventQueue.hasOnlyRepeatingEvents()
                    && (agent == this || agent.isAsleep()));
  }

  private boolean isAsleep() {
    return !jobRunner.isBusy() && clock.getWakeNanos() > clock.getNanos();
  }

  /** Sets the handler that adds the host's changes to the last step of an aborted run. */
  public void setOnAbort(Runnable onAbort) {
    this.onAbort = onAbort;
  }

  /**
   * Records the message of {@code result} as the last step. The caller throws the returned
   * exception.
   */
  public RunAbortedException abortRun(RunResult result) {
    budgetEnforcer.disableLimits();
    onAbort.run();
    if (result.message() != null) {
      stepRecorder.recordStep(result.message());
    }
    scheduler.finishRun(result);
    return new RunAbortedException(result);
  }

  /** Aborts the run because the snippet used {@code apiName}, a real API that is not simulated. */
  public RunAbortedException abortAsUnsupported(String apiName) {
    return abortRun(
        RunResult.of(
            RunResult.Outcome.UNSUPPORTED,
            CoreText.UNSUPPORTED.withArguments(apiName),
            getCurrentSpan()));
  }

  /** Aborts the run because the executing code cannot terminate. */
  public RunAbortedException abortAsEndless() {
    return budgetEnforcer.abortRun(
        budgetEnforcer.describeLimit(BudgetEnforcer.Limit.ENDLESS), false);
  }

  /**
   * Charges {@code operationCount} to the budget for compiled code, and throws if that is exhausted
   * or the run was cancelled.
   */
  public void chargeCompiledOperations(long operationCount) {
    budgetEnforcer.chargeCompiledOperations(operationCount);
  }
}
