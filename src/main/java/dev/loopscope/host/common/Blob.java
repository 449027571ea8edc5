package dev.loopscope.host.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.BinaryDataConverter;
import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.engine.inspect.Inspectable;
import dev.loopscope.engine.values.SerializableHostObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The peer of a {@code Blob} or a {@code File}. Its bytes are immutable. */
public final class Blob implements Inspectable, SerializableHostObject {
  /** The additional attributes of a {@code File}. */
  record FileInfo(String name, double lastModified) {}

  private final byte[] bytes;
  private final String type;

  /** The lengths of the parts that the blob was made from, which Node reads one at a time. */
  final List<Integer> partLengths;

  final @Nullable FileInfo fileInfo;

  /** Creates a blob that takes ownership of {@code bytes}. */
  public Blob(byte[] bytes, String type) {
    this(bytes, type, List.of(bytes.length), null);
  }

  Blob(byte[] bytes, String type, List<Integer> partLengths, @Nullable FileInfo fileInfo) {
    this.partLengths = partLengths;
    this.bytes = bytes;
    this.type = type.matches("[ -~]*") ? type.toLowerCase(Locale.ROOT) : "";
    this.fileInfo = fileInfo;
  }

  /**
   * Returns the bytes of {@code blobPart} if it is a blob, buffer or view, otherwise its string
   * value encoded as UTF-8.
   */
  public static byte[] convertToBytes(JsValue blobPart) {
    Blob blob = blobPart.getPeer(Blob.class);
    return blob != null
        ? blob.copyBytes()
        : BinaryDataConverter.copyBytes(blobPart.getRaw())
            .orElseGet(() -> Utf8Codec.encodeText(blobPart.asString()));
  }

  /** Returns the bytes from {@code start} to {@code end} as a blob of type {@code sliceType}. */
  Blob sliceRange(int start, int end, String sliceType) {
    var lengths = new ArrayList<Integer>();
    int partStart = 0;
    for (int length : partLengths) {
      // Node keeps a part that ends exactly at start, as an empty one.
      if (start < end && partStart < end && partStart + length >= start) {
        lengths.add(Math.min(end, partStart + length) - Math.max(start, partStart));
      }
      partStart += length;
    }
    return new Blob(Arrays.copyOfRange(bytes, start, end), sliceType, lengths, null);
  }

  public byte[] copyBytes() {
    return bytes.clone();
  }

  public int getSize() {
    return bytes.length;
  }

  public String decodeText() {
    return new String(bytes, UTF_8);
  }

  public String getType() {
    return type;
  }

  /** Creates a JavaScript object in {@code realm} whose peer is this blob. */
  public JsValue createWrapper(Realm realm) {
    return realm
        .getValues()
        .createObject(realm.getIntrinsic(getClassName() + ".prototype"))
        .withPeer(this);
  }

  private String getClassName() {
    return fileInfo == null ? "Blob" : "File";
  }

  @Override
  public Function<Realm, JsValue> serializeObject() {
    return this::createWrapper;
  }

  @Override
  public HostObjectDescription describeObject() {
    HostObjectDescription description =
        HostObjectDescription.ofObject(getClassName())
            .addField("size", getSize())
            .addField("type", type);
    return fileInfo == null
        ? description
        : description
            .addField("name", fileInfo.name())
            .addField("lastModified", fileInfo.lastModified());
  }

  /** Returns the name of a {@code File}, or null for another blob. */
  public @Nullable String getFileName() {
    return fileInfo == null ? null : fileInfo.name();
  }

  /** Returns a file named {@code fileName} with the content of this blob. */
  public Blob toFile(Realm realm, String fileName) {
    double lastModified =
        fileInfo == null ? TimeApi.readEpochMillis(realm) : fileInfo.lastModified();
    return new Blob(bytes, type, partLengths, new FileInfo(fileName, lastModified));
  }
}
