package dev.loopscope.host.fetch;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.binding.LiveIteratorFactory;
import dev.loopscope.host.common.Blob;
import dev.loopscope.trace.HostType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Implements the {@code FormData} class. */
public final class FormDataApi {
  /** The peer of a DOM element, which supplies the initial entries if it is a form. */
  public interface EntrySource {
    /** Returns the entries, whose values are strings or blobs, or empty if this is not a form. */
    Optional<List<Map.Entry<String, Object>>> constructEntryList();
  }

  private final Realm realm;
  private final boolean isNode;

  FormDataApi(Realm realm) {
    this.realm = realm;
    isNode = realm.getHostType() == HostType.NODE;
  }

  JsValue createClass() {
    return HostInterface.define(realm, "FormData")
        .setConstructor(this::constructFormData)
        .addMembers(this::defineMembers)
        .build();
  }

  /** Creates a {@code FormData} of {@code entries}, whose values are strings or blobs. */
  JsValue createInstance(List<Map.Entry<String, Object>> entries) {
    return realm
        .getValues()
        .createObject(realm.getIntrinsic("FormData.prototype"))
        .withPeer(createPeer(entries));
  }

  private FormData createPeer(List<Map.Entry<String, Object>> entries) {
    var formData = new FormData();
    for (Map.Entry<String, Object> entry : entries) {
      formData.entries.add(
          Map.entry(
              entry.getKey(),
              entry.getValue() instanceof Blob blob
                  ? blob.createWrapper(realm)
                  : realm.toJsValue(entry.getValue())));
    }
    return formData;
  }

  private void constructFormData(HostCall call) {
    JsValue form = call.getArgument(0);
    List<Map.Entry<String, Object>> entries =
        form.isUndefined()
            ? List.of()
            : Optional.ofNullable(form.getPeer(EntrySource.class))
                .flatMap(EntrySource::constructEntryList)
                .orElseThrow(
                    () ->
                        call.createTypeError(
                            isNode
                                ? "FormData constructor: Argument 1 could not be converted to: undefined."
                                : "parameter 1 is not of type 'HTMLFormElement'."));
    if (!call.getArgument(1).isNullish() && !form.isUndefined()) {
      throw realm.getAgent().abortAsUnsupported("new FormData(form, submitter)");
    }
    call.getThis().withPeer(createPeer(entries));
  }

  private void defineMembers(JsValue prototype) {
    prototype
        .defineProperty(realm.getIntrinsic("Symbol.toStringTag"), "FormData")
        .defineVoidMethod(
            "formData.append", call -> getFormData(call).entries.add(readEntry(call, "append")))
        .defineVoidMethod(
            "formData.set", call -> getFormData(call).setEntry(readEntry(call, "set")))
        .defineVoidMethod(
            "formData.delete", call -> getFormData(call).removeEntries(readName(call, "delete", 1)))
        .defineMethod(
            "formData.get",
            call ->
                findValues(call, "get").stream().findFirst().orElse(realm.getValues().getNull()))
        .defineMethod("formData.getAll", call -> findValues(call, "getAll"))
        .defineMethod("formData.has", call -> !findValues(call, "has").isEmpty());
    LiveIteratorFactory.defineIterationMethods(
        prototype, "FormData", "formData", call -> getFormData(call).entries);
  }

  private static FormData getFormData(HostCall call) {
    return call.getPeer(FormData.class);
  }

  private List<JsValue> findValues(HostCall call, String methodName) {
    return getFormData(call).findValues(readName(call, methodName, 1));
  }

  private static String readName(HostCall call, String methodName, int requiredCount) {
    if (call.getArgumentCount() < requiredCount) {
      throw call.createTypeError(
          "FormData.%s: %d argument%s required, but%s %d found."
              .formatted(
                  methodName,
                  requiredCount,
                  requiredCount == 1 ? "" : "s",
                  call.getArgumentCount() == 0 ? "" : " only",
                  call.getArgumentCount()));
    }
    return call.getArgument(0).asString();
  }

  // https://html.spec.whatwg.org/#create-an-entry
  private Map.Entry<String, JsValue> readEntry(HostCall call, String methodName) {
    String name = readName(call, methodName, 2);
    JsValue value = call.getArgument(1);
    Blob blob = value.getPeer(Blob.class);
    if (blob != null) {
      JsValue fileName = call.getArgument(2);
      return Map.entry(
          name, convertToFile(value, blob, fileName.isUndefined() ? null : fileName.asString()));
    }
    if (call.getArgumentCount() > 2) {
      throw call.createTypeError(
          isNode
              ? "Failed to execute '%s' on 'FormData': parameter 2 is not of type 'Blob'"
                  .formatted(methodName)
              : "parameter 2 is not of type 'Blob'.");
    }
    return Map.entry(name, realm.toJsValue(value.asString()));
  }

  private JsValue convertToFile(JsValue value, Blob blob, @Nullable String fileName) {
    return fileName == null && blob.getFileName() != null
        ? value
        : blob.toFile(realm, fileName == null ? "blob" : fileName).createWrapper(realm);
  }
}
