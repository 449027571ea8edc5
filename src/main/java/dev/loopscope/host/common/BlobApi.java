package dev.loopscope.host.common;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.PromiseCapability;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.BinaryDataConverter;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.binding.NodeErrorFactory;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.Latency;
import dev.loopscope.text.CommonText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.SourceSpan;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** https://w3c.github.io/FileAPI/: {@code Blob} and {@code File}. */
public final class BlobApi {
  /** MODEL: Chromium fetches the bytes from another process, so a zero-delay timer fires first. */
  public static final Latency READ_LATENCY = Latency.ofRange(1, 1, 20, Blob.class);

  /** Schedules the completion of a read in a host-specific way. */
  private interface ReadScheduler {
    void scheduleCompletion(Blob blob, String methodName, Runnable resolve);
  }

  /** The service that creates the stream of a blob, from a package that depends on this one. */
  public interface StreamFactory {
    /**
     * Returns a stream that enqueues each of {@code chunks} when {@code readScheduler} runs its
     * read.
     */
    JsValue createStream(List<byte[]> chunks, Consumer<Runnable> readScheduler);
  }

  /** MODEL: the size of a chunk of a blob's stream in Chromium, where it varies from run to run. */
  private static final int STREAM_CHUNK_BYTES = 64 << 10;

  private final Realm realm;
  private final ReadScheduler readScheduler;

  private BlobApi(Realm realm, ReadScheduler readScheduler) {
    this.realm = realm;
    this.readScheduler = readScheduler;
  }

  /**
   * Installs the API for the browser, where a read completes in a task that {@code scheduleTask}
   * queues after {@link #READ_LATENCY}, with the caption passed to it.
   */
  public static void installInBrowser(Realm realm, BiConsumer<Job, LocalizableText> scheduleTask) {
    Agent agent = realm.getAgent();
    new BlobApi(
            realm,
            (blob, methodName, resolve) -> {
              Job job =
                  agent.createJob(
                      Card.Kind.TASK,
                      LocalizableText.ofLiteral(methodName + "()"),
                      LocalizableText.ofLiteral("Blob"),
                      SourceSpan.NONE,
                      resolve);
              scheduleTask.accept(job, CommonText.BLOB_READY.toText());
              agent.getStepRecorder().recordStep(CommonText.BLOB_READ.toText(), job);
            })
        .installApi();
  }

  /**
   * Installs the API for Node, where reading n parts takes 2n - 1 microtasks, and converting the
   * bytes takes one more.
   */
  static void installInNode(Realm realm) {
    Agent agent = realm.getAgent();
    new BlobApi(
            realm,
            (blob, methodName, resolve) -> {
              int readCount = Math.max(0, 2 * blob.partLengths.size() - 1);
              runAfterMicrotasks(
                  agent,
                  methodName.equals("blob.arrayBuffer") ? readCount : readCount + 1,
                  resolve);
            })
        .installApi();
  }

  private static void runAfterMicrotasks(Agent agent, int microtaskCount, Runnable action) {
    if (microtaskCount == 0) {
      action.run();
    } else {
      agent
          .getMicrotaskQueue()
          .add(
              agent.createUntracedJob(() -> runAfterMicrotasks(agent, microtaskCount - 1, action)));
    }
  }

  private void installApi() {
    realm
        .getGlobalObject()
        .defineLazyProperty("Blob", this::createBlobClass)
        .defineLazyProperty("File", this::createFileClass);
  }

  private JsValue createBlobClass() {
    return HostInterface.define(realm, "Blob")
        .setConstructor(
            call -> call.getThis().withPeer(createBlob(call, call.getArgument(1), null)))
        .addMembers(this::defineBlobMembers)
        .build();
  }

  private void defineBlobMembers(JsValue prototype) {
    prototype
        .defineGetter("size", call -> call.getPeer(Blob.class).getSize())
        .defineGetter("type", call -> call.getPeer(Blob.class).getType())
        .defineMethod("blob.slice", this::sliceBlob)
        .defineMethod("blob.stream", this::createStream);
    defineReadMethod(prototype, "blob.text", Blob::decodeText);
    defineReadMethod(
        prototype,
        "blob.arrayBuffer",
        blob -> BinaryDataConverter.createArrayBuffer(blob.copyBytes()));
    defineReadMethod(
        prototype, "blob.bytes", blob -> BinaryDataConverter.createUint8Array(blob.copyBytes()));
  }

  /** Node yields each part at once, and Chromium reads each chunk in a task. */
  private JsValue createStream(HostCall call) {
    Blob blob = call.getPeer(Blob.class);
    boolean isNode = realm.getHostType() == HostType.NODE;
    byte[] bytes = blob.copyBytes();
    var chunks = new ArrayList<byte[]>();
    for (int offset = 0; offset < bytes.length; offset += chunks.getLast().length) {
      int length = isNode ? blob.partLengths.get(chunks.size()) : STREAM_CHUNK_BYTES;
      chunks.add(Arrays.copyOfRange(bytes, offset, Math.min(bytes.length, offset + length)));
    }
    return realm
        .getServices()
        .getOrCreate(
            StreamFactory.class,
            unused -> {
              throw new IllegalStateException("realm has no StreamFactory service");
            })
        .createStream(
            chunks,
            isNode
                ? Runnable::run
                : read -> readScheduler.scheduleCompletion(blob, "blob.stream", read));
  }

  private JsValue createFileClass() {
    return HostInterface.define(realm, "File")
        .setSuperclass(realm.getIntrinsic("Blob"))
        .setConstructor(this::constructFile)
        .addMembers(
            prototype ->
                prototype
                    .defineGetter("name", call -> getFileInfo(call).name())
                    .defineGetter("lastModified", call -> getFileInfo(call).lastModified()))
        .build();
  }

  private void constructFile(HostCall call) {
    ArgumentConverters.requireArguments(call, "fileBits", "fileName");
    JsValue lastModified = call.getArgument(2).get("lastModified");
    var fileInfo =
        new Blob.FileInfo(
            call.getArgument(1).asString(),
            lastModified.isUndefined() ? TimeApi.readEpochMillis(realm) : lastModified.asNumber());
    call.getThis().withPeer(createBlob(call, call.getArgument(2), fileInfo));
  }

  private Blob.FileInfo getFileInfo(HostCall call) {
    return Optional.ofNullable(call.getPeer(Blob.class).fileInfo)
        .orElseThrow(
            () -> realm.getErrorHandler().createException("TypeError", "Illegal invocation"));
  }

  private Blob createBlob(HostCall call, JsValue options, Blob.@Nullable FileInfo fileInfo) {
    var bytes = new ByteArrayOutputStream();
    var partLengths = new ArrayList<Integer>();
    for (JsValue part : readBlobParts(call)) {
      byte[] partBytes = Blob.convertToBytes(part);
      bytes.writeBytes(partBytes);
      Blob nestedBlob = part.getPeer(Blob.class);
      partLengths.addAll(nestedBlob == null ? List.of(partBytes.length) : nestedBlob.partLengths);
    }
    return new Blob(
        bytes.toByteArray(),
        ArgumentConverters.toOptionalString(options.get("type"), ""),
        partLengths,
        fileInfo);
  }

  private List<JsValue> readBlobParts(HostCall call) {
    JsValue parts = call.getArgument(0);
    if (parts.isUndefined()) {
      return List.of();
    }
    if (parts.hasProperty(realm.getIntrinsic("Symbol.iterator"))) {
      return ArgumentConverters.iterableToList(parts);
    }
    throw realm.getHostType() == HostType.NODE
        ? new NodeErrorFactory(realm).createInvalidTypeError("sources", "a sequence", parts)
        : call.createTypeError(
            parts.isObject()
                ? "The object must have a callable @@iterator property."
                : "The provided value cannot be converted to a sequence.");
  }

  private JsValue sliceBlob(HostCall call) {
    Blob blob = call.getPeer(Blob.class);
    int start = resolveOffset(call.getArgument(0), 0, blob.getSize());
    int end = Math.max(start, resolveOffset(call.getArgument(1), blob.getSize(), blob.getSize()));
    return blob.sliceRange(start, end, ArgumentConverters.toOptionalString(call.getArgument(2), ""))
        .createWrapper(realm);
  }

  private static int resolveOffset(JsValue argument, int defaultOffset, int size) {
    int offset = argument.isUndefined() ? defaultOffset : (int) argument.asNumber();
    return Math.clamp(offset < 0 ? size + offset : offset, 0, size);
  }

  private void defineReadMethod(
      JsValue prototype, String methodName, Function<Blob, Object> converter) {
    prototype.defineMethod(
        methodName,
        call -> {
          Blob blob = call.getPeer(Blob.class);
          PromiseCapability capability = realm.getValues().createPromiseCapability();
          readScheduler.scheduleCompletion(
              blob, methodName, () -> capability.resolve(converter.apply(blob)));
          return capability.promise();
        });
  }
}
