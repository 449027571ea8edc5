package dev.loopscope.engine;

import static dev.loopscope.engine.numeric.FrameScopes.findCapturedFrame;
import static dev.loopscope.engine.numeric.FrameScopes.getParentBlockFrame;
import static dev.loopscope.engine.numeric.FrameScopes.getSlotCount;

import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.frame.FrameDescriptor;
import com.oracle.truffle.api.frame.FrameSlotKind;
import com.oracle.truffle.api.frame.MaterializedFrame;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.object.HiddenKey;
import com.oracle.truffle.api.object.Shape;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.function.BlockScopeNode;
import com.oracle.truffle.js.runtime.JSFrameUtil;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.Dead;
import com.oracle.truffle.js.runtime.objects.JSAttributes;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSProperty;
import dev.loopscope.engine.inspect.ValueChildren.Child;
import dev.loopscope.engine.syntax.SyntaxTree;
import dev.loopscope.snippet.transpile.TranspiledSource;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.VariableScope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads variables as text directly from the engine's frames, so that no getter runs. */
final class ScopeReader implements ValueTreeReader.ClosureReader {
  private static final int MAX_VARIABLES_PER_SCOPE = 200;

  private final Realm realm;
  private final IdentityHashMap<JSFunctionData, Boolean> isArrowByFunction =
      new IdentityHashMap<>();
  private final ValueTreeReader treeReader;
  private @Nullable Shape globalShape;
  private List<Object> snippetGlobalKeys = List.of();

  /** Receives the variables of one closure scope of {@code functionName}. */
  private interface ClosureVisitor {
    void visitScope(String functionName, List<Child> variables);
  }

  ScopeReader(Realm realm, Set<List<String>> expandedPaths) {
    this.realm = realm;
    treeReader = new ValueTreeReader(expandedPaths, this);
  }

  /**
   * Returns the frames that hold the captured variables of the blocks around {@code node}. They are
   * unreachable from {@code frame} once it is suspended.
   */
  static Map<BlockScopeNode, Frame> findBlockFrames(MaterializedFrame frame, Node node) {
    var blockFrames = new HashMap<BlockScopeNode, Frame>();
    for (Node scopeNode = JavaScriptNode.findBlockScopeNode(node);
        scopeNode instanceof BlockScopeNode block;
        scopeNode = JavaScriptNode.findBlockScopeNode(scopeNode.getParent())) {
      Frame capturedFrame = findCapturedFrame(block, frame);
      if (capturedFrame != null) {
        blockFrames.put(block, capturedFrame);
      }
    }
    return blockFrames;
  }

  /**
   * Returns the scopes visible at {@code node}, innermost first, excluding {@link
   * #readGlobalScopes}.
   */
  List<VariableScope> readScopes(
      MaterializedFrame frame,
      Node node,
      Function<BlockScopeNode, @Nullable Frame> blockFrameFinder) {
    var scopes = new ArrayList<VariableScope>();
    var localVariables = new ArrayList<Child>();
    boolean isTopLevel = isTopLevel(frame);
    for (Node scopeNode = JavaScriptNode.findBlockScopeNode(node);
        scopeNode instanceof BlockScopeNode block;
        scopeNode = JavaScriptNode.findBlockScopeNode(scopeNode.getParent())) {
      var variables = block.isFunctionBlock() ? localVariables : new ArrayList<Child>();
      Frame capturedFrame = blockFrameFinder.apply(block);
      if (capturedFrame != null) {
        readSlots(capturedFrame, 0, getSlotCount(capturedFrame), isTopLevel, true, variables);
      }
      readSlots(frame, block.getFrameStart(), block.getFrameEnd(), isTopLevel, true, variables);
      if (!block.isFunctionBlock()) {
        addScope(VariableScope.Kind.BLOCK, "", variables, scopes);
      }
    }
    readSlots(frame, 0, getSlotCount(frame), isTopLevel, false, localVariables);
    if (!isTopLevel) {
      addThisBinding(frame, localVariables);
    }
    addScope(
        isTopLevel ? VariableScope.Kind.GLOBAL : VariableScope.Kind.LOCAL,
        "",
        localVariables,
        scopes);
    visitClosureScopes(
        JSFrameUtil.getParentFrame(frame),
        (name, variables) -> addScope(VariableScope.Kind.CLOSURE, name, variables, scopes));
    return scopes;
  }

  /** Returns the top-level declarations of the snippet's classic scripts. */
  List<VariableScope> readGlobalScopes() {
    JSDynamicObject globalObject = realm.graalRealm.getGlobalObject();
    if (globalObject.getShape() != globalShape) {
      globalShape = globalObject.getShape();
      snippetGlobalKeys =
          globalObject.getShape().getKeyList().stream()
              .filter(key -> isDefinedBySnippet(globalObject, key))
              .toList();
    }
    var variables = new ArrayList<Child>();
    JSDynamicObject lexicalScope = realm.graalRealm.getGlobalScope();
    for (Object key : lexicalScope.getShape().getKeyList()) {
      addVariable(key, JSDynamicObject.getOrNull(lexicalScope, key), variables);
    }
    for (Object key : snippetGlobalKeys) {
      addVariable(key, JSDynamicObject.getOrNull(globalObject, key), variables);
    }
    var scopes = new ArrayList<VariableScope>();
    addScope(VariableScope.Kind.GLOBAL, "", variables, scopes);
    return scopes;
  }

  /**
   * Returns whether the snippet defined the global {@code key}. Host globals are host functions,
   * accessors or non-enumerable.
   */
  private static boolean isDefinedBySnippet(JSDynamicObject globalObject, Object key) {
    int flags = globalObject.getShape().getProperty(key).getFlags();
    if (!JSAttributes.isEnumerable(flags)
        || !JSProperty.isData(flags)
        || JSProperty.isProxy(flags)) {
      return false;
    }
    Object value = JSDynamicObject.getOrNull(globalObject, key);
    return !JSAttributes.isConfigurable(flags)
        || (value != globalObject && HostFunctionFactory.getDefinition(value) == null);
  }

  @Override
  public boolean hasClosure(Object value) {
    return value instanceof JSFunctionObject function
        && function.getEnclosingFrame() != JSFrameUtil.NULL_MATERIALIZED_FRAME
        && !(function instanceof JSFunctionObject.Bound)
        && realm.functionDescriptors.getDescriptor(function).isTraced();
  }

  /** Returns the captured variables of {@code function}, without those that are shadowed. */
  @Override
  public List<Child> readClosure(Object function) {
    var variablesByName = new LinkedHashMap<String, Child>();
    visitClosureScopes(
        ((JSFunctionObject) function).getEnclosingFrame(),
        (functionName, variables) ->
            variables.forEach(
                variable ->
                    variablesByName.putIfAbsent(
                        variable.name(),
                        new Child(
                            variable.name(), variable.value(), VariableScope.Role.CAPTURED))));
    return List.copyOf(variablesByName.values());
  }

  private void visitClosureScopes(Frame innermostFrame, ClosureVisitor visitor) {
    for (Frame outerFrame = innermostFrame;
        outerFrame != JSFrameUtil.NULL_MATERIALIZED_FRAME;
        outerFrame = JSFrameUtil.getParentFrame(outerFrame)) {
      boolean isTopLevel = isTopLevel(outerFrame);
      String functionName =
          realm
              .functionDescriptors
              .getDescriptor(JSFrameUtil.getFunctionObjectNoCast(outerFrame))
              .name();
      for (Frame block = outerFrame; block != null; block = getParentBlockFrame(block)) {
        var variables = new ArrayList<Child>();
        readSlots(block, 0, getSlotCount(block), isTopLevel, false, variables);
        visitor.visitScope(functionName, variables);
      }
    }
  }

  private void addThisBinding(MaterializedFrame frame, List<Child> variables) {
    JSFunctionData functionData = JSFrameUtil.getFunctionObject(frame).getFunctionData();

    Object thisValue = JSFrameUtil.getThisObj(frame);
    if (!isArrowFunction(functionData)
        && !functionData.isDerived()
        && variables.stream().noneMatch(variable -> variable.name().equals("this"))) {
      addVariable(
          "this",
          JSRuntime.isNullOrUndefined(thisValue) && !functionData.isStrict()
              ? realm.graalRealm.getGlobalObject()
              : thisValue,
          variables);
    }
  }

  private boolean isTopLevel(Frame frame) {
    return realm
            .functionDescriptors
            .getDescriptor(JSFrameUtil.getFunctionObjectNoCast(frame))
            .kind()
        == Card.Kind.SCRIPT;
  }

  /**
   * Appends the slots from {@code startSlot} to {@code endSlot} to {@code variables}. Top-level
   * parameters are those of the CommonJS wrapper and are omitted.
   */
  private static void readSlots(
      Frame frame,
      int startSlot,
      int endSlot,
      boolean isTopLevel,
      boolean isBlockScope,
      List<Child> variables) {
    FrameDescriptor descriptor = frame.getFrameDescriptor();
    for (int slot = startSlot; slot < endSlot; slot++) {
      boolean isThisSlot = JSFrameUtil.isThisSlot(descriptor, slot);
      boolean isParameter =
          (JSFrameUtil.getFlags(descriptor, slot) & com.oracle.js.parser.ir.Symbol.IS_PARAM) != 0;
      if ((isThisSlot || !JSFrameUtil.isInternal(descriptor, slot))
          && !(isTopLevel && (isThisSlot || isParameter))
          && !JSFrameUtil.isImportBinding(descriptor, slot)
          && (isBlockScope || !JSFrameUtil.isHoistedFromBlock(descriptor, slot))) {
        boolean isUninitialized = frame.getTag(slot) == FrameSlotKind.Illegal.tag;
        addVariable(
            isThisSlot ? "this" : descriptor.getSlotName(slot),
            isUninitialized ? null : frame.getValue(slot),
            variables);
      }
    }
  }

  private static void addVariable(Object name, @Nullable Object value, List<Child> variables) {
    if (variables.size() < MAX_VARIABLES_PER_SCOPE
        && !(name instanceof HiddenKey)
        && !name.toString().startsWith(TranspiledSource.GENERATED_NAME_PREFIX)
        && !(value instanceof Frame)) {
      variables.add(
          new Child(
              name.toString(),
              value == Dead.instance() ? null : value,
              VariableScope.Role.VARIABLE));
    }
  }

  private void addScope(
      VariableScope.Kind kind, String name, List<Child> variables, List<VariableScope> scopes) {
    if (!variables.isEmpty()) {
      scopes.add(
          new VariableScope(kind, name, variables.stream().map(treeReader::readVariable).toList()));
    }
  }

  private boolean isArrowFunction(JSFunctionData functionData) {
    return !functionData.isConstructor()
        && isArrowByFunction.computeIfAbsent(functionData, ScopeReader::hasArrowSyntax);
  }

  private static boolean hasArrowSyntax(JSFunctionData functionData) {
    FunctionNode function =
        SyntaxTree.findFunctionOf(functionData.getRootNode().getSourceSection());
    return function != null && function.isArrow();
  }
}
