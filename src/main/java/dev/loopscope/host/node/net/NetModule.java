package dev.loopscope.host.node.net;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.binding.NodeErrorFactory;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.stream.BufferModule;
import dev.loopscope.host.node.stream.EventEmitterAdapter;
import dev.loopscope.host.node.stream.StreamModule;
import java.util.List;

/** The {@code net} module. */
public final class NetModule {
  private static final int MAX_PORT = 65_535;

  private final NodeEnvironment env;
  private final Realm realm;

  private NetModule(NodeEnvironment env) {
    this.env = env;
    realm = env.getRealm();
  }

  public static JsValue createExports(NodeEnvironment env) {
    return new NetModule(env).buildExports();
  }

  /**
   * Returns the options of a {@code listen} or {@code connect} call, which may also be passed as
   * port and host arguments.
   */
  static JsValue normalizeArguments(NodeEnvironment env, HostCall call) {
    JsValue firstArgument = call.getArgument(0);
    boolean isOptionsObject = firstArgument.isObject() && !firstArgument.isFunction();
    if (isOptionsObject
        ? firstArgument.get("port").isUndefined() && firstArgument.get("path").isTruthy()
        : firstArgument.isString() && Double.isNaN(firstArgument.asNumber())) {
      throw env.getAgent().abortAsUnsupported("net: Unix domain sockets");
    }
    return isOptionsObject
        ? firstArgument
        : env.getRealm()
            .getValues()
            .createObject()
            .set("port", firstArgument.isFunction() ? null : firstArgument)
            .set("host", call.getArgument(1).isString() ? call.getArgument(1) : null);
  }

  static int validatePort(NodeEnvironment env, JsValue portArgument, String argumentName) {
    double port = portArgument.asNumber();
    if (port != Math.rint(port) || port < 0 || port > MAX_PORT) {
      throw env.getErrorFactory()
          .createException(
              "RangeError",
              "ERR_SOCKET_BAD_PORT",
              argumentName
                  + " should be >= 0 and < 65536. Received "
                  + NodeErrorFactory.describeReceivedValue(portArgument)
                  + ".");
    }
    return (int) port;
  }

  private JsValue buildExports() {
    JsValue net =
        realm
            .getValues()
            .createObject()
            .defineLazyProperty("Socket", this::createSocketClass)
            .defineLazyProperty("Server", () -> NetServer.createClass(env));
    for (String name : List.of("net.connect", "net.createConnection")) {
      net.defineMethod(
          name,
          call ->
              connectSocket(net.get("Socket").newInstance(normalizeArguments(env, call)), call));
    }
    net.defineMethod(
            "net.createServer", call -> net.get("Server").newInstance(call.getArgumentsFrom(0)))
        .defineMethod("net.isIP", call -> IpEndpoint.getIpVersion(call.getArgument(0).asString()))
        .defineMethod(
            "net.isIPv4", call -> IpEndpoint.getIpVersion(call.getArgument(0).asString()) == 4)
        .defineMethod(
            "net.isIPv6", call -> IpEndpoint.getIpVersion(call.getArgument(0).asString()) == 6);
    return HostInterface.complete("net", net);
  }

  private JsValue connectSocket(JsValue jsSocket, HostCall call) {
    NetSocket socket = NetSocket.of(jsSocket);
    JsValue options = normalizeArguments(env, call);
    if (jsSocket.get("destroyed").isTruthy()) {
      jsSocket.callMethod("_undestroy");
    }
    if (options.get("timeout").isTruthy()) {
      socket.idleTimer.setTimeout(options.get("timeout").asNumber());
    }
    socket.emitter.addOnceListenerIfFunction("connect", call.getTrailingCallback());
    new SocketConnector(socket, options, null).lookupAndConnect();
    return jsSocket;
  }

  private JsValue createSocketClass() {
    JsValue socketClass =
        EventEmitterAdapter.createSubclass(
            "Socket",
            StreamModule.getStreamClass(env, "Duplex"),
            call -> new NetSocket(env, call.getThis(), call.getArgument(0)));
    JsValue prototype =
        socketClass
            .get("prototype")
            .defineMethod("socket.connect", call -> connectSocket(call.getThis(), call))
            .defineMethod("socket.setTimeout", HostFunctionBody.ofChainable(this::setTimeout))
            .defineMethod("socket.setNoDelay", HostCall::getThis)
            .defineMethod("socket.setKeepAlive", HostCall::getThis)
            .defineMethod(
                "socket.ref", HostFunctionBody.ofChainable(call -> getSocket(call).setRef(true)))
            .defineMethod(
                "socket.unref", HostFunctionBody.ofChainable(call -> getSocket(call).setRef(false)))
            .defineMethod(
                "socket.address",
                call ->
                    getSocket(call)
                        .findAddress(NetSocket.AddressSide.LOCAL)
                        .map(address -> address.toAddressInfo(realm))
                        .orElseGet(realm.getValues()::createObject))
            .defineMethod(
                "socket.resetAndDestroy", HostFunctionBody.ofChainable(this::resetAndDestroy))
            .defineVoidMethod("socket.destroySoon", this::destroySoon)
            .defineGetter(
                "pending",
                call -> getSocket(call).tcpHandle == null || getSocket(call).isConnecting())
            .defineGetter("readyState", NetModule::getReadyState);
    defineAddressGetters(prototype, "local", NetSocket.AddressSide.LOCAL);
    defineAddressGetters(prototype, "remote", NetSocket.AddressSide.REMOTE);
    defineStreamMethods(prototype);
    return HostInterface.complete("net.Socket", socketClass);
  }

  private void defineStreamMethods(JsValue prototype) {
    prototype
        .defineProperty(
            "_read",
            EventEmitterAdapter.createInternalFunction(
                realm, call -> getSocket(call).startReading()))
        .defineProperty(
            "_write",
            EventEmitterAdapter.createInternalFunction(
                realm,
                call ->
                    getSocket(call)
                        .write(
                            BufferModule.of(env)
                                .toBytes(call.getArgument(0), call.getArgument(1), "chunk"),
                            call.getArgument(2))))
        .defineProperty(
            "_writev",
            EventEmitterAdapter.createInternalFunction(
                realm,
                call ->
                    getSocket(call)
                        .write(
                            BufferModule.of(env).concatChunks(call.getArgument(0)),
                            call.getArgument(1))))
        .defineProperty(
            "_final",
            EventEmitterAdapter.createInternalFunction(
                realm, call -> getSocket(call).shutdownWritable(call.getArgument(0))))
        .defineProperty(
            "_destroy",
            EventEmitterAdapter.createInternalFunction(
                realm,
                call -> getSocket(call).destroySocket(call.getArgument(0), call.getArgument(1))));
  }

  private void defineAddressGetters(
      JsValue prototype, String propertyPrefix, NetSocket.AddressSide side) {
    prototype
        .defineGetter(
            propertyPrefix + "Address",
            call -> getSocket(call).findAddress(side).map(IpEndpoint::ip).orElse(null))
        .defineGetter(
            propertyPrefix + "Port",
            call -> getSocket(call).findAddress(side).map(IpEndpoint::port).orElse(null))
        .defineGetter(
            propertyPrefix + "Family",
            call -> getSocket(call).findAddress(side).map(IpEndpoint::getFamily).orElse(null));
  }

  private static String getReadyState(HostCall call) {
    boolean isReadable = call.getThis().get("readable").isTruthy();
    boolean isWritable = call.getThis().get("writable").isTruthy();
    if (getSocket(call).isConnecting()) {
      return "opening";
    }
    return isReadable ? (isWritable ? "open" : "readOnly") : (isWritable ? "writeOnly" : "closed");
  }

  private void setTimeout(HostCall call) {
    double timeoutMillis = env.getErrorFactory().validateNumber(call.getArgument(0), "msecs");
    if (!call.getThis().get("destroyed").isTruthy()) {
      getSocket(call).idleTimer.setTimeout(timeoutMillis);
    }
    if (call.getArgument(1).isFunction()) {
      call.getThis()
          .callMethod(
              timeoutMillis > 0 ? "once" : "removeListener", "timeout", call.getArgument(1));
    }
  }

  private void resetAndDestroy(HostCall call) {
    getSocket(call).resetOnClose = true;
    call.getThis().callMethod("destroy");
  }

  private void destroySoon(HostCall call) {
    JsValue jsSocket = call.getThis();
    if (jsSocket.get("writable").isTruthy()) {
      jsSocket.callMethod("end");
    }
    if (jsSocket.get("writableFinished").isTruthy()) {
      jsSocket.callMethod("destroy");
    } else {
      getSocket(call)
          .emitter
          .addOnceListener("finish", finishCall -> jsSocket.callMethod("destroy"));
    }
  }

  private static NetSocket getSocket(HostCall call) {
    return call.getPeer(NetSocket.class);
  }
}
