package dev.loopscope.export;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16BE;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import javafx.geometry.Bounds;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSInteger;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.common.PDStream;

/**
 * Invisible text over a page's image, for searching, copying and screen readers. It uses Type 3
 * fonts with empty glyphs (ISO 32000-1, 9.6.5), which require no font file for any script.
 */
final class PdfTextLayer {
  /** The maximum number of entries in one {@code bfchar} section of a ToUnicode CMap. */
  private static final int GLYPHS_PER_FONT = 100;

  /** Character codes start above 32, which PDF readers treat as a word separator. */
  private static final int FIRST_CODE = 33;

  /**
   * In thousandths of an em. PDF readers infer a Type 3 font's size by assuming a glyph width of
   * half an em.
   */
  private static final int GLYPH_WIDTH = 500;

  /** The offset of the baseline from the top of a line's bounds, as a fraction of their height. */
  private static final double BASELINE_FRACTION = 0.75;

  private final PDDocument document;
  private final COSDictionary fonts = new COSDictionary();

  /** Maps each code point to its glyph index, assigned in order of first occurrence. */
  private final Map<Integer, Integer> glyphIndices = new LinkedHashMap<>();

  PdfTextLayer(PDDocument document) {
    this.document = document;
  }

  /**
   * Returns the font dictionary shared by the resources of all pages. {@link #buildFonts} populates
   * it.
   */
  COSDictionary getFonts() {
    return fonts;
  }

  /**
   * Returns the operators that draw the text of {@code frame} on a page whose user space unit is
   * one pixel.
   */
  String buildTextOperators(RenderedFrame frame) {
    var operators = new StringBuilder("BT 3 Tr\n");
    for (PositionedText line : frame.textLines()) {
      int[] codePoints = line.text().codePoints().toArray();
      Bounds bounds = line.bounds();
      double horizontalScale = bounds.getWidth() / codePoints.length * 1000 / GLYPH_WIDTH;
      double y = frame.size().height() - bounds.getMinY() - BASELINE_FRACTION * bounds.getHeight();
      double height = BASELINE_FRACTION * bounds.getHeight();
      operators.append(
          String.format(
              Locale.ROOT,
              "%.2f 0 0 %.1f %.1f %.1f Tm ",
              horizontalScale,
              height,
              bounds.getMinX(),
              y));
      appendShowTextOperators(codePoints, operators);
    }
    return operators.append("ET\n").toString();
  }

  private void appendShowTextOperators(int[] codePoints, StringBuilder operators) {
    int fontIndex = -1;
    for (int codePoint : codePoints) {
      int glyphIndex = glyphIndices.computeIfAbsent(codePoint, key -> glyphIndices.size());
      if (glyphIndex / GLYPHS_PER_FONT != fontIndex) {
        operators
            .append(fontIndex < 0 ? "" : "> Tj ")
            .append("/T" + glyphIndex / GLYPHS_PER_FONT + " 1 Tf <");
        fontIndex = glyphIndex / GLYPHS_PER_FONT;
      }
      operators.append(formatCharacterCode(glyphIndex));
    }
    operators.append("> Tj\n");
  }

  private static String formatCharacterCode(int glyphIndex) {
    return HexFormat.of().toHexDigits((byte) (FIRST_CODE + glyphIndex % GLYPHS_PER_FONT));
  }

  /** Creates the fonts. Must be called after the text of all pages has been added. */
  void buildFonts() throws IOException {
    List<Integer> allCodePoints = List.copyOf(glyphIndices.keySet());
    COSStream emptyGlyph = createStream(GLYPH_WIDTH + " 0 0 0 0 0 d1");
    for (int startIndex = 0; startIndex < allCodePoints.size(); startIndex += GLYPHS_PER_FONT) {
      List<Integer> codePoints =
          allCodePoints.subList(
              startIndex, Math.min(allCodePoints.size(), startIndex + GLYPHS_PER_FONT));
      fonts.setItem("T" + startIndex / GLYPHS_PER_FONT, createFont(codePoints, emptyGlyph));
    }
  }

  private COSDictionary createFont(List<Integer> codePoints, COSStream emptyGlyph)
      throws IOException {
    var glyphs = new COSDictionary();
    var differences = new COSArray(List.of(COSInteger.get(FIRST_CODE)));
    for (int i = 0; i < codePoints.size(); i++) {
      glyphs.setItem("g" + i, emptyGlyph);
      differences.add(COSName.getPDFName("g" + i));
    }
    var encoding = new COSDictionary();
    encoding.setItem(COSName.DIFFERENCES, differences);
    var font = new COSDictionary();
    font.setItem(COSName.TYPE, COSName.FONT);
    font.setItem(COSName.SUBTYPE, COSName.TYPE3);
    font.setItem(COSName.FONT_BBOX, createFloatArray(0, -250, GLYPH_WIDTH, 1000));
    font.setItem(COSName.FONT_MATRIX, createFloatArray(0.001f, 0, 0, 0.001f, 0, 0));
    font.setItem(COSName.CHAR_PROCS, glyphs);
    font.setItem(COSName.ENCODING, encoding);
    font.setInt(COSName.FIRST_CHAR, FIRST_CODE);
    font.setInt(COSName.LAST_CHAR, FIRST_CODE + codePoints.size() - 1);
    font.setItem(
        COSName.WIDTHS,
        COSArray.ofCOSIntegers(Collections.nCopies(codePoints.size(), GLYPH_WIDTH)));
    font.setItem(COSName.TO_UNICODE, createStream(buildToUnicodeCMap(codePoints)));
    return font;
  }

  private static String buildToUnicodeCMap(List<Integer> codePoints) {
    var mappings = new StringJoiner("\n", codePoints.size() + " beginbfchar\n", "\nendbfchar");
    for (int i = 0; i < codePoints.size(); i++) {
      byte[] utf16Bytes = Character.toString(codePoints.get(i)).getBytes(UTF_16BE);
      mappings.add(
          "<" + formatCharacterCode(i) + "> <" + HexFormat.of().formatHex(utf16Bytes) + ">");
    }
    return """
    /CIDInit /ProcSet findresource begin 12 dict begin begincmap
    /CMapName /InvisibleText def /CMapType 2 def
    1 begincodespacerange <00> <ff> endcodespacerange
    %s
    endcmap CMapName currentdict /CMap defineresource pop end end
    """
        .formatted(mappings);
  }

  private static COSArray createFloatArray(float... values) {
    var array = new COSArray();
    array.setFloatArray(values);
    return array;
  }

  /** Creates a Flate-compressed stream that contains {@code content}. */
  COSStream createStream(String content) throws IOException {
    var in = new ByteArrayInputStream(content.getBytes(US_ASCII));
    return new PDStream(document, in, COSName.FLATE_DECODE).getCOSObject();
  }
}
