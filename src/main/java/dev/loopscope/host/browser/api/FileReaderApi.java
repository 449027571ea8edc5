package dev.loopscope.host.browser.api;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.inspect.BinaryDataConverter;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.DomException;
import dev.loopscope.host.binding.ErrorPrefixes;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.browser.core.TaskSource;
import dev.loopscope.host.common.Blob;
import dev.loopscope.host.common.BlobApi;
import dev.loopscope.host.events.EventInterface;
import dev.loopscope.host.events.EventService;
import dev.loopscope.loop.Job;
import dev.loopscope.text.BrowserText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.SourceSpan;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.function.Function;

/** https://w3c.github.io/FileAPI/#APIASynch. MODEL: a blob is read as a single chunk. */
public final class FileReaderApi {

  private enum ReadyState {
    EMPTY,
    LOADING,
    DONE
  }

  private final GlobalScope scope;
  private final JsValue jsObject;
  private ReadyState readyState = ReadyState.EMPTY;
  private JsValue result;
  private JsValue error;
  private Runnable cancelPendingRead = () -> {};
  private int finishedReadCount;

  private FileReaderApi(GlobalScope scope, JsValue jsObject) {
    this.scope = scope;
    this.jsObject = jsObject.withPeer(this);
    result = scope.realm().getValues().getNull();
    error = result;
  }

  public static JsValue createInterfaceObject(GlobalScope scope) {
    JsValue interfaceObject =
        scope
            .getEventService()
            .createTargetSubclass(
                "FileReader",
                call -> new FileReaderApi(scope, call.getThis()),
                "loadstart",
                "progress",
                "load",
                "abort",
                "error",
                "loadend");

    interfaceObject
        .get("prototype")
        .defineGetter("readyState", call -> getPeer(call).readyState.ordinal())
        .defineGetter("result", call -> getPeer(call).result)
        .defineGetter("error", call -> getPeer(call).error)
        .defineVoidMethod("reader.abort", call -> getPeer(call).abortRead())
        .defineVoidMethod("reader.readAsText", call -> getPeer(call).readAsText(call))
        .defineVoidMethod(
            "reader.readAsDataURL",
            call -> getPeer(call).startRead(call, "readAsDataURL", FileReaderApi::toDataUrl))
        .defineVoidMethod(
            "reader.readAsArrayBuffer",
            call ->
                getPeer(call)
                    .startRead(
                        call,
                        "readAsArrayBuffer",
                        blob -> BinaryDataConverter.createArrayBuffer(blob.copyBytes())))
        .defineVoidMethod(
            "reader.readAsBinaryString",
            call ->
                getPeer(call)
                    .startRead(
                        call,
                        "readAsBinaryString",
                        blob -> new String(blob.copyBytes(), StandardCharsets.ISO_8859_1)));
    return HostInterface.complete("FileReader", interfaceObject);
  }

  private static FileReaderApi getPeer(HostCall call) {
    return call.getPeer(FileReaderApi.class);
  }

  private static String toDataUrl(Blob blob) {
    return "data:%s;base64,%s"
        .formatted(
            blob.getType().isEmpty() ? "application/octet-stream" : blob.getType(),
            Base64.getEncoder().encodeToString(blob.copyBytes()));
  }

  private void readAsText(HostCall call) {
    String encoding = ArgumentConverters.toOptionalString(call.getArgument(1), "utf-8");
    if (!encoding.matches("(?i)utf-?8")) {
      throw scope.getAgent().abortAsUnsupported("FileReader.readAsText: " + encoding);
    }
    startRead(call, "readAsText", blob -> blob.decodeText().replaceFirst("^\uFEFF", ""));
  }

  private void startRead(HostCall call, String methodName, Function<Blob, Object> converter) {

    String errorPrefix = ErrorPrefixes.formatForMethod(methodName, "FileReader");
    Blob blob = call.getArgument(0).getPeer(Blob.class);
    if (blob == null) {
      throw scope
          .realm()
          .getErrorHandler()
          .createException("TypeError", errorPrefix + "parameter 1 is not of type 'Blob'.");
    }
    if (readyState == ReadyState.LOADING) {
      throw scope.createDomException(
          "InvalidStateError", errorPrefix + "The object is already busy reading Blobs.");
    }
    readyState = ReadyState.LOADING;
    result = scope.realm().getValues().getNull();
    error = result;
    Job task =
        scope
            .getAgent()
            .createJob(
                Card.Kind.TASK,
                LocalizableText.ofLiteral(methodName + "()"),
                LocalizableText.ofLiteral("FileReader"),
                SourceSpan.NONE,
                () -> completeRead(blob, converter));
    cancelPendingRead =
        scope
            .loop()
            .queueTaskAfter(
                TaskSource.FILE_READING,
                BlobApi.READ_LATENCY,
                task,
                BrowserText.READER_READY.toText());
    scope.getAgent().getStepRecorder().recordStep(BrowserText.READER_READ.toText(), task);
  }

  /**
   * Fires the progress events and stores the result, unless a listener aborts the read or starts
   * another.
   */
  private void completeRead(Blob blob, Function<Blob, Object> converter) {
    int initialReadCount = finishedReadCount;
    int byteCount = blob.getSize();
    fireProgressEvent("loadstart", 0, byteCount);
    if (initialReadCount == finishedReadCount && byteCount > 0) {
      fireProgressEvent("progress", byteCount, byteCount);
    }
    if (initialReadCount == finishedReadCount) {
      result = scope.realm().toJsValue(converter.apply(blob));
      finishRead("load", byteCount);
    }
  }

  private void abortRead() {
    if (readyState == ReadyState.LOADING) {
      cancelPendingRead.run();
      error =
          DomException.createException(
              scope.realm(),
              "AbortError",
              "An ongoing operation was aborted, typically with a call to abort().");
      finishRead("abort", 0);
    }
  }

  private void finishRead(String eventType, int byteCount) {
    finishedReadCount++;
    readyState = ReadyState.DONE;
    fireProgressEvent(eventType, byteCount, byteCount);
    if (readyState != ReadyState.LOADING) {
      fireProgressEvent("loadend", byteCount, byteCount);
    }
  }

  private void fireProgressEvent(String eventType, int loadedBytes, int totalBytes) {
    EventService eventService = scope.getEventService();
    eventService.fireEvent(
        jsObject,
        eventService
            .createEvent(EventInterface.PROGRESS, eventType)
            .withAttribute("lengthComputable", true)
            .withAttribute("loaded", loadedBytes)
            .withAttribute("total", totalBytes));
  }
}
