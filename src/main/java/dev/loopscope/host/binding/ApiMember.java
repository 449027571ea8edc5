package dev.loopscope.host.binding;

import org.jspecify.annotations.Nullable;

/**
 * A member of an {@link ApiTable.Entry}.
 *
 * @param interfaceName the interface, namespace or module that declares it
 * @param detail the JSON of a constant, the {@code length} of a function, or the {@code typeof} of
 *     a value, which is {@code unknown} if no instance was sampled
 * @param linkedEntryName the entry that describes its value. It is empty for an object that has no
 *     entry, and null for a method or a value that may be primitive or null
 */
record ApiMember(
    String interfaceName, String name, Kind kind, String detail, @Nullable String linkedEntryName) {
  enum Kind {
    CONSTANT,
    FUNCTION,
    /** A function that reports errors by returning a rejected promise. */
    ASYNC_FUNCTION,
    VALUE,
    READ_ONLY_VALUE
  }

  /**
   * Parses {@code name=JSON}, {@code name(length)}, the asynchronous {@code name(length)~}, {@code
   * name:type} or the read-only {@code name:type!}. All but the first may end in {@code >entry}.
   */
  static ApiMember parse(String interfaceName, String text) {
    int nameLength = 0;
    while (Character.isJavaIdentifierPart(text.charAt(nameLength))) {
      nameLength++;
    }
    String name = text.substring(0, nameLength);
    if (text.charAt(nameLength) == '=') {
      return new ApiMember(
          interfaceName, name, Kind.CONSTANT, text.substring(nameLength + 1), null);
    }
    int linkIndex = text.indexOf('>');
    String link = linkIndex < 0 ? null : text.substring(linkIndex + 1);
    int endIndex = linkIndex < 0 ? text.length() : linkIndex;
    Kind kind =
        switch (text.charAt(endIndex - 1)) {
          case ')' -> Kind.FUNCTION;
          case '~' -> Kind.ASYNC_FUNCTION;
          case '!' -> Kind.READ_ONLY_VALUE;
          default -> Kind.VALUE;
        };
    int suffixLength = kind == Kind.VALUE ? 0 : kind == Kind.ASYNC_FUNCTION ? 2 : 1;
    return new ApiMember(
        interfaceName, name, kind, text.substring(nameLength + 1, endIndex - suffixLength), link);
  }

  boolean isFunction() {
    return kind == Kind.FUNCTION || kind == Kind.ASYNC_FUNCTION;
  }

  /** Returns whether this is an event handler attribute, such as {@code onclick}. */
  boolean isEventHandler() {
    return kind == Kind.VALUE
        && name.startsWith("on")
        && linkedEntryName == null
        && (detail.equals("object") || detail.equals("unknown"));
  }
}
