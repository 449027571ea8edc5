package dev.loopscope.host.node;

import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.common.CommonApiInstaller;
import dev.loopscope.host.events.EventService;
import dev.loopscope.host.node.core.BuiltInProvider;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.crypto.CryptoModule;
import dev.loopscope.host.node.crypto.ZlibModule;
import dev.loopscope.host.node.fs.FsModule;
import dev.loopscope.host.node.fs.FsPromisesModule;
import dev.loopscope.host.node.http.HttpModule;
import dev.loopscope.host.node.http.NodeFetchTransport;
import dev.loopscope.host.node.modules.AssertModule;
import dev.loopscope.host.node.modules.AsyncHooksModule;
import dev.loopscope.host.node.modules.EventsModule;
import dev.loopscope.host.node.modules.NavigatorApi;
import dev.loopscope.host.node.modules.OsModule;
import dev.loopscope.host.node.modules.PathModule;
import dev.loopscope.host.node.modules.PerfHooksModule;
import dev.loopscope.host.node.modules.ProcessModule;
import dev.loopscope.host.node.modules.QueryStringModule;
import dev.loopscope.host.node.modules.TimersModule;
import dev.loopscope.host.node.modules.TimersPromisesModule;
import dev.loopscope.host.node.modules.UrlModule;
import dev.loopscope.host.node.modules.UtilModule;
import dev.loopscope.host.node.net.DnsModule;
import dev.loopscope.host.node.net.NetModule;
import dev.loopscope.host.node.stream.BufferModule;
import dev.loopscope.host.node.stream.ReadlineModule;
import dev.loopscope.host.node.stream.StreamConsumers;
import dev.loopscope.host.node.stream.StreamModule;
import dev.loopscope.host.node.worker.AtomicsApi;
import dev.loopscope.host.node.worker.WorkerThreadsModule;
import dev.loopscope.host.streams.StreamsApi;
import dev.loopscope.host.url.UrlApi;
import dev.loopscope.trace.HostType;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The built-in modules and globals of Node. Each is created lazily on first use. */
final class BuiltInModuleRegistry implements BuiltInProvider {
  private static final Map<String, Function<NodeEnvironment, JsValue>> MODULE_FACTORIES =
      new HashMap<>();
  private static final Map<String, Function<NodeEnvironment, JsValue>> GLOBAL_FACTORIES =
      new HashMap<>();

  /** The modules that have no entry in the API table, because loading them has side effects. */
  private static final Set<String> UNDESCRIBED_MODULES = Set.of("domain", "repl", "sys");

  static {
    MODULE_FACTORIES.put(
        "tty",
        env -> env.getRealm().getValues().createObject().defineMethod("tty.isatty", call -> false));
    MODULE_FACTORIES.put("assert", AssertModule::createExports);
    MODULE_FACTORIES.put("assert/strict", env -> env.requireBuiltIn("assert").get("strict"));
    MODULE_FACTORIES.put("os", OsModule::createExports);
    MODULE_FACTORIES.put("path", PathModule::createExports);
    MODULE_FACTORIES.put("path/posix", env -> env.requireBuiltIn("path"));
    MODULE_FACTORIES.put("querystring", QueryStringModule::createExports);
    MODULE_FACTORIES.put("url", UrlModule::createExports);
    MODULE_FACTORIES.put("util", UtilModule::createExports);
    MODULE_FACTORIES.put("util/types", UtilModule::createTypesExports);
    MODULE_FACTORIES.put("console", env -> env.getRealm().getIntrinsic("console"));
    MODULE_FACTORIES.put("events", EventsModule::createExports);
    MODULE_FACTORIES.put("module", env -> env.getCommonJsLoader().createModuleExports());
    MODULE_FACTORIES.put("process", ProcessModule::createExports);
    MODULE_FACTORIES.put("timers", TimersModule::createExports);
    MODULE_FACTORIES.put("timers/promises", TimersPromisesModule::createExports);
    MODULE_FACTORIES.put("async_hooks", AsyncHooksModule::createExports);
    MODULE_FACTORIES.put("perf_hooks", PerfHooksModule::createExports);
  }

  static {
    MODULE_FACTORIES.put("buffer", BufferModule::createExports);
    MODULE_FACTORIES.put("crypto", CryptoModule::createExports);
    MODULE_FACTORIES.put("fs", FsModule::createExports);
    MODULE_FACTORIES.put("fs/promises", FsPromisesModule::createExports);
    MODULE_FACTORIES.put("readline", ReadlineModule::createExports);
    MODULE_FACTORIES.put("readline/promises", ReadlineModule::createPromisesExports);
    MODULE_FACTORIES.put("stream", StreamModule::createExports);
    MODULE_FACTORIES.put("stream/consumers", StreamConsumers::createExports);
    MODULE_FACTORIES.put("stream/promises", env -> env.requireBuiltIn("stream").get("promises"));
    MODULE_FACTORIES.put("stream/web", env -> StreamsApi.createExports(env.getRealm()));
    MODULE_FACTORIES.put("string_decoder", StreamModule::createStringDecoderExports);
    MODULE_FACTORIES.put("zlib", ZlibModule::createExports);
    MODULE_FACTORIES.put("dns", DnsModule::createExports);
    MODULE_FACTORIES.put("dns/promises", DnsModule::createPromisesExports);
    MODULE_FACTORIES.put("http", HttpModule::createHttpExports);
    MODULE_FACTORIES.put("https", HttpModule::createHttpsExports);
    MODULE_FACTORIES.put("net", NetModule::createExports);
    MODULE_FACTORIES.put("worker_threads", WorkerThreadsModule::createExports);
    registerGlobalExports("buffer", "Buffer");
    registerGlobalExports("worker_threads", "MessageChannel", "MessagePort");
  }

  static {
    registerGlobalExports("timers", "setTimeout", "setInterval", "setImmediate");
    registerGlobalExports("timers", "clearTimeout", "clearInterval", "clearImmediate");
    registerGlobalExports("perf_hooks", "PerformanceObserver");
    GLOBAL_FACTORIES.put("navigator", NavigatorApi::createNavigator);
    GLOBAL_FACTORIES.put("process", env -> env.requireBuiltIn("process"));
  }

  /** Registers the exports {@code exportNames} of the module {@code moduleName} as globals. */
  private static void registerGlobalExports(String moduleName, String... exportNames) {
    for (String name : exportNames) {
      GLOBAL_FACTORIES.put(name, env -> env.requireBuiltIn(moduleName).get(name));
    }
  }

  @Override
  public JsValue createModule(NodeEnvironment env, String name) {
    Function<NodeEnvironment, JsValue> factory = MODULE_FACTORIES.get(name);
    if (factory == null && UNDESCRIBED_MODULES.contains(name)) {
      throw env.getAgent().abortAsUnsupported(name);
    }
    // Libraries load modules that they may never use, so only the use of a member ends the run.
    return HostInterface.complete(
        name, factory == null ? env.getRealm().getValues().createObject() : factory.apply(env));
  }

  @Override
  public void installGlobals(NodeEnvironment env) {
    JsValue global = env.getRealm().getGlobalObject();
    CommonApiInstaller.installApis(env.getRealm(), HostType.NODE, UrlApi::installApi);
    EventService.installApi(env.getRealm());
    StreamsApi.installApi(env.getRealm());
    AtomicsApi.installApi(env);
    NodeFetchTransport.installApi(env);
    global
        .set("global", global)
        .defineProperty(env.getRealm().getIntrinsic("Symbol.toStringTag"), "global");
    GLOBAL_FACTORIES.forEach(
        (name, factory) -> global.defineLazyProperty(name, () -> factory.apply(env)));
    HostInterface.completeGlobal(env.getRealm(), "globalThis");
  }
}
