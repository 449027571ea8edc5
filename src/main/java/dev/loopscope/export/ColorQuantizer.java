package dev.loopscope.export;

import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;

/**
 * Builds the color palette of one image. A slide consists of solid fills and antialiased text: the
 * fills keep their exact colors, and there is no dithering. Palette index 0 is transparent.
 */
final class ColorQuantizer {
  static final int PALETTE_SIZE = 256;

  /**
   * The number of most frequent colors that are always in the palette, regardless of similar
   * colors.
   */
  private static final int EXACT_COLOR_COUNT = 48;

  private final Map<Integer, HistogramEntry> histogram = new HashMap<>();

  /** A color of the image, with its pixel count and the nearest palette color selected so far. */
  static final class HistogramEntry {
    private final int color;
    private long pixelCount;
    private int squaredDistance = Integer.MAX_VALUE;
    private int paletteIndex;

    private HistogramEntry(int color) {
      this.color = color;
    }

    /**
     * Returns the palette index of the nearest color. Valid only after {@link
     * ColorQuantizer#buildPalette}.
     */
    int getPaletteIndex() {
      return paletteIndex;
    }
  }

  HistogramEntry addPixels(int color, int pixelCount) {
    HistogramEntry entry = histogram.computeIfAbsent(color, HistogramEntry::new);
    entry.pixelCount += pixelCount;
    return entry;
  }

  /**
   * Selects the {@code EXACT_COLOR_COUNT} most frequent colors, then repeatedly the color with the
   * largest total error.
   */
  IndexColorModel buildPalette() {
    HistogramEntry[] entries = histogram.values().toArray(HistogramEntry[]::new);
    Arrays.sort(entries, Comparator.comparingLong(entry -> -entry.pixelCount));
    var palette = new int[PALETTE_SIZE];
    int maxErrorIndex = 0;
    for (int selectedCount = 0;
        selectedCount < Math.min(entries.length, PALETTE_SIZE - 1);
        selectedCount++) {
      palette[selectedCount + 1] =
          entries[selectedCount < EXACT_COLOR_COUNT ? selectedCount : maxErrorIndex].color;
      maxErrorIndex = updateNearestColors(entries, palette[selectedCount + 1], selectedCount + 1);
    }
    return new IndexColorModel(Byte.SIZE, PALETTE_SIZE, palette, 0, false, 0, DataBuffer.TYPE_BYTE);
  }

  /**
   * Assigns {@code paletteIndex} to each of {@code entries} whose nearest palette color is now
   * {@code color}. Returns the index of the entry with the largest total error.
   */
  private static int updateNearestColors(HistogramEntry[] entries, int color, int paletteIndex) {
    int maxErrorIndex = 0;
    long maxError = 0;
    for (int i = 0; i < entries.length; i++) {
      HistogramEntry entry = entries[i];
      int squaredDistance = computeSquaredDistance(entry.color, color);
      if (squaredDistance < entry.squaredDistance) {
        entry.squaredDistance = squaredDistance;
        entry.paletteIndex = paletteIndex;
      }
      if (entry.pixelCount * entry.squaredDistance > maxError) {
        maxError = entry.pixelCount * entry.squaredDistance;
        maxErrorIndex = i;
      }
    }
    return maxErrorIndex;
  }

  private static int computeSquaredDistance(int firstColor, int secondColor) {
    int redDelta = ((firstColor >> 16) & 0xff) - ((secondColor >> 16) & 0xff);
    int greenDelta = ((firstColor >> 8) & 0xff) - ((secondColor >> 8) & 0xff);
    int blueDelta = (firstColor & 0xff) - (secondColor & 0xff);
    return redDelta * redDelta + greenDelta * greenDelta + blueDelta * blueDelta;
  }
}
