package dev.loopscope.engine.numeric;

import java.util.HashMap;
import java.util.Map;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.janino.ClassBodyEvaluator;

/** Compiles generated Java source. Its classes are shared by all runs of the process. */
final class JavaCompiler {
  private static final int MAX_CACHED_CLASSES = 64;
  private static final Map<String, Class<?>> CLASSES_BY_BODY = new HashMap<>();

  private JavaCompiler() {}

  /** Returns a new instance of the subclass of {@link CompiledCode} that has {@code classBody}. */
  static synchronized CompiledCode instantiateClass(String classBody) {
    if (CLASSES_BY_BODY.size() == MAX_CACHED_CLASSES) {
      CLASSES_BY_BODY.clear();
    }
    try {
      return (CompiledCode)
          CLASSES_BY_BODY
              .computeIfAbsent(classBody, JavaCompiler::compileClass)
              .getConstructor()
              .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot instantiate the class with the body " + classBody, e);
    }
  }

  private static Class<?> compileClass(String classBody) {
    var evaluator = new ClassBodyEvaluator();
    evaluator.setParentClassLoader(CompiledCode.class.getClassLoader());
    evaluator.setExtendedClass(CompiledCode.class);
    try {
      evaluator.cook(classBody);
    } catch (CompileException e) {
      throw new IllegalStateException("Cannot compile the class body " + classBody, e);
    }
    return evaluator.getClazz();
  }
}
