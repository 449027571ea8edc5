package dev.loopscope.export;

import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.storage.AtomicFile;
import java.awt.image.ColorModel;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSInteger;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSString;
import org.apache.pdfbox.io.IOUtils;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDResources;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.graphics.color.PDIndexed;
import org.apache.pdfbox.pdmodel.graphics.image.PDImageXObject;
import org.apache.pdfbox.pdmodel.interactive.documentnavigation.outline.PDDocumentOutline;
import org.apache.pdfbox.pdmodel.interactive.documentnavigation.outline.PDOutlineItem;

/**
 * Encodes a PDF with one page per frame, searchable text and a bookmark for each caption. The pages
 * are buffered in a temporary file.
 */
final class PdfEncoder implements FrameEncoder {
  /** In points: the width of a widescreen slide in PowerPoint and Keynote. */
  private static final float PAGE_WIDTH = 960;

  /** Higher levels take twice as long and reduce the size by only 10%. */
  private static final int COMPRESSION_LEVEL = 3;

  private final AtomicFile file;
  private final OutputStream out;
  private final PDDocument document = new PDDocument(IOUtils.createTempFileOnlyStreamCache());
  private final PDDocumentOutline bookmarks = new PDDocumentOutline();
  private final PdfTextLayer textLayer = new PdfTextLayer(document);

  PdfEncoder(Path output, String title, TextLocalizer localizer) throws IOException {
    file = new AtomicFile(output);
    out = file.openOutputStream();
    document.getDocumentInformation().setTitle(title);
    document.getDocumentInformation().setCreator("Loopscope");
    document.getDocumentCatalog().setLanguage(localizer.getLocale().toLanguageTag());
    document.getDocumentCatalog().setDocumentOutline(bookmarks);
  }

  @Override
  public void addFrame(RenderedFrame frame) throws IOException {
    ImageSize size = frame.size();
    float scale = PAGE_WIDTH / size.width();
    var page = new PDPage(new PDRectangle(PAGE_WIDTH, scale * size.height()));
    document.addPage(page);
    page.setResources(new PDResources());
    page.getResources().put(COSName.getPDFName("Slide"), createImage(frame));
    page.getResources().getCOSObject().setItem(COSName.FONT, textLayer.getFonts());
    // Scale user space to pixels, and draw the image over the entire page.
    String imageOperators =
        String.format(
            Locale.ROOT,
            "%1$f 0 0 %1$f 0 0 cm q %2$d 0 0 %3$d 0 0 cm /Slide Do Q\n",
            scale,
            size.width(),
            size.height());
    page.getCOSObject()
        .setItem(
            COSName.CONTENTS,
            textLayer.createStream(imageOperators + textLayer.buildTextOperators(frame)));
    var bookmark = new PDOutlineItem();
    bookmark.setTitle((frame.stepIndex() + 1) + ". " + frame.caption());
    bookmark.setDestination(page);
    bookmarks.addLast(bookmark);
  }

  /**
   * Creates an indexed-color image of {@code frame}. True color would take three times as long to
   * compress, with no visible difference.
   */
  private PDImageXObject createImage(RenderedFrame frame) throws IOException {
    FrameDelta fullFrame = new FrameDelta(null, frame);
    var compressedBytes = new ByteArrayOutputStream();
    var deflater = new Deflater(COMPRESSION_LEVEL);
    try (var deflaterStream = new DeflaterOutputStream(compressedBytes, deflater)) {
      deflaterStream.write(fullFrame.getPaletteIndices());
    } finally {
      deflater.end();
    }
    return new PDImageXObject(
        document,
        new ByteArrayInputStream(compressedBytes.toByteArray()),
        COSName.FLATE_DECODE,
        frame.size().width(),
        frame.size().height(),
        Byte.SIZE,
        createIndexedColorSpace(fullFrame.getImage().getColorModel()));
  }

  private static PDIndexed createIndexedColorSpace(ColorModel palette) throws IOException {
    var rgb = ByteBuffer.allocate(3 * ColorQuantizer.PALETTE_SIZE);
    for (int index = 0; index < ColorQuantizer.PALETTE_SIZE; index++) {
      rgb.put((byte) palette.getRed(index));
      rgb.put((byte) palette.getGreen(index));
      rgb.put((byte) palette.getBlue(index));
    }
    var lookupTable = new COSString(rgb.array());
    var maxIndex = COSInteger.get(ColorQuantizer.PALETTE_SIZE - 1L);
    return new PDIndexed(
        new COSArray(List.of(COSName.INDEXED, COSName.DEVICERGB, maxIndex, lookupTable)));
  }

  @Override
  public void commit() throws IOException {
    textLayer.buildFonts();
    document.save(out);
    out.close();
    file.commitChanges();
  }

  @Override
  public void close() throws IOException {
    try (file;
        document) {
      out.close();
    }
  }
}
