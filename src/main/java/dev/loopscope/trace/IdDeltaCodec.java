package dev.loopscope.trace;

/**
 * Encodes each id of a sequence as its difference from the previous one, which usually fits in one
 * byte. The id 0, which means none, is encoded as 0 and does not count as the previous id.
 */
final class IdDeltaCodec {
  private int previousId;

  int encodeId(int id) {
    if (id == 0) {
      return 0;
    }
    int delta = id - previousId;
    previousId = id;
    return delta < 0 ? delta : delta + 1;
  }

  int decodeId(int encodedId) {
    if (encodedId == 0) {
      return 0;
    }
    previousId += encodedId < 0 ? encodedId : encodedId - 1;
    return previousId;
  }
}
