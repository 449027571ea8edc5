package dev.loopscope.host.node.crypto;

import dev.loopscope.host.node.stream.BufferEncoding;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The parameters of a deliberately slow key derivation. Passwords and salts are stored as Latin-1
 * strings.
 */
sealed interface KeyDerivation {
  /** Returns the duration of the derivation. MODEL: this is virtual time. */
  long getDurationNanos();

  byte[] deriveKey();

  /** PBKDF2 (RFC 8018). */
  record Pbkdf2(
      String password, String salt, int iterations, int keyLength, HashAlgorithm algorithm)
      implements KeyDerivation {
    @Override
    public long getDurationNanos() {
      return (long) iterations * getBlockCount() * algorithm.iterationNanos();
    }

    @Override
    public byte[] deriveKey() {
      byte[] passwordBytes = BufferEncoding.LATIN1.encodeText(password);
      byte[] saltBytes = BufferEncoding.LATIN1.encodeText(salt);
      var derivedKey = new ByteArrayOutputStream();
      IntStream.rangeClosed(1, getBlockCount())
          .parallel()
          .mapToObj(
              blockIndex ->
                  new Hmac(algorithm, passwordBytes)
                      .computePbkdf2Block(saltBytes, iterations, blockIndex))
          .forEachOrdered(derivedKey::writeBytes);
      return Arrays.copyOf(derivedKey.toByteArray(), keyLength);
    }

    private int getBlockCount() {
      return Math.ceilDiv(keyLength, algorithm.createDigest().getDigestLength());
    }
  }

  /** scrypt (RFC 7914). */
  record Scrypt(
      String password, String salt, int cost, int blockSize, int parallelization, int keyLength)
      implements KeyDerivation {
    @Override
    public long getDurationNanos() {
      return 300L * cost * blockSize * parallelization;
    }

    @Override
    public byte[] deriveKey() {
      return keyLength == 0
          ? new byte[0]
          : org.bouncycastle.crypto.generators.SCrypt.generate(
              BufferEncoding.LATIN1.encodeText(password),
              BufferEncoding.LATIN1.encodeText(salt),
              cost,
              blockSize,
              parallelization,
              keyLength);
    }
  }
}
