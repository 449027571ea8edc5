package dev.loopscope.export;

import java.io.Closeable;
import java.io.IOException;

/**
 * Encodes frames to a file incrementally. Closing it before {@link #commit} discards all output.
 */
interface FrameEncoder extends Closeable {
  void addFrame(RenderedFrame frame) throws IOException;

  void commit() throws IOException;
}
