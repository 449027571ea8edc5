package dev.loopscope.export;

import dev.loopscope.storage.AtomicFile;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Encodes a looping GIF. Each frame contains only the changed pixels, and each step's delay is long
 * enough to read its caption.
 */
final class GifEncoder implements FrameEncoder {
  /** All delays are in centiseconds. */
  private static final int TRANSITION_FRAME_DELAY = 7;

  private static final int MIN_STEP_DELAY = 140;
  private static final int MAX_STEP_DELAY = 450;
  private static final int LAST_FRAME_EXTRA_DELAY = 250;
  private static final int DELAY_PER_WORD = 17;

  private final AtomicFile file;
  private final OutputStream fileStream;
  private final ImageOutputStream imageStream;
  private final ImageWriter writer = ImageIO.getImageWritersByFormatName("gif").next();
  private @Nullable RenderedFrame previousFrame;

  GifEncoder(Path output) throws IOException {
    file = new AtomicFile(output);
    fileStream = file.openOutputStream();
    imageStream = new MemoryCacheImageOutputStream(fileStream);
    writer.setOutput(imageStream);
    writer.prepareWriteSequence(null);
  }

  @Override
  public void addFrame(RenderedFrame frame) throws IOException {
    FrameDelta delta = new FrameDelta(previousFrame, frame);
    writer.writeToSequence(
        new IIOImage(delta.getImage(), null, createMetadata(delta, computeDelay(frame))), null);
    imageStream.flush();
    previousFrame = frame;
  }

  private static int computeDelay(RenderedFrame frame) {
    if (frame.intermediate()) {
      return TRANSITION_FRAME_DELAY;
    }
    long wordCount = frame.caption().chars().filter(c -> c == ' ').count() + 1;
    return Math.clamp(wordCount * DELAY_PER_WORD, MIN_STEP_DELAY, MAX_STEP_DELAY)
        + (frame.last() ? LAST_FRAME_EXTRA_DELAY : 0);
  }

  private IIOMetadata createMetadata(FrameDelta delta, int delayCentiseconds) throws IOException {
    BufferedImage image = delta.getImage();
    IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), null);
    String formatName = metadata.getNativeMetadataFormatName();
    var root = (IIOMetadataNode) metadata.getAsTree(formatName);
    IIOMetadataNode imageDescriptor = findChild(root, "ImageDescriptor");
    imageDescriptor.setAttribute("imageLeftPosition", Integer.toString(delta.getX()));
    imageDescriptor.setAttribute("imageTopPosition", Integer.toString(delta.getY()));
    imageDescriptor.setAttribute("interlaceFlag", "FALSE");
    IIOMetadataNode graphicControl = findChild(root, "GraphicControlExtension");
    graphicControl.setAttribute("disposalMethod", "doNotDispose");
    graphicControl.setAttribute("delayTime", Integer.toString(delayCentiseconds));
    if (previousFrame == null) {
      root.appendChild(createLoopExtension());
    }
    metadata.setFromTree(formatName, root);
    return metadata;
  }

  private static IIOMetadataNode findChild(IIOMetadataNode parent, String name) {
    return (IIOMetadataNode) parent.getElementsByTagName(name).item(0);
  }

  private static IIOMetadataNode createLoopExtension() {
    var loopExtension = new IIOMetadataNode("ApplicationExtension");
    loopExtension.setAttribute("applicationID", "NETSCAPE");
    loopExtension.setAttribute("authenticationCode", "2.0");
    loopExtension.setUserObject(new byte[] {1, 0, 0});
    var extensions = new IIOMetadataNode("ApplicationExtensions");
    extensions.appendChild(loopExtension);
    return extensions;
  }

  @Override
  public void commit() throws IOException {
    writer.endWriteSequence();
    imageStream.close();
    fileStream.close();
    file.commitChanges();
  }

  @Override
  public void close() throws IOException {
    try (file) {
      fileStream.close();
    }
  }
}
