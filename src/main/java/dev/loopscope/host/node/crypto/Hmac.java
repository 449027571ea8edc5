package dev.loopscope.host.node.crypto;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;

/**
 * HMAC (RFC 2104), with both padded keys hashed only once. This halves the cost of PBKDF2 compared
 * with the JDK's {@code Mac}, which also rejects the empty key that Node allows.
 */
final class Hmac {
  private final MessageDigest innerDigest;
  private final MessageDigest outerDigest;

  Hmac(HashAlgorithm algorithm, byte[] key) {
    byte[] blockKey =
        key.length > algorithm.blockSize() ? algorithm.createDigest().digest(key) : key;
    innerDigest = createPaddedKeyDigest(algorithm, blockKey, 0x36);
    outerDigest = createPaddedKeyDigest(algorithm, blockKey, 0x5c);
  }

  /**
   * Returns a digest that the caller updates with the message and then passes to {@link
   * #computeMac}.
   */
  MessageDigest createInnerDigest() {
    return HashAlgorithm.cloneDigest(innerDigest);
  }

  byte[] computeMac(MessageDigest messageDigest) {
    return HashAlgorithm.cloneDigest(outerDigest).digest(messageDigest.digest());
  }

  /** Computes the PBKDF2 block with the 1-based {@code blockIndex} (RFC 8018, section 5.2). */
  byte[] computePbkdf2Block(byte[] salt, int iterations, int blockIndex) {
    MessageDigest digest = createInnerDigest();
    digest.update(salt);
    digest.update(ByteBuffer.allocate(4).putInt(blockIndex).array());
    byte[] iterationMac = computeMac(digest);
    byte[] xorSum = iterationMac.clone();
    for (int i = 1; i < iterations; i++) {
      digest = createInnerDigest();
      digest.update(iterationMac);
      iterationMac = computeMac(digest);
      for (int j = 0; j < xorSum.length; j++) {
        xorSum[j] ^= iterationMac[j];
      }
    }
    return xorSum;
  }

  private static MessageDigest createPaddedKeyDigest(
      HashAlgorithm algorithm, byte[] key, int padByte) {
    byte[] block = Arrays.copyOf(key, algorithm.blockSize());
    for (int i = 0; i < block.length; i++) {
      block[i] ^= (byte) padByte;
    }
    MessageDigest digest = algorithm.createDigest();
    digest.update(block);
    return digest;
  }
}
