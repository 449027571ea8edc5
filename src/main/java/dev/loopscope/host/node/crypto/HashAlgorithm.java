package dev.loopscope.host.node.crypto;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A hash function. MODEL: its durations are those of OpenSSL on a laptop from about 2020.
 *
 * @param blockSize the input block size, in bytes
 * @param iterationNanos the duration of one PBKDF2 iteration
 */
record HashAlgorithm(String javaName, int blockSize, int iterationNanos) {
  static final SortedMap<String, HashAlgorithm> ALGORITHMS_BY_NAME =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("md5", new HashAlgorithm("MD5", 64, 300)),
              Map.entry("sha1", new HashAlgorithm("SHA-1", 64, 250)),
              Map.entry("sha224", new HashAlgorithm("SHA-224", 64, 300)),
              Map.entry("sha256", new HashAlgorithm("SHA-256", 64, 300)),
              Map.entry("sha384", new HashAlgorithm("SHA-384", 128, 600)),
              Map.entry("sha512", new HashAlgorithm("SHA-512", 128, 600)),
              Map.entry("sha512-224", new HashAlgorithm("SHA-512/224", 128, 600)),
              Map.entry("sha512-256", new HashAlgorithm("SHA-512/256", 128, 600)),
              Map.entry("sha3-224", new HashAlgorithm("SHA3-224", 144, 900)),
              Map.entry("sha3-256", new HashAlgorithm("SHA3-256", 136, 900)),
              Map.entry("sha3-384", new HashAlgorithm("SHA3-384", 104, 900)),
              Map.entry("sha3-512", new HashAlgorithm("SHA3-512", 72, 900))));

  /**
   * Returns the algorithm for any OpenSSL alias {@code name}, such as {@code SHA-256} or {@code
   * RSA-SHA256}.
   */
  static Optional<HashAlgorithm> findByName(String name) {
    String normalizedName =
        name.toLowerCase(Locale.ROOT).replaceFirst("^rsa-", "").replaceFirst("^sha2?-", "sha");
    return Optional.ofNullable(ALGORITHMS_BY_NAME.get(normalizedName.replace('/', '-')));
  }

  MessageDigest createDigest() {
    try {
      return MessageDigest.getInstance(javaName);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  static MessageDigest cloneDigest(MessageDigest digest) {
    try {
      return (MessageDigest) digest.clone();
    } catch (CloneNotSupportedException e) {
      throw new IllegalStateException(e);
    }
  }
}
