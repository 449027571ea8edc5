package dev.loopscope.host.node.net;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.PromiseCapability;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.node.core.LoopHandle;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.core.PromisifyCustom;
import dev.loopscope.host.node.pool.ThreadPoolClient;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.text.IoText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.SourceSpan;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The {@code dns} and {@code dns/promises} modules. {@code lookup} occupies a thread pool thread;
 * the {@code resolve} queries do not.
 */
public final class DnsModule {
  private static final List<String> QUERY_FUNCTION_NAMES =
      List.of("resolve", "resolve4", "resolve6");

  private final NodeEnvironment env;
  private final Realm realm;

  private DnsModule(NodeEnvironment env) {
    this.env = env;
    realm = env.getRealm();
  }

  public static JsValue createExports(NodeEnvironment env) {
    var module = new DnsModule(env);
    JsValue dns =
        env.getRealm()
            .getValues()
            .createObject()
            .defineVoidMethod("dns.lookup", module::lookupWithCallback)
            .set("promises", env.requireBuiltIn("dns/promises"));
    PromisifyCustom.setReplacement(dns.get("lookup"), dns.get("promises").get("lookup"));
    for (String functionName : QUERY_FUNCTION_NAMES) {
      dns.defineVoidMethod(
          "dns." + functionName, call -> module.queryWithCallback(functionName, call));
    }
    return HostInterface.complete("dns", dns);
  }

  public static JsValue createPromisesExports(NodeEnvironment env) {
    var module = new DnsModule(env);
    JsValue dns =
        env.getRealm()
            .getValues()
            .createObject()
            .defineMethod("dns.promises.lookup", module::lookupWithPromise);
    for (String functionName : QUERY_FUNCTION_NAMES) {
      dns.defineMethod(
          "dns.promises." + functionName, call -> module.queryWithPromise(functionName, call));
    }
    return HostInterface.complete("dns/promises", dns);
  }

  private void lookupWithCallback(HostCall call) {
    String hostname = env.getErrorFactory().validateString(call.getArgument(0), "hostname");
    JsValue callback =
        env.getErrorFactory().validateFunction(call.getTrailingCallback(), "callback");
    Function<JsValue, Object[]> toCallbackArguments =
        lookupResult ->
            lookupResult.isArray()
                ? new Object[] {realm.getValues().getNull(), lookupResult}
                : new Object[] {
                  realm.getValues().getNull(),
                  lookupResult.get("address"),
                  lookupResult.get("family")
                };
    if (IpEndpoint.getIpVersion(hostname) != 0) {
      env.queueNextTick(
          callback, toCallbackArguments.apply(createLookupResult(hostname, call.getArgument(1))));
    } else if (SimulatedDnsResolver.resolveAddress(hostname, 0).isEmpty()) {
      ThreadPoolClient.of(env)
          .submitRequest(
              SimulatedDnsResolver.createLookupRequest(hostname),
              callback,
              () ->
                  callback.call(
                      null,
                      SimulatedDnsResolver.createNotFoundError(realm, "getaddrinfo", hostname)));
    } else {
      ThreadPoolClient.of(env)
          .submitRequest(
              SimulatedDnsResolver.createLookupRequest(hostname),
              callback,
              () ->
                  callback.call(
                      null,
                      toCallbackArguments.apply(
                          createLookupResult(hostname, call.getArgument(1)))));
    }
  }

  private JsValue lookupWithPromise(HostCall call) {
    String hostname = env.getErrorFactory().validateString(call.getArgument(0), "hostname");
    return IpEndpoint.getIpVersion(hostname) != 0
        ? realm
            .getIntrinsic("Promise")
            .callMethod("resolve", createLookupResult(hostname, call.getArgument(1)))
        : ThreadPoolClient.of(env)
            .submitForPromise(
                SimulatedDnsResolver.createLookupRequest(hostname),
                () -> createLookupResult(hostname, call.getArgument(1)));
  }

  private JsValue createLookupResult(String hostname, JsValue options) {
    int family = (options.isNumber() ? options : options.get("family")).asInt32();
    String ip =
        SimulatedDnsResolver.resolveAddress(hostname, family)
            .orElseThrow(
                () ->
                    SimulatedDnsResolver.createNotFoundError(realm, "getaddrinfo", hostname)
                        .toException());
    JsValue entry =
        realm
            .getValues()
            .createObject()
            .set("address", ip)
            .set("family", IpEndpoint.getIpVersion(ip));
    return options.get("all").isTruthy() ? realm.toJsValue(List.of(entry)) : entry;
  }

  private void queryWithCallback(String functionName, HostCall call) {
    JsValue callback =
        env.getErrorFactory().validateFunction(call.getTrailingCallback(), "callback");
    startQuery(
        functionName,
        call,
        action ->
            callback.createJob(
                Card.Kind.IO, LocalizableText.ofLiteral("dns." + functionName), action),
        addresses -> callback.call(null, realm.getValues().getNull(), addresses),
        error -> callback.call(null, error));
  }

  private JsValue queryWithPromise(String functionName, HostCall call) {
    PromiseCapability capability = realm.getValues().createPromiseCapability();
    startQuery(
        functionName,
        call,
        action ->
            env.getAgent()
                .createJob(
                    Card.Kind.IO,
                    IoText.CARD_SETTLE.toText(),
                    LocalizableText.ofLiteral("dns." + functionName),
                    SourceSpan.NONE,
                    action),
        capability::resolve,
        capability::reject);
    return capability.promise();
  }

  private void startQuery(
      String functionName,
      HostCall call,
      Function<Runnable, Job> jobFactory,
      Consumer<List<String>> onResolved,
      Consumer<JsValue> onError) {
    String hostname = env.getErrorFactory().validateString(call.getArgument(0), "name");
    String recordType =
        call.getArgument(1).isString()
            ? call.getArgument(1).asString()
            : functionName.equals("resolve6") ? "AAAA" : "A";
    if (!recordType.matches("A|AAAA")) {
      throw env.getAgent().abortAsUnsupported("dns.resolve of " + recordType + " records");
    }
    LoopHandle requestHandle =
        env.getLoop().openHandle(LocalizableText.ofLiteral("dns." + functionName));
    Job job =
        jobFactory.apply(
            () -> {
              requestHandle.close();
              SimulatedDnsResolver.resolveAddress(hostname, recordType.equals("A") ? 4 : 6)
                  .map(List::of)
                  .ifPresentOrElse(
                      onResolved,
                      () ->
                          onError.accept(
                              SimulatedDnsResolver.createNotFoundError(
                                  realm,
                                  recordType.equals("A") ? "queryA" : "queryAaaa",
                                  hostname)));
            });
    Agent agent = env.getAgent();
    long dueNanos = agent.getClock().getNanos() + SimulatedDnsResolver.QUERY_NANOS;
    agent
        .getStepRecorder()
        .recordStep(
            IoText.QUERY.withArguments(hostname),
            job.moveTo(CardLocation.APIS).startCountdown(dueNanos));
    agent
        .getClock()
        .scheduleAt(
            dueNanos,
            () -> {
              env.getLoop().enqueueJob(CardLocation.POLL, job);
              agent.getStepRecorder().recordStep(IoText.READABLE.toText(), job);
            });
  }
}
