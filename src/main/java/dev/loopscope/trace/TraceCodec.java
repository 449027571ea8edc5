package dev.loopscope.trace;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import com.fasterxml.jackson.dataformat.smile.SmileGenerator;
import com.fasterxml.jackson.dataformat.smile.databind.SmileMapper;
import dev.loopscope.text.LocalizableText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Encodes and decodes trace values. Both processes run the same jar and nothing is persisted, so
 * the format is unversioned.
 */
public final class TraceCodec {
  private static final ObjectMapper MAPPER = createMapper();

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, include = JsonTypeInfo.As.WRAPPER_ARRAY)
  private interface TypeInfoMixIn {}

  private TraceCodec() {}

  public static byte[] encodeValue(Object value) {
    try {
      return MAPPER.writeValueAsBytes(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static <T> T decodeValue(byte[] bytes, Class<T> type) {
    try {
      return MAPPER.readValue(bytes, type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static byte[] encodeSteps(List<TraceStep> steps) {
    var bytes = new ByteArrayOutputStream();
    try (var generator = MAPPER.createGenerator(bytes)) {
      new StepWriter(generator).writeSteps(steps);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  static List<TraceStep> decodeSteps(byte[] bytes) {
    try (var parser = MAPPER.createParser(bytes)) {
      return new StepReader(parser).readSteps();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static ObjectMapper createMapper() {
    var mapper =
        SmileMapper.builder()
            .enable(SmileGenerator.Feature.CHECK_SHARED_STRING_VALUES)
            .enable(SmileGenerator.Feature.LENIENT_UTF_ENCODING)
            .enable(SerializationFeature.WRITE_ENUMS_USING_INDEX)
            .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
            .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
            .addMixIn(StepChange.class, TypeInfoMixIn.class)
            .addMixIn(StepAnnotation.class, TypeInfoMixIn.class)
            .build();
    var arrayShapedTypes =
        new ArrayList<Class<?>>(List.of(LocalizableText.class, SourceSpan.class, CardSlot.class));
    for (Class<?> sealedType : List.of(StepChange.class, StepAnnotation.class)) {
      for (Class<?> subtype : sealedType.getPermittedSubclasses()) {
        mapper.registerSubtypes(new NamedType(subtype, subtype.getSimpleName()));
        arrayShapedTypes.add(subtype);
      }
    }
    for (Class<?> type : arrayShapedTypes) {
      mapper.configOverride(type).setFormat(JsonFormat.Value.forShape(JsonFormat.Shape.ARRAY));
    }
    return mapper;
  }
}
