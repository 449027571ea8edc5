package dev.loopscope.host.browser.core;

import static java.util.Objects.requireNonNull;

import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.JobQueue;
import dev.loopscope.text.BrowserText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.CardSlot;
import dev.loopscope.trace.StepAnnotation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chromium's task queues, displayed as a single pane in execution order. */
final class PrioritizedTaskQueues {
  /** The size of the range of card display orders reserved for each priority. */
  private static final long PRIORITY_ORDER_STRIDE = 1L << 48;

  /** After this many consecutive delayed tasks, Chromium runs an immediate task. */
  private static final int MAX_CONSECUTIVE_DELAYED_TASKS = 3;

  private final Agent agent;
  private final List<JobQueue> queuesByPriority = new ArrayList<>();
  private final JobQueue delayedQueue;
  private final JobQueue dueQueue;
  private final Map<Job, Long> enqueueOrders = new HashMap<>();
  private int consecutiveDelayedCount;

  /** Whether timers accumulated while a task was running, as Chromium's internal tasks also do. */
  private boolean hasTimerBacklog;

  /** The next task to run. A smaller {@code enqueueOrder} means an older task. */
  record NextTask(Job task, TaskPriority priority, long enqueueOrder) {}

  PrioritizedTaskQueues(Agent agent) {
    this.agent = agent;
    Stream.of(TaskPriority.values())
        .forEach(unused -> queuesByPriority.add(agent.createQueue(CardLocation.TASK)));
    delayedQueue = agent.createQueue(CardLocation.TASK);
    dueQueue = agent.createQueue(CardLocation.TASK);
  }

  void add(Job task, TaskPriority priority) {
    addToQueue(getQueue(priority), task, priority, agent.allocateSortKey());
  }

  void changePriority(Job task, TaskPriority priority) {
    long enqueueOrder = getEnqueueOrder(task);
    remove(task);
    JobQueue queue = getQueue(priority);
    addToQueue(queue, task, priority, enqueueOrder);
    var tasksByEnqueueOrder = new TreeMap<Long, Job>();
    while (!queue.isEmpty()) {
      tasksByEnqueueOrder.put(getEnqueueOrder(queue.peek()), queue.removeFirst());
    }
    tasksByEnqueueOrder.forEach(
        (queuedTaskOrder, queuedTask) -> addToQueue(queue, queuedTask, priority, queuedTaskOrder));
  }

  private void addToQueue(JobQueue queue, Job task, TaskPriority priority, long enqueueOrder) {
    enqueueOrders.put(task, enqueueOrder);
    queue.add(
        task,
        new CardSlot(
            CardLocation.TASK, priority.ordinal() * PRIORITY_ORDER_STRIDE + enqueueOrder, false));
  }

  /**
   * Adds a delayed {@code task} that is due. Chromium assigns its enqueue order only when it next
   * selects a task.
   */
  void addDelayedTask(Job task) {
    if (agent.getJobRunner().isBusy()) {
      long displayOrder =
          TaskPriority.NORMAL.ordinal() * PRIORITY_ORDER_STRIDE
              + PRIORITY_ORDER_STRIDE / 2
              + agent.allocateSortKey();
      dueQueue.add(task, new CardSlot(CardLocation.TASK, displayOrder, true));
    } else {
      enqueueDueTasks();
      hasTimerBacklog = false;
      addToQueue(delayedQueue, task, TaskPriority.NORMAL, agent.allocateSortKey());
    }
  }

  /** Returns whether a delayed task has become due during the running task. */
  boolean hasDueTask() {
    return !dueQueue.isEmpty();
  }

  void enqueueDueTasks() {
    hasTimerBacklog |= !dueQueue.isEmpty();
    while (!dueQueue.isEmpty()) {
      addToQueue(
          delayedQueue, dueQueue.removeFirst(), TaskPriority.NORMAL, agent.allocateSortKey());
    }
  }

  void remove(Job task) {
    enqueueOrders.remove(task);
    dueQueue.remove(task);
    delayedQueue.remove(task);
    queuesByPriority.forEach(queue -> queue.remove(task));
  }

  @Nullable NextTask peek() {
    for (TaskPriority priority : TaskPriority.values()) {
      Job task = getQueue(priority).peek();
      if (priority == TaskPriority.NORMAL
          && getEnqueueOrder(delayedQueue.peek()) < getEnqueueOrder(task)) {
        task = delayedQueue.peek();
      }
      if (task != null) {
        return new NextTask(task, priority, getEnqueueOrder(task));
      }
    }
    return null;
  }

  /**
   * Removes {@code nextTask}, the result of {@link #peek}, or an immediate task that it would
   * starve.
   *
   * @return the removed task and the key of the caption that explains the selection
   */
  Map.Entry<Job, TextKey> takeTask(NextTask nextTask) {
    JobQueue immediateQueue = getQueue(nextTask.priority());
    JobQueue sourceQueue = nextTask.task() == delayedQueue.peek() ? delayedQueue : immediateQueue;
    boolean isStarvingImmediateTask = sourceQueue == delayedQueue && !immediateQueue.isEmpty();
    consecutiveDelayedCount = isStarvingImmediateTask ? consecutiveDelayedCount + 1 : 0;
    TextKey captionKey = getCaptionKey(nextTask);
    if (consecutiveDelayedCount > MAX_CONSECUTIVE_DELAYED_TASKS
        && !(hasTimerBacklog
            && agent.getStepRecorder().recordRace(BrowserText.RACE_STARVED.toText()))) {
      consecutiveDelayedCount = 0;
      sourceQueue = immediateQueue;
      captionKey = BrowserText.TAKE_STARVED;
      requireNonNull(immediateQueue.peek())
          .annotateDequeue(new StepAnnotation.StarvedTaskDequeued());
    }
    Job task = sourceQueue.removeFirst();
    enqueueOrders.remove(task);
    return Map.entry(task, captionKey);
  }

  private TextKey getCaptionKey(NextTask nextTask) {
    if (!hasOlderTask(delayedQueue, nextTask)
        && queuesByPriority.stream().noneMatch(queue -> hasOlderTask(queue, nextTask))) {
      return nextTask.task().getCard().kind() == Card.Kind.SCRIPT
          ? BrowserText.TAKE_SCRIPT
          : BrowserText.TAKE_TASK;
    }
    return switch (nextTask.priority()) {
      case INPUT -> BrowserText.TAKE_INPUT;
      case USER_BLOCKING_CONTINUATION, CONTINUATION, BACKGROUND_CONTINUATION ->
          BrowserText.TAKE_CONTINUATION;
      case USER_BLOCKING, NORMAL, BACKGROUND -> BrowserText.TAKE_PRIORITY;
    };
  }

  private boolean hasOlderTask(JobQueue queue, NextTask nextTask) {
    Job headTask = queue.peek();
    return headTask != null
        && !headTask.isUntraced()
        && getEnqueueOrder(headTask) < nextTask.enqueueOrder();
  }

  private JobQueue getQueue(TaskPriority priority) {
    return queuesByPriority.get(priority.ordinal());
  }

  private long getEnqueueOrder(@Nullable Job task) {
    return enqueueOrders.getOrDefault(task, Long.MAX_VALUE);
  }
}
