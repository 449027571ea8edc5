package dev.loopscope.engine;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.EventContext;
import com.oracle.truffle.api.instrumentation.ExecutionEventNode;
import com.oracle.truffle.api.instrumentation.Instrumenter;
import com.oracle.truffle.api.instrumentation.SourceSectionFilter;
import com.oracle.truffle.api.instrumentation.StandardTags;
import com.oracle.truffle.api.instrumentation.TruffleInstrument;
import com.oracle.truffle.api.instrumentation.provider.TruffleInstrumentProvider;
import com.oracle.truffle.js.nodes.function.JSBuiltinNode;
import com.oracle.truffle.js.nodes.instrumentation.JSTags;
import com.oracle.truffle.js.runtime.JSException;
import com.oracle.truffle.js.runtime.JSFrameUtil;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import dev.loopscope.engine.numeric.MathLibrary;
import dev.loopscope.loop.RunAbortedException;
import dev.loopscope.snippet.PackageNames;
import java.util.Collection;
import java.util.List;
import org.graalvm.polyglot.Engine;
import org.jspecify.annotations.Nullable;

/**
 * Attaches the {@link ExecutionTracer} to snippet code, built-in functions, built-in modules and
 * packages.
 */
public final class TracerInstrument extends TruffleInstrument {
  /** The prefix of the source name of a library. */
  static final String LIBRARY_SOURCE_PREFIX = "node:";

  private static final String INSTRUMENT_ID = "loopscope";

  static Engine createEngine() {
    Engine engine = Engine.newBuilder("js").option("engine.WarnInterpreterOnly", "false").build();
    requireNonNull(engine.getInstruments().get(INSTRUMENT_ID)).lookup(TracerInstrument.class);
    return engine;
  }

  @Override
  protected void onCreate(Env env) {
    Instrumenter instrumenter = env.getInstrumenter();
    // RootTag would push an async function twice, and miss a resumed generator.
    instrumenter.attachExecutionEventFactory(
        SourceSectionFilter.newBuilder()
            .tagIs(
                StandardTags.RootBodyTag.class,
                StandardTags.StatementTag.class,
                StandardTags.CallTag.class)
            .sourceIs(
                source ->
                    !source.isInternal()
                        && !PackageNames.isPackageFile(source.getName())
                        && !source.getName().equals(JSFunction.BUILTIN_SOURCE_NAME))
            .build(),
        // Only the sources that ProgramParser creates have a MIME type.
        context ->
            context.getInstrumentedSourceSection().getSource().getMimeType() == null
                ? new DynamicCodeEventNode(context)
                : new TracerEventNode(Realm.getCurrent(), context));
    instrumenter.attachExecutionEventFactory(
        SourceSectionFilter.newBuilder().tagIs(JSTags.BuiltinRootTag.class).build(),
        context -> createBuiltInNode(context));
    instrumenter.attachExecutionEventFactory(
        SourceSectionFilter.newBuilder()
            .tagIs(StandardTags.RootBodyTag.class)
            .sourceIs(
                source ->
                    source.isInternal()
                        ? source.getName().startsWith(LIBRARY_SOURCE_PREFIX)
                        : PackageNames.isPackageFile(source.getName()))
            .build(),
        context -> new OpaqueFunctionNode(context, null, null, 0));
    env.registerService(this);
  }

  private static OpaqueFunctionNode createBuiltInNode(EventContext context) {
    var node = (JSBuiltinNode) context.getInstrumentedNode();
    String fullName = node.getBuiltin().getFullName().toJavaStringUncached();
    return new OpaqueFunctionNode(
        context,
        describeBuiltIn(node),
        BuiltInCost.find(fullName),
        MathLibrary.getOperationCount(fullName));
  }

  private static FunctionDescriptor describeBuiltIn(JSBuiltinNode node) {
    String name =
        node.getBuiltin()
            .getFullName()
            .toJavaStringUncached()
            .replaceFirst(".*[pP]rototype%?\\.", "");
    return FunctionDescriptor.ofBuiltIn(
        node.getBuiltin().isConstructor() ? "new " + Realm.getLastSegment(name) : name);
  }

  /** The event node for the body of a function whose internal calls are not traced. */
  private static final class OpaqueFunctionNode extends ExecutionEventNode {
    private final EventContext context;
    private final @Nullable BuiltInCost cost;
    private final int operationCount;
    private @Nullable FunctionDescriptor callee;

    OpaqueFunctionNode(
        EventContext context,
        @Nullable FunctionDescriptor callee,
        @Nullable BuiltInCost cost,
        int operationCount) {
      this.context = context;
      this.cost = cost;
      this.operationCount = operationCount;
      this.callee = callee;
    }

    @Override
    protected void onEnter(VirtualFrame frame) {
      Realm realm = Realm.getCurrent();
      if (callee == null) {
        callee =
            realm.functionDescriptors.getDescriptor(JSFrameUtil.getFunctionObjectNoCast(frame));
      }
      try {
        realm.tracer.enterBuiltIn(callee);
      } catch (JSException e) {
        throw context.createError(e);
      }
    }

    @Override
    protected void onReturnValue(VirtualFrame frame, @Nullable Object result) {
      Realm realm = Realm.getCurrent();
      try {
        if (cost != null) {
          cost.chargeCall(realm.getAgent().getClock(), frame.getArguments(), result);
        } else if (operationCount > 0) {
          realm.tracer.getOptimizer().countOperations(operationCount);
        }
      } catch (RunAbortedException e) {
        throw context.createError(e);
      }
      realm.tracer.exitBuiltIn(result);
    }

    @Override
    protected void onReturnExceptional(VirtualFrame frame, Throwable exception) {
      Realm.getCurrent().tracer.exitBuiltIn(null);
    }
  }

  /** Registers the instrument, as Truffle's annotation processor would. */
  @TruffleInstrument.Registration(
      id = INSTRUMENT_ID,
      name = "Loopscope",
      services = TracerInstrument.class)
  public static final class Provider extends TruffleInstrumentProvider {
    @Override
    protected String getInstrumentClassName() {
      return TracerInstrument.class.getName();
    }

    @Override
    protected Object create() {
      return new TracerInstrument();
    }

    @Override
    protected Collection<String> getServicesClassNames() {
      return List.of(TracerInstrument.class.getName());
    }
  }
}
