package dev.loopscope.host.node.worker;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.values.SerializedValue;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.common.ChannelEndpoint;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.loop.Agent;
import dev.loopscope.text.IoText;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code worker_threads} module, and one thread's launch options, child workers and ports. */
public final class WorkerThreadsModule {

  /** MODEL: the startup time of a worker. */
  private static final long STARTUP_NANOS = 15 * UnitConversions.NANOS_PER_MILLISECOND;

  final NodeEnvironment env;
  final List<Agent> childAgents = new ArrayList<>();

  final List<NodeMessagePort> ports = new ArrayList<>();

  private WorkerThread.@Nullable LaunchOptions launchOptions;

  private long latestOnlineNanos;

  private WorkerThreadsModule(NodeEnvironment env) {
    this.env = env;
  }

  static WorkerThreadsModule of(NodeEnvironment env) {
    return env.getRealm()
        .getServices()
        .getOrCreate(WorkerThreadsModule.class, realm -> new WorkerThreadsModule(env));
  }

  /**
   * Returns the existing instance for {@code realm}. A port can be received only on a thread that
   * has created a port or is a worker.
   */
  static WorkerThreadsModule of(Realm realm) {
    return realm
        .getServices()
        .getOrCreate(
            WorkerThreadsModule.class,
            unused -> {
              throw new IllegalStateException("worker_threads is not initialized on this thread");
            });
  }

  public static JsValue createExports(NodeEnvironment env) {
    return of(env).buildExports();
  }

  void setLaunchOptions(WorkerThread.LaunchOptions options) {
    launchOptions = options;
  }

  /**
   * Returns the virtual time at which a worker started now comes online. If its race is flipped,
   * that precedes a worker that is still starting.
   */
  long allocateOnlineNanos() {
    long nowNanos = env.getAgent().getClock().getNanos();
    if (latestOnlineNanos - nowNanos > STARTUP_NANOS / 2
        && env.getAgent().getStepRecorder().recordRace(IoText.RACE_WORKERS.toText())) {
      return latestOnlineNanos - UnitConversions.NANOS_PER_MILLISECOND / 2;
    }
    latestOnlineNanos = nowNanos + STARTUP_NANOS;
    return latestOnlineNanos;
  }

  /** Closes the ports and terminates the child workers of an exiting worker. */
  void closePortsAndTerminateChildren() {
    ports.forEach(NodeMessagePort::closeOnThreadExit);
    childAgents.forEach(
        childAgent -> childAgent.getLifecycle().terminateAt(env.getAgent().getClock().getNanos()));
  }

  private JsValue buildExports() {
    Realm realm = env.getRealm();
    WorkerThread.LaunchOptions options = launchOptions;
    JsValue module =
        realm
            .getValues()
            .createObject()
            .set("isMainThread", options == null)
            .set("threadId", env.getAgent().getId())
            .defineLazyProperty("Worker", () -> WorkerHandle.createClass(env))
            .defineLazyProperty("MessagePort", () -> NodeMessagePort.createClass(env))
            .defineLazyProperty(
                "MessageChannel",
                () ->
                    HostInterface.define(realm, "MessageChannel")
                        .setConstructor(this::createEntangledPorts)
                        .build())
            .defineLazyProperty(
                "parentPort",
                () ->
                    options == null
                        ? realm.getValues().getNull()
                        : new NodeMessagePort(env, options.messageEndpoint(), List.of()).portObject)
            .defineLazyProperty(
                "workerData",
                () ->
                    options == null
                        ? realm.getValues().getNull()
                        : options.workerData().deserializeValue(realm))
            .defineMethod("receiveMessageOnPort", this::receiveMessageOnPort);
    return HostInterface.complete("worker_threads", module);
  }

  private void createEntangledPorts(HostCall call) {
    var firstEndpoint = new ChannelEndpoint<SerializedValue>();
    call.getThis()
        .set("port1", new NodeMessagePort(env, firstEndpoint, List.of()).portObject)
        .set(
            "port2",
            new NodeMessagePort(env, firstEndpoint.getRemoteEndpoint(), List.of()).portObject);
  }

  private @Nullable JsValue receiveMessageOnPort(HostCall call) {
    NodeMessagePort port = call.getArgument(0).getPeer(NodeMessagePort.class);
    if (port == null) {
      throw env.getErrorFactory()
          .createException(
              "TypeError",
              "ERR_INVALID_ARG_TYPE",
              "The \"port\" argument must be a MessagePort instance");
    }
    return port.receiveMessage();
  }
}
