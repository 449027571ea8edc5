package dev.loopscope.export;

import dev.loopscope.storage.AtomicFile;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.jspecify.annotations.Nullable;

/** Encodes one PNG file per frame. All files are moved to their final paths on commit. */
final class PngEncoder implements FrameEncoder {
  private final IntFunction<Path> pathForStep;
  private final List<AtomicFile> files = new ArrayList<>();

  /** The images of an earlier export that this one has not replaced. They are deleted on commit. */
  private final Set<Path> staleFiles;

  private @Nullable Path createdDirectory;

  private PngEncoder(
      IntFunction<Path> pathForStep, Set<Path> staleFiles, @Nullable Path createdDirectory) {
    this.staleFiles = new HashSet<>(staleFiles);
    this.pathForStep = pathForStep;
    this.createdDirectory = createdDirectory;
  }

  static PngEncoder forFile(Path file) {
    return new PngEncoder(stepIndex -> file, Set.of(), null);
  }

  /**
   * Creates an encoder that writes to {@code directory}. Step numbers in file names are zero-padded
   * to the width of {@code stepCount}, so that any subset sorts in step order.
   */
  static PngEncoder forDirectory(Path directory, int stepCount) throws IOException {
    Path createdDirectory = Files.isDirectory(directory) ? null : Files.createDirectory(directory);
    String fileNameFormat = "step-%0" + Integer.toString(stepCount).length() + "d.png";
    return new PngEncoder(
        stepIndex -> directory.resolve(String.format(Locale.ROOT, fileNameFormat, stepIndex + 1)),
        findStepImages(directory),
        createdDirectory);
  }

  @Override
  public void addFrame(RenderedFrame frame) throws IOException {
    var image =
        new BufferedImage(frame.size().width(), frame.size().height(), BufferedImage.TYPE_INT_RGB);
    int[] pixels = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
    System.arraycopy(frame.pixels(), 0, pixels, 0, pixels.length);
    Path imageFile = pathForStep.apply(frame.stepIndex());
    staleFiles.remove(imageFile);
    files.add(new AtomicFile(imageFile));
    try (OutputStream fileStream = files.getLast().openOutputStream();
        var imageStream = new MemoryCacheImageOutputStream(fileStream)) {
      ImageIO.write(image, "png", imageStream);
    }
  }

  @Override
  public void commit() throws IOException {
    createdDirectory = null;
    for (AtomicFile file : files) {
      file.commitChanges();
    }
    for (Path staleFile : staleFiles) {
      Files.deleteIfExists(staleFile);
    }
  }

  @Override
  public void close() throws IOException {
    for (AtomicFile file : files) {
      file.close();
    }
    if (createdDirectory != null) {
      Files.deleteIfExists(createdDirectory);
    }
  }

  private static Set<Path> findStepImages(Path directory) throws IOException {
    try (Stream<Path> entries = Files.list(directory)) {
      return entries
          .filter(entry -> entry.getFileName().toString().matches("step-\\d+\\.png"))
          .filter(Files::isRegularFile)
          .collect(Collectors.toSet());
    }
  }
}
