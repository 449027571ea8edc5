package dev.loopscope.engine;

import com.oracle.truffle.js.runtime.builtins.JSPromise;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.objects.CyclicModuleRecord;
import com.oracle.truffle.js.runtime.objects.JSModuleRecord;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;

/**
 * Evaluates an ES module graph without returning to the event loop, as Node's {@code require} does.
 */
public final class SynchronousModuleEvaluator {
  /** The reason that a graph cannot be evaluated synchronously. */
  public enum FailureReason {
    TOP_LEVEL_AWAIT,
    CYCLE
  }

  private SynchronousModuleEvaluator() {}

  /**
   * Evaluates {@code script} and returns its namespace, or else throws the result of {@code
   * errorFactory}.
   */
  public static JsValue evaluateModule(
      Realm realm, ScriptSource script, Function<FailureReason, RuntimeException> errorFactory) {
    JSModuleRecord module = realm.moduleLinker.getOrParseModule(script);
    module.loadRequestedModulesSync(realm.graalRealm, Undefined.instance);
    var graph = new HashSet<CyclicModuleRecord>();
    collectModules(module, graph);
    if (graph.stream().anyMatch(CyclicModuleRecord::hasTLA)) {
      throw errorFactory.apply(FailureReason.TOP_LEVEL_AWAIT);
    }
    if (graph.stream()
        .anyMatch(member -> member.getStatus() == CyclicModuleRecord.Status.Evaluating)) {
      throw errorFactory.apply(FailureReason.CYCLE);
    }
    realm.tracer.runUntraced(() -> module.link(realm.graalRealm));
    JSPromiseObject evaluationPromise = module.evaluate(realm.graalRealm);
    if (JSPromise.isRejected(evaluationPromise)) {
      evaluationPromise.setIsHandled(true);
      throw realm.wrapGraalValue(evaluationPromise.getPromiseResult()).toException();
    }
    return realm.wrapGraalValue(module.getModuleNamespace());
  }

  private static void collectModules(CyclicModuleRecord module, Set<CyclicModuleRecord> graph) {
    if (graph.add(module)) {
      module
          .getRequestedModules()
          .forEach(
              request ->
                  collectModules((CyclicModuleRecord) module.getImportedModule(request), graph));
    }
  }
}
