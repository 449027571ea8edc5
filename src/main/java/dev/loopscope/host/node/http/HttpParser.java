package dev.loopscope.host.node.http;

import dev.loopscope.host.node.stream.BufferEncoding;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Parses HTTP/1.1 messages (RFC 9112) incrementally, from chunks of any size. */
final class HttpParser {
  /** Receives the parser's events. */
  interface Listener {
    /**
     * Handles the start line and headers. Returns false if the message has no body regardless of
     * its headers.
     */
    boolean onHeadersComplete(MessageHead head);

    void onBody(byte[] bytes);

    void onMessageComplete();

    /** Called for each header that follows a chunked body. */
    default void onTrailer() {}
  }

  /**
   * A start line and its headers.
   *
   * @param startLine method, target and version, or version, status code and reason phrase
   * @param rawHeaders alternating names and values, as received
   */
  record MessageHead(List<String> startLine, List<String> rawHeaders) {
    boolean isResponse() {
      return startLine.getFirst().startsWith("HTTP/");
    }

    String getHttpVersion() {
      return startLine.get(isResponse() ? 0 : 2).substring("HTTP/".length());
    }

    int getStatusCode() {
      return Integer.parseInt(startLine.get(1));
    }

    /**
     * Returns the value of the header {@code name} in lower case, or the empty string if it is
     * absent.
     */
    String getHeader(String name) {
      for (int i = 0; i < rawHeaders.size(); i += 2) {
        if (rawHeaders.get(i).equalsIgnoreCase(name)) {
          return rawHeaders.get(i + 1).toLowerCase(Locale.ROOT);
        }
      }
      return "";
    }

    boolean shouldKeepAlive() {
      String connection = getHeader("connection");
      return getHttpVersion().equals("1.1")
          ? !connection.contains("close")
          : connection.contains("keep-alive");
    }
  }

  private enum State {
    HEAD,
    BODY,
    BODY_UNTIL_EOF,
    CHUNK_SIZE,
    CHUNK_DATA,
    TRAILER,
    ERROR
  }

  private static final Pattern REQUEST_LINE_PATTERN =
      Pattern.compile("([A-Z-]+) (\\S+) (HTTP/\\d\\.\\d)");
  private static final Pattern STATUS_LINE_PATTERN =
      Pattern.compile("(HTTP/\\d\\.\\d) (\\d{3}) ?(.*)");
  private static final Pattern CHUNK_SIZE_PATTERN = Pattern.compile("(\\p{XDigit}{1,7})(;.*)?");

  private final boolean parsesResponses;
  private final Listener listener;
  private final StringBuilder inputBuffer = new StringBuilder();
  private State state = State.HEAD;
  private long remainingBytes;

  HttpParser(boolean parsesResponses, Listener listener) {
    this.parsesResponses = parsesResponses;
    this.listener = listener;
  }

  /** Parses {@code bytes}. Returns false if the input is not valid HTTP. */
  boolean parseBytes(byte[] bytes) {
    inputBuffer.append(BufferEncoding.LATIN1.decodeBytes(bytes));
    boolean hasProgressed = true;
    while (hasProgressed && !inputBuffer.isEmpty()) {
      hasProgressed = parseNextElement();
    }
    return state != State.ERROR;
  }

  /** Signals EOF, which completes a response that has no declared length. */
  void handleEof() {
    if (state == State.BODY_UNTIL_EOF) {
      completeMessage();
    }
  }

  boolean isBetweenMessages() {
    return state == State.HEAD && inputBuffer.isEmpty();
  }

  private boolean parseNextElement() {
    return switch (state) {
      case HEAD -> {
        if (!parsesResponses && !inputBuffer.substring(0, 1).matches("[A-Z\\r\\n]")) {
          state = State.ERROR;
        }
        yield state == State.HEAD && consumeUntil("\r\n\r\n", this::parseHead);
      }
      case BODY, CHUNK_DATA, BODY_UNTIL_EOF -> {
        parseBody();
        yield true;
      }
      case CHUNK_SIZE -> consumeUntil("\r\n", this::parseChunkSize);
      case TRAILER -> consumeUntil("\r\n", this::parseTrailer);
      case ERROR -> false;
    };
  }

  private boolean consumeUntil(String delimiter, Consumer<String> handler) {
    int delimiterIndex = inputBuffer.indexOf(delimiter);
    if (delimiterIndex >= 0) {
      handler.accept(consumeInput(delimiterIndex + delimiter.length()).strip());
    }
    return delimiterIndex >= 0;
  }

  private void parseHead(String text) {
    List<String> lines = List.of(text.split("\r\n", -1));
    Matcher startLineMatcher =
        (parsesResponses ? STATUS_LINE_PATTERN : REQUEST_LINE_PATTERN).matcher(lines.getFirst());
    List<String> rawHeaders =
        lines.stream()
            .skip(1)
            .flatMap(line -> Stream.of(line.split(":", 2)))
            .map(String::strip)
            .toList();
    state = State.ERROR;
    if (startLineMatcher.matches() && rawHeaders.size() == 2 * (lines.size() - 1)) {
      var head =
          new MessageHead(
              List.of(
                  startLineMatcher.group(1), startLineMatcher.group(2), startLineMatcher.group(3)),
              rawHeaders);
      if (head.getHeader("content-length").matches("\\d{0,18}")) {
        beginBody(head);
      }
    }
  }

  private void beginBody(MessageHead head) {
    String contentLength = head.getHeader("content-length");
    if (head.getHeader("transfer-encoding").contains("chunked")) {
      state = State.CHUNK_SIZE;
    } else if (contentLength.isEmpty() && parsesResponses) {
      state = State.BODY_UNTIL_EOF;
      remainingBytes = Long.MAX_VALUE;
    } else {
      state = State.BODY;
      remainingBytes = contentLength.isEmpty() ? 0 : Long.parseLong(contentLength);
    }
    boolean hasNoBody =
        parsesResponses
            && (head.getStatusCode() < 200
                || head.getStatusCode() == 204
                || head.getStatusCode() == 304);
    if (!listener.onHeadersComplete(head)
        || hasNoBody
        || (state == State.BODY && remainingBytes == 0)) {
      completeMessage();
    }
  }

  private void parseBody() {
    String chunk = consumeInput((int) Math.min(remainingBytes, inputBuffer.length()));
    remainingBytes -= chunk.length();
    listener.onBody(BufferEncoding.LATIN1.encodeText(chunk));
    if (remainingBytes == 0 && state == State.CHUNK_DATA) {
      state = State.CHUNK_SIZE;
    } else if (remainingBytes == 0) {
      completeMessage();
    }
  }

  /** Parses a chunk-size line. Skips the empty line that terminates the previous chunk. */
  private void parseChunkSize(String line) {
    Matcher sizeMatcher = CHUNK_SIZE_PATTERN.matcher(line);
    if (sizeMatcher.matches()) {
      remainingBytes = Long.parseLong(sizeMatcher.group(1), 16);
      state = remainingBytes == 0 ? State.TRAILER : State.CHUNK_DATA;
    } else if (!line.isEmpty()) {
      state = State.ERROR;
    }
  }

  private void parseTrailer(String line) {
    if (line.isEmpty()) {
      completeMessage();
    } else {
      listener.onTrailer();
    }
  }

  private void completeMessage() {
    state = State.HEAD;
    listener.onMessageComplete();
  }

  private String consumeInput(int length) {
    String consumedText = inputBuffer.substring(0, length);
    inputBuffer.delete(0, length);
    return consumedText;
  }
}
