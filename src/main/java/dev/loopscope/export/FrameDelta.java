package dev.loopscope.export;

import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rectangle in which a frame differs from the previous frame, with a local palette. It is
 * computed from runs of equal color, of which a slide has about 30 times fewer than pixels.
 */
final class FrameDelta {
  private final int[] pixels;
  private final int width;
  private final ColorQuantizer quantizer = new ColorQuantizer();
  private final Rectangle changedBounds = new Rectangle(0, 0, -1, -1);
  private final List<PixelRun> pixelRuns = new ArrayList<>();
  private final BufferedImage image;

  /** Consecutive pixels of one color in one row, of which at least one has changed. */
  private record PixelRun(int x, int y, int length, ColorQuantizer.HistogramEntry colorEntry) {}

  /**
   * Computes the delta of {@code frame}. If {@code previousFrame} is {@code null}, the delta is the
   * entire frame.
   */
  FrameDelta(@Nullable RenderedFrame previousFrame, RenderedFrame frame) {
    pixels = frame.pixels();
    width = frame.size().width();
    for (int y = 0; y < frame.size().height(); y++) {
      scanRow(previousFrame == null ? null : previousFrame.pixels(), y);
    }
    if (pixelRuns.isEmpty()) {
      changedBounds.setBounds(0, 0, 1, 1);
    }
    image =
        new BufferedImage(
            changedBounds.width,
            changedBounds.height,
            BufferedImage.TYPE_BYTE_INDEXED,
            quantizer.buildPalette());
    byte[] paletteIndices = getPaletteIndices();
    for (PixelRun pixelRun : pixelRuns) {
      int startOffset =
          (pixelRun.y() - changedBounds.y) * changedBounds.width + pixelRun.x() - changedBounds.x;
      Arrays.fill(
          paletteIndices,
          startOffset,
          startOffset + pixelRun.length(),
          (byte) pixelRun.colorEntry().getPaletteIndex());
    }
  }

  int getX() {
    return changedBounds.x;
  }

  int getY() {
    return changedBounds.y;
  }

  /** Returns the delta image, which is transparent where nothing has changed. */
  BufferedImage getImage() {
    return image;
  }

  /** Returns the palette index of each pixel, in row-major order. */
  byte[] getPaletteIndices() {
    return ((DataBufferByte) image.getRaster().getDataBuffer()).getData();
  }

  /**
   * Collects the changed runs of row {@code y}. A run extends over unchanged pixels, which
   * compresses better than a transparent gap.
   */
  private void scanRow(int @Nullable [] previousPixels, int y) {
    int rowStart = y * width;
    int rowEnd = rowStart + width;
    for (int offset = findNextChange(previousPixels, rowStart, rowEnd); offset < rowEnd; ) {
      int mismatchIndex = Arrays.mismatch(pixels, offset, rowEnd - 1, pixels, offset + 1, rowEnd);
      int length = mismatchIndex < 0 ? rowEnd - offset : mismatchIndex + 1;
      pixelRuns.add(
          new PixelRun(offset - rowStart, y, length, quantizer.addPixels(pixels[offset], length)));
      changedBounds.add(offset - rowStart, y);
      changedBounds.add(offset - rowStart + length, y + 1);
      offset = findNextChange(previousPixels, offset + length, rowEnd);
    }
  }

  private int findNextChange(int @Nullable [] previousPixels, int startOffset, int endOffset) {
    int unchangedCount =
        previousPixels == null
            ? 0
            : Arrays.mismatch(
                previousPixels, startOffset, endOffset, pixels, startOffset, endOffset);
    return unchangedCount < 0 ? endOffset : startOffset + unchangedCount;
  }
}
