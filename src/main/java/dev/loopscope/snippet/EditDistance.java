package dev.loopscope.snippet;

import java.util.stream.IntStream;

/** Measures how far a word is from the one that was meant. */
public final class EditDistance {
  private EditDistance() {}

  /**
   * Returns the Levenshtein distance: the minimum number of insertions, deletions and
   * substitutions.
   */
  public static int compute(String sourceText, String targetText) {
    int[] distanceRow = IntStream.rangeClosed(0, targetText.length()).toArray();
    for (int i = 0; i < sourceText.length(); i++) {
      int diagonalDistance = distanceRow[0]++;
      for (int j = 1; j < distanceRow.length; j++) {
        int substitutionCost =
            diagonalDistance + (sourceText.charAt(i) == targetText.charAt(j - 1) ? 0 : 1);
        diagonalDistance = distanceRow[j];
        distanceRow[j] =
            Math.min(substitutionCost, Math.min(distanceRow[j], distanceRow[j - 1]) + 1);
      }
    }
    return distanceRow[targetText.length()];
  }
}
