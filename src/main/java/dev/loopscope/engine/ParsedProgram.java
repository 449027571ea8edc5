package dev.loopscope.engine;

import java.util.function.Consumer;

/** A parsed script or module. */
public final class ParsedProgram {
  private final ScriptSource script;
  private final boolean isModule;
  private final Consumer<Object[]> body;

  ParsedProgram(ScriptSource script, boolean isModule, Consumer<Object[]> body) {
    this.script = script;
    this.isModule = isModule;
    this.body = body;
  }

  public ScriptSource getScript() {
    return script;
  }

  public boolean isModule() {
    return isModule;
  }

  /**
   * Runs the program. A module returns at its first top-level {@code await}, and an exception that
   * it throws later is reported as uncaught.
   *
   * @param thisAndArguments for a script with parameters, {@code this} followed by the arguments
   */
  public void run(Object... thisAndArguments) {
    body.accept(thisAndArguments);
  }
}
