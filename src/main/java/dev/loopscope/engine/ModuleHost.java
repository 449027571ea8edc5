package dev.loopscope.engine;

import java.util.Collection;
import java.util.function.Supplier;

/** Resolves the imports of a realm. Any method may throw a JavaScript error or abort the run. */
public interface ModuleHost {
  /** The result of resolving a module specifier. */
  sealed interface ResolvedModule {}

  /** A module to parse from source. Imports that resolve to the same name share one instance. */
  record SourceTextModule(ScriptSource script) implements ResolvedModule {}

  /**
   * A module whose default export is the supplied value and whose named exports are properties of
   * that value. {@code valueSupplier} is called when the module is evaluated. With {@code
   * hasDefaultProperty}, the default export is a property too.
   */
  record SyntheticModule(
      String name,
      Collection<String> exportNames,
      Supplier<JsValue> valueSupplier,
      boolean hasDefaultProperty)
      implements ResolvedModule {
    public SyntheticModule(
        String name, Collection<String> exportNames, Supplier<JsValue> valueSupplier) {
      this(name, exportNames, valueSupplier, false);
    }
  }

  /**
   * Resolves {@code specifier} relative to the module named {@code importerName}. {@code type} is
   * the import attribute of that name, or an empty string.
   */
  ResolvedModule resolveModule(String specifier, String importerName, String type);

  /**
   * Schedules {@code loadAction}, which continues a dynamic {@code import()}, as a host-defined
   * job. {@code graphLoader} resolves and parses the modules ahead of it, for a host whose timing
   * depends on them.
   */
  void scheduleDynamicImport(
      String specifier,
      String importerName,
      Supplier<ImportGraph> graphLoader,
      Runnable loadAction);

  /**
   * Runs or schedules {@code settleAction}, which settles the promise of an {@code import()} after
   * the module is evaluated.
   */
  default void completeDynamicImport(Runnable settleAction) {
    settleAction.run();
  }

  /** Reports the {@code error} that terminated a program with a top-level {@code await}. */
  default void reportEvaluationError(JsValue error) {
    error.getRealm().getErrorHandler().reportUncaughtError(error);
  }

  /** Sets the properties of {@code importMeta} for the module {@code moduleName}. */
  void initializeImportMeta(String moduleName, JsValue importMeta);
}
