package dev.loopscope.export;

import java.util.List;

/**
 * One rendered image of a slide.
 *
 * @param stepIndex the 0-based index of the step
 * @param intermediate whether cards are still animating toward their final positions
 * @param last whether this is the final frame of the export
 * @param pixels opaque ARGB pixels in row-major order
 * @param textLines the text in the image; empty for an intermediate frame
 */
@SuppressWarnings("ArrayRecordComponent") // Avoids copying megabytes; frames are never compared.
record RenderedFrame(
    int stepIndex,
    boolean intermediate,
    boolean last,
    ImageSize size,
    int[] pixels,
    String caption,
    List<PositionedText> textLines) {}
