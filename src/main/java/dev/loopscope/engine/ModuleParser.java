package dev.loopscope.engine;

import com.oracle.js.parser.ParserException;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.NodeFactory;
import com.oracle.truffle.js.nodes.access.GlobalObjectNode;
import com.oracle.truffle.js.nodes.access.GlobalPropertyNode;
import com.oracle.truffle.js.nodes.access.GlobalScopeNode;
import com.oracle.truffle.js.nodes.access.JSTargetableNode;
import com.oracle.truffle.js.nodes.access.WritePropertyNode;
import com.oracle.truffle.js.parser.JavaScriptTranslator;
import com.oracle.truffle.js.runtime.Errors;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.objects.JSModuleData;
import com.oracle.truffle.js.runtime.objects.JSProperty;
import java.util.Set;

/**
 * Parses a module so that it can access each {@code let}, {@code const} and {@code class} that a
 * page's scripts declare. By default, GraalJS resolves a module's free identifiers on the global
 * object only.
 */
final class ModuleParser extends NodeFactory {
  private final JSRealm realm;

  private ModuleParser(JSRealm realm) {
    this.realm = realm;
  }

  static JSModuleData parseModule(JSRealm realm, Source source) {
    try {
      return JavaScriptTranslator.translateModule(
          new ModuleParser(realm), realm.getContext(), source);
    } catch (ParserException e) {
      throw Errors.createSyntaxError(e, realm.getContext());
    }
  }

  /** MODEL: a later script's declaration does not shadow a global property in a module. */
  private boolean isGlobalProperty(TruffleString name) {
    return realm.getGlobalObject().getShape().hasProperty(name)
        && !realm.getGlobalScope().getShape().hasProperty(name);
  }

  @Override
  public JSTargetableNode createReadGlobalProperty(JSContext context, TruffleString name) {
    return isGlobalProperty(name)
        ? super.createReadGlobalProperty(context, name)
        : new GlobalBindingReadNode(context, name);
  }

  /** Creates the node through which {@code typeof} reads a free identifier. */
  @Override
  public JSTargetableNode createReadProperty(
      JSContext context, JavaScriptNode base, TruffleString name) {
    return super.createReadProperty(context, resolveHolder(base, name, false), name);
  }

  @Override
  public WritePropertyNode createWriteProperty(
      JavaScriptNode target,
      TruffleString name,
      JavaScriptNode value,
      JSContext context,
      boolean isStrict,
      boolean isGlobal,
      boolean mustExist) {
    return super.createWriteProperty(
        resolveHolder(target, name, true), name, value, context, isStrict, isGlobal, mustExist);
  }

  private JavaScriptNode resolveHolder(JavaScriptNode base, TruffleString name, boolean isWrite) {
    return base instanceof GlobalObjectNode && !isGlobalProperty(name)
        ? new BindingHolderNode(realm.getContext(), name, isWrite)
        : base;
  }

  private static final class GlobalBindingReadNode extends GlobalPropertyNode {
    GlobalBindingReadNode(JSContext context, TruffleString name) {
      super(context, name, new BindingHolderNode(context, name, false));
    }
  }

  /** Evaluates to the global lexical scope if it has {@code name}, or else to the global object. */
  private static final class BindingHolderNode extends JavaScriptNode {
    private final JSContext context;
    private final TruffleString name;
    private final boolean isWrite;
    @Child private JavaScriptNode lexicalScopeNode;

    BindingHolderNode(JSContext context, TruffleString name, boolean isWrite) {
      this.context = context;
      this.name = name;
      this.isWrite = isWrite;
      lexicalScopeNode = GlobalScopeNode.createWithTDZCheck(context, name);
    }

    @Override
    public Object execute(VirtualFrame frame) {
      var binding = getRealm().getGlobalScope().getShape().getProperty(name);
      if (binding == null) {
        return getRealm().getGlobalObject();
      }
      Object lexicalScope = lexicalScopeNode.execute(frame);
      if (isWrite && JSProperty.isConst(binding)) {
        throw Errors.createTypeErrorConstReassignment(name, this);
      }
      return lexicalScope;
    }

    @Override
    protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> materializedTags) {
      return new BindingHolderNode(context, name, isWrite);
    }
  }
}
