package dev.loopscope.host.node.stream;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.BinaryDataConverter;
import dev.loopscope.host.node.core.NodeEnvironment;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code buffer} module, and the conversions between its values and Java bytes. */
public final class BufferModule {

  private static final String EXPECTED_DATA_TYPES =
      "of type string or an instance of Buffer, TypedArray, or DataView";

  private final NodeEnvironment env;
  private final Realm realm;

  private BufferModule(NodeEnvironment env) {
    this.env = env;
    realm = env.getRealm();
  }

  public static BufferModule of(NodeEnvironment env) {
    return env.getOrCreateService(BufferModule.class, BufferModule::new);
  }

  public static JsValue createExports(NodeEnvironment env) {
    return of(env).createModule();
  }

  /** Returns a {@code Buffer} backed by {@code bytes}, without copying. */
  public JsValue wrapBytes(byte[] bytes) {
    return realm
        .wrapGraalValue(BinaryDataConverter.createUint8Array(bytes))
        .withPrototype(env.requireBuiltIn("buffer").get("Buffer").get("prototype"));
  }

  /**
   * Returns {@code bytes} as a string if {@code encoding} names a known encoding, and otherwise as
   * a {@code Buffer}.
   */
  public JsValue toStringOrBuffer(byte[] bytes, JsValue encoding) {
    Optional<BufferEncoding> bufferEncoding =
        encoding.isString() ? BufferEncoding.findByName(encoding.asString()) : Optional.empty();
    return bufferEncoding
        .map(resolvedEncoding -> realm.toJsValue(resolvedEncoding.decodeBytes(bytes)))
        .orElseGet(() -> wrapBytes(bytes));
  }

  /**
   * Returns the bytes of {@code data}, which is either a string in {@code encoding} or binary data.
   */
  public byte[] toBytes(JsValue data, JsValue encoding, String argumentName) {
    return data.isString()
        ? parseEncoding(encoding).encodeText(data.asString())
        : BinaryDataConverter.copyBytes(data.getRaw())
            .orElseThrow(
                () ->
                    env.getErrorFactory()
                        .createInvalidTypeError(argumentName, EXPECTED_DATA_TYPES, data));
  }

  public byte[] toBytes(JsValue data, String argumentName) {
    return toBytes(data, realm.toJsValue(null), argumentName);
  }

  /**
   * Returns the concatenated bytes of the {@code chunks} that a stream passes to {@code _writev}.
   */
  public byte[] concatChunks(JsValue chunks) {
    var output = new ByteArrayOutputStream();
    chunks
        .asList()
        .forEach(
            entry ->
                output.writeBytes(toBytes(entry.get("chunk"), entry.get("encoding"), "chunk")));
    return output.toByteArray();
  }

  /** Returns a writable view of the memory of {@code buffer}. */
  public ByteBuffer getByteView(JsValue buffer, String argumentName) {
    return BinaryDataConverter.getByteView(buffer.getRaw())
        .orElseThrow(
            () ->
                env.getErrorFactory()
                    .createInvalidTypeError(
                        argumentName, "an instance of Buffer, TypedArray, or DataView", buffer));
  }

  BufferEncoding parseEncoding(JsValue encodingName) {
    return !encodingName.isString() || encodingName.asString().isEmpty()
        ? BufferEncoding.UTF8
        : getEncodingByName(encodingName.asString());
  }

  BufferEncoding getEncodingByName(String name) {
    return BufferEncoding.findByName(name)
        .orElseThrow(
            () ->
                env.getErrorFactory()
                    .createException(
                        "TypeError", "ERR_UNKNOWN_ENCODING", "Unknown encoding: " + name));
  }

  RuntimeException createOutOfBoundsError(@Nullable String argumentName) {
    return env.getErrorFactory()
        .createException(
            "RangeError",
            "ERR_BUFFER_OUT_OF_BOUNDS",
            argumentName == null
                ? "Attempt to access memory outside buffer bounds"
                : "\"" + argumentName + "\" is outside of buffer bounds");
  }

  private JsValue createModule() {
    JsValue module =
        realm
            .getValues()
            .createObject()
            .set("Buffer", new BufferClass(env, this).createConstructor())
            .defineAccessor(
                "INSPECT_MAX_BYTES",
                call -> BufferMethods.INSPECT_MAX_BYTES,
                call -> {
                  throw env.getAgent().abortAsUnsupported("buffer.INSPECT_MAX_BYTES = …");
                });
    for (String globalName : List.of("atob", "btoa", "Blob", "File")) {
      module.defineLazyProperty(globalName, () -> realm.getGlobalObject().get(globalName));
    }
    return module;
  }
}
