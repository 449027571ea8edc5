package dev.loopscope.host.binding;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.ProxyFactory;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.TypeofProbe;
import dev.loopscope.trace.HostType;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Creates the stubs of real members that are not simulated. A stub has the real {@code typeof}, and
 * ends the run as unsupported when it is used.
 */
final class MemberStubFactory {
  /**
   * The functions of Node's modules that {@code Object.keys} omits, which the table does not
   * record.
   */
  private static final Set<String> NON_ENUMERABLE_FUNCTIONS =
      Set.of(
          "console._stderrErrorHandler",
          "console._stdoutErrorHandler",
          "crypto.prng",
          "crypto.pseudoRandomBytes",
          "crypto.rng",
          "module._compile",
          "module.load");

  private final Realm realm;
  private final ApiTable table;
  @Nullable EventHandlerStore handlerStore;

  MemberStubFactory(Realm realm, ApiTable table) {
    this.realm = realm;
    this.table = table;
  }

  /**
   * Defines the stub of {@code member} on {@code owner}. It is not enumerable, so that copying or
   * printing {@code owner} does not read it, unless it is a function of a Node module.
   */
  void defineStub(JsValue owner, ApiMember member, String qualifiedName) {
    if (member.isEventHandler()) {
      owner.defineNonEnumerableAccessor(
          member.name(),
          call -> getHandler(call.getThis(), member),
          call -> setHandler(call.getThis(), member, call.getArgument(0)));
      return;
    }
    if (hasStubValue(member)) {
      owner.defineLazyProperty(member.name(), () -> getValue(member, qualifiedName));
      if (member.isFunction() && isEnumerableExport(member)) {
        owner.setEnumerable(member.name());
      }
      return;
    }
    Consumer<HostCall> setter =
        call -> {
          // An attribute of a Web API acts on assignment, whereas Node's are plain properties.
          if (realm.getHostType() == HostType.BROWSER) {
            throw realm.getAgent().abortAsUnsupported(qualifiedName);
          }
          call.getThis().defineEnumerableProperty(member.name(), call.getArgument(0));
        };
    owner.defineNonEnumerableAccessor(
        member.name(),
        call -> getValue(member, qualifiedName),
        member.kind() == ApiMember.Kind.READ_ONLY_VALUE && realm.getHostType() == HostType.BROWSER
            ? null
            : setter);
  }

  /** The table names a module by its specifier, and a class with a capital letter. */
  private boolean isEnumerableExport(ApiMember member) {
    String interfaceName = member.interfaceName();
    return realm.getHostType() == HostType.NODE
        && !NON_ENUMERABLE_FUNCTIONS.contains(interfaceName + "." + member.name())
        && !interfaceName.contains(".")
        && interfaceName.equals(interfaceName.toLowerCase(Locale.ROOT));
  }

  JsValue getHandler(JsValue target, ApiMember attribute) {
    return requireNonNull(handlerStore)
        .getHandler(target, attribute.name().substring("on".length()));
  }

  void setHandler(JsValue target, ApiMember attribute, JsValue callback) {
    requireNonNull(handlerStore)
        .setHandler(target, attribute.name().substring("on".length()), callback);
  }

  /** Returns whether {@code member} can be read without ending the run. */
  boolean hasStubValue(ApiMember member) {
    return member.kind() == ApiMember.Kind.CONSTANT
        || member.isFunction()
        || member.isEventHandler()
        || member.linkedEntryName() != null
        || member.detail().equals("undefined");
  }

  /** Returns the result of reading {@code member}, or ends the run if that is unknown. */
  JsValue getValue(ApiMember member, String qualifiedName) {
    String linkedEntryName = member.linkedEntryName();
    if (member.kind() == ApiMember.Kind.CONSTANT) {
      return realm.getValues().parseJson(member.detail());
    } else if (member.isFunction()) {
      return createFunctionStub(member, qualifiedName);
    } else if (member.isEventHandler()) {
      return realm.getValues().getNull();
    } else if (linkedEntryName != null) {
      return createObjectStub(linkedEntryName, qualifiedName);
    }
    JsValue placeholder = createPlaceholder(member.detail());
    if (placeholder == null || !(placeholder.isUndefined() || TypeofProbe.isReadingOperand())) {
      throw realm.getAgent().abortAsUnsupported(qualifiedName);
    }
    return placeholder;
  }

  /** Returns any value whose {@code typeof} is {@code typeName}. */
  private @Nullable JsValue createPlaceholder(String typeName) {
    return switch (typeName) {
      case "boolean" -> realm.toJsValue(false);
      case "number" -> realm.toJsValue(0);
      case "string" -> realm.toJsValue("");
      case "undefined" -> realm.toJsValue(null);
      case "object" -> realm.getValues().getNull();
      case "function" -> realm.getIntrinsic("JSON.parse");
      case "symbol" -> realm.getIntrinsic("Symbol.iterator");
      default -> null;
    };
  }

  private JsValue createFunctionStub(ApiMember member, String qualifiedName) {
    JsValue prototype = realm.getValues().createObject();
    JsValue function =
        realm
            .getValues()
            .createConstructor(member.name(), prototype, createAbortBody(qualifiedName));
    String entryName = member.linkedEntryName();
    if (entryName != null) {
      defineMissingStubs(function, entryName, qualifiedName);
      defineMissingStubs(prototype, entryName + ApiTable.PROTOTYPE_SUFFIX, qualifiedName);
    }
    return function;
  }

  private void defineMissingStubs(JsValue owner, String entryName, String ownerName) {
    for (ApiTable.Entry entry : table.getChain(entryName)) {
      defineMissingStubs(owner, entry, ownerName);
    }
  }

  /** Stubs each member of {@code entry} that {@code owner} neither has nor inherits. */
  void defineMissingStubs(JsValue owner, ApiTable.Entry entry, String ownerName) {
    for (ApiMember member : entry.members().values()) {
      if (!owner.hasProperty(member.name())) {
        defineStub(owner, member, ownerName + "." + member.name());
      }
    }
  }

  /** Creates an object on which only the members of the entry {@code entryName} can be read. */
  private JsValue createObjectStub(String entryName, String qualifiedName) {
    JsValue target = realm.getValues().createObject().set("notSimulated", qualifiedName);
    HostFunctionBody abortBody = createAbortBody(qualifiedName);
    var valuesByName = new HashMap<String, JsValue>();
    HostFunctionBody getTrap =
        call -> {
          JsValue key = call.getArgument(1);
          ApiMember member = key.isString() ? table.findMember(entryName, key.asString()) : null;
          if (member != null) {
            String memberName = qualifiedName + "." + member.name();
            return hasStubValue(member)
                ? valuesByName.computeIfAbsent(memberName, name -> getValue(member, name))
                : getValue(member, memberName);
          }
          // Resolving a promise with the object reads "then".
          boolean isProbe =
              key.isString()
                  && (key.asString().equals("then")
                      || (!entryName.isEmpty() && TypeofProbe.isReadingOperand()));
          return isProbe ? target.get(key) : abortBody.run(call);
        };
    HostFunctionBody hasTrap =
        call ->
            call.getArgument(1).isString()
                && table.findMember(entryName, call.getArgument(1).asString()) != null;
    return ProxyFactory.createProxy(
        target,
        Map.of(
            "get", getTrap,
            "has", entryName.isEmpty() ? abortBody : hasTrap,
            "set", abortBody,
            "ownKeys", abortBody));
  }

  private HostFunctionBody createAbortBody(String qualifiedName) {
    return call -> {
      throw realm.getAgent().abortAsUnsupported(qualifiedName);
    };
  }
}
