package dev.loopscope.host.binding;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.PromiseCapability;
import dev.loopscope.engine.ProxyFactory;
import dev.loopscope.engine.Realm;
import dev.loopscope.trace.HostType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Applies the {@link ApiTable} to the objects of one realm, for {@link HostInterface}. */
final class InterfaceCompleter {
  /** The ECMAScript built-ins that have members in the real host which GraalJS lacks. */
  private static final Map<HostType, List<String>> INCOMPLETE_INTRINSICS =
      Map.of(
          HostType.BROWSER,
              List.of(
                  "Date.prototype",
                  "Intl",
                  "Intl.Locale.prototype",
                  "Iterator",
                  "Iterator.prototype",
                  "Map.prototype",
                  "WeakMap.prototype"),
          HostType.NODE, List.of("Intl.Locale.prototype"));

  /**
   * The objects of Node whose functions are methods or async functions, which reject {@code new}.
   */
  private static final Set<String> NODE_METHOD_OWNERS = Set.of("console", "fs/promises", "path");

  private final Realm realm;
  private final ApiTable table;
  final MemberStubFactory stubFactory;
  private final Map<JsValue, String> entryNamesByObject = new HashMap<>();

  private String globalEntryName = "";

  private InterfaceCompleter(Realm realm) {
    this.realm = realm;
    table = ApiTable.of(realm.getHostType());
    stubFactory = new MemberStubFactory(realm, table);
  }

  static InterfaceCompleter of(Realm realm) {
    return realm.getServices().getOrCreate(InterfaceCompleter.class, InterfaceCompleter::new);
  }

  void completeObject(String name, JsValue object) {
    String prototypeName = name + ApiTable.PROTOTYPE_SUFFIX;
    if (!object.isFunction()) {
      completeEntry(resolveInstanceEntryName(name), object);
    } else if (completeEntry(name, object)) {
      bindFunction(object, table.findMember(name, "constructor"));
      JsValue prototype = object.get("prototype");
      // The members of the global object are its own, not those of its interface.
      if (prototype.isObject()
          && !prototypeName.equals(globalEntryName)
          && table.findEntry(prototypeName) != null) {
        completeEntry(prototypeName, prototype);
      }
    }
  }

  /** Resolves the missing globals on demand, because defining them all would slow every run. */
  void completeGlobal(String name) {
    String entryName = resolveInstanceEntryName(name);
    globalEntryName = entryName;
    JsValue global = realm.getGlobalObject();
    if (realm.getHostType() == HostType.BROWSER) {
      for (String key : global.getKeys()) {
        bindMember(global, entryName, key);
      }
    }
    for (String path : requireNonNull(INCOMPLETE_INTRINSICS.get(realm.getHostType()))) {
      stubFactory.defineMissingStubs(
          realm.getIntrinsic(path), requireNonNull(table.findEntry(path)), path);
    }
    var stubsByName = new HashMap<String, JsValue>();
    ProxyFactory.installFallback(
        global,
        key -> table.findMember(entryName, key) != null,
        key -> {
          ApiMember member = requireNonNull(table.findMember(entryName, key));
          if (member.isEventHandler()) {
            return stubFactory.getHandler(global, member);
          }
          return stubFactory.hasStubValue(member)
              ? stubsByName.computeIfAbsent(key, unused -> stubFactory.getValue(member, key))
              : stubFactory.getValue(member, key);
        },
        (key, value) -> {
          ApiMember member = requireNonNull(table.findMember(entryName, key));
          if (member.isEventHandler()) {
            stubFactory.setHandler(global, member, value);
          } else {
            global.defineEnumerableProperty(key, value);
          }
        });
  }

  void bindGlobalFunction(String name, JsValue function) {
    bindFunction(function, table.findMember(globalEntryName, name));
  }

  private String resolveInstanceEntryName(String name) {
    String prototypeName = name + ApiTable.PROTOTYPE_SUFFIX;
    return table.findEntry(prototypeName) != null ? prototypeName : name;
  }

  /** Returns false if {@code object} was already complete. */
  private boolean completeEntry(String entryName, JsValue object) {
    ApiTable.Entry ownEntry = table.findEntry(entryName);
    if (ownEntry == null) {
      throw new IllegalArgumentException("The API table has no entry " + entryName);
    }
    if (entryNamesByObject.putIfAbsent(object, entryName) != null) {
      return false;
    }
    for (String key : object.getOwnPropertyNames()) {
      bindMember(object, entryName, key);
    }
    String displayName = getDisplayName(ownEntry);
    Set<String> inheritedNames = getInheritedEntryNames(object);
    for (ApiTable.Entry entry : table.getChain(entryName)) {
      if (inheritedNames.contains(entry.name())) {
        break;
      }
      stubFactory.defineMissingStubs(object, entry, displayName);
    }
    return true;
  }

  /**
   * Returns the name of {@code entry}, or of the global that is its instance, such as {@code
   * crypto}.
   */
  private String getDisplayName(ApiTable.Entry entry) {
    String name = entry.getInterfaceName();
    String globalName = Character.toLowerCase(name.charAt(0)) + name.substring(1);
    ApiMember global =
        table.findMember(
            realm.getHostType() == HostType.NODE ? "globalThis" : "Window.prototype", globalName);
    return global != null && entry.name().equals(global.linkedEntryName()) ? globalName : name;
  }

  /** Returns the entries that have been applied to the prototypes of {@code object}. */
  private Set<String> getInheritedEntryNames(JsValue object) {
    var names = new HashSet<String>();
    for (JsValue parent = object.getPrototype();
        parent.isObject();
        parent = parent.getPrototype()) {
      names.add(entryNamesByObject.getOrDefault(parent, ""));
    }
    return names;
  }

  /**
   * Binds the method, or completes the class or namespace, that {@code owner} has at {@code key}.
   */
  private void bindMember(JsValue owner, String entryName, String key) {
    ApiMember member = key.equals("constructor") ? null : table.findMember(entryName, key);
    JsValue value = member == null ? null : owner.getOwnDataValue(key);
    if (member == null || value == null || !value.isObject()) {
      return;
    }
    String linkedEntryName = member.linkedEntryName();
    if (linkedEntryName == null) {
      bindFunction(value, member);
      if (realm.getHostType() == HostType.NODE && NODE_METHOD_OWNERS.contains(entryName)) {
        rejectConstruction(value, entryName + "." + key);
      }
    } else if (linkedEntryName.equals(entryName + "." + key)) {
      completeObject(linkedEntryName, value);
    }
  }

  private void rejectConstruction(JsValue function, String qualifiedName) {
    function.decorateHostFunction(
        body ->
            call -> {
              if (!call.getNewTarget().isUndefined()) {
                throw call.createTypeError(qualifiedName + " is not a constructor");
              }
              return body.run(call);
            });
  }

  /** Adds the checks of Chromium's bindings. Node's functions validate their own arguments. */
  private void bindFunction(JsValue function, @Nullable ApiMember member) {
    if (member != null && member.isFunction() && realm.getHostType() == HostType.BROWSER) {
      int requiredCount = Integer.parseInt(member.detail());
      function.decorateHostFunction(body -> call -> invokeBody(body, call, member, requiredCount));
    }
  }

  private @Nullable Object invokeBody(
      HostFunctionBody body, HostCall call, ApiMember member, int requiredCount) {
    boolean isConstructor = member.name().equals("constructor");
    call.setErrorPrefixSupplier(
        () ->
            isConstructor
                ? ErrorPrefixes.formatForConstructor(member.interfaceName())
                : ErrorPrefixes.formatForMethod(member.name(), member.interfaceName()));
    if (isConstructor && call.getNewTarget().isUndefined()) {
      throw call.createTypeError(
          "Please use the 'new' operator, this DOM object constructor cannot be called as a function.");
    }
    if (call.getArgumentCount() >= requiredCount) {
      return body.run(call);
    }
    String message =
        "%d argument%s required, but only %d present."
            .formatted(requiredCount, requiredCount == 1 ? "" : "s", call.getArgumentCount());
    if (member.kind() != ApiMember.Kind.ASYNC_FUNCTION) {
      throw call.createTypeError(message);
    }
    PromiseCapability capability = realm.getValues().createPromiseCapability();
    capability.reject(
        realm.getErrorHandler().createError("TypeError", call.getErrorPrefix() + message));
    return capability.promise();
  }
}
