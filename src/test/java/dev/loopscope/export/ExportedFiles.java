package dev.loopscope.export;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.metadata.IIOMetadataNode;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.apache.pdfbox.text.PDFTextStripper;

/** Decodes exported files for assertions. */
public final class ExportedFiles {
  private ExportedFiles() {}

  /** A frame of a GIF, composited over the preceding frames. */
  record GifFrame(BufferedImage image, int delayCentiseconds) {}

  /** Returns the text of each page of {@code pdfFile}. */
  public static List<String> readPageTexts(Path pdfFile) throws IOException {
    try (PDDocument document = Loader.loadPDF(pdfFile.toFile())) {
      var stripper = new PDFTextStripper();
      stripper.setSuppressDuplicateOverlappingText(false);
      stripper.setPageEnd("\f");
      return List.of(stripper.getText(document).split("\f"));
    }
  }

  static BufferedImage renderPage(Path pdfFile, int pageIndex, int width) throws IOException {
    try (PDDocument document = Loader.loadPDF(pdfFile.toFile())) {
      float scale = width / document.getPage(pageIndex).getMediaBox().getWidth();
      return new PDFRenderer(document).renderImage(pageIndex, scale);
    }
  }

  static List<GifFrame> readGifFrames(Path gifFile) throws IOException {
    ImageReader reader = ImageIO.getImageReadersByFormatName("gif").next();
    var frames = new ArrayList<GifFrame>();
    try (var in = ImageIO.createImageInputStream(gifFile.toFile())) {
      reader.setInput(in);
      for (int i = 0; i < reader.getNumImages(true); i++) {
        var image =
            new BufferedImage(reader.getWidth(0), reader.getHeight(0), BufferedImage.TYPE_INT_RGB);
        if (i > 0) {
          image.setData(frames.getLast().image().getRaster());
        }
        var root =
            (IIOMetadataNode) reader.getImageMetadata(i).getAsTree("javax_imageio_gif_image_1.0");
        int left = getIntAttribute(root, "ImageDescriptor", "imageLeftPosition");
        int top = getIntAttribute(root, "ImageDescriptor", "imageTopPosition");
        image.createGraphics().drawImage(reader.read(i), left, top, null);
        frames.add(
            new GifFrame(image, getIntAttribute(root, "GraphicControlExtension", "delayTime")));
      }
    }
    return frames;
  }

  /** Returns the number of pixels that differ visibly between two images of the same size. */
  static int countDifferingPixels(BufferedImage firstImage, BufferedImage secondImage) {
    int count = 0;
    for (int y = 0; y < firstImage.getHeight(); y++) {
      for (int x = 0; x < firstImage.getWidth(); x++) {
        int green = (firstImage.getRGB(x, y) >> 8) & 0xff;
        count += Math.abs(green - ((secondImage.getRGB(x, y) >> 8) & 0xff)) > 24 ? 1 : 0;
      }
    }
    return count;
  }

  /** Returns the sorted file names in {@code directory}, including hidden files. */
  public static List<String> listFileNames(Path directory) throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  private static int getIntAttribute(
      IIOMetadataNode root, String elementName, String attributeName) {
    var node = (IIOMetadataNode) root.getElementsByTagName(elementName).item(0);
    return Integer.parseInt(node.getAttribute(attributeName));
  }
}
