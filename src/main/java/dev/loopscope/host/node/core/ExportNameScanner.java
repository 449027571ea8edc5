package dev.loopscope.host.node.core;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.syntax.SourceFacts;
import dev.loopscope.snippet.SourceScanner;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the named exports that {@code import} can bind from a built-in or CommonJS module. */
final class ExportNameScanner {
  private static final Pattern IDENTIFIER = Pattern.compile("[\\w$]+");
  private static final Pattern EXPORT_ASSIGNMENT =
      Pattern.compile(
          "(?<![\\w$.])(?:module\\s*+\\.\\s*+)?exports\\s*+(?:\\.\\s*+([\\w$]++)|\\[\\s*+['\"]([^'\"]++)['\"]\\s*+])\\s*+="
              + "|\\bdefineProperty\\(\\s*+(?:module\\.)?exports\\s*+,\\s*+['\"]([\\w$]++)");
  private static final Pattern EXPORTS_OBJECT_LITERAL =
      Pattern.compile("\\bmodule\\.exports\\s*=\\s*\\{");

  /** Matches the entries up to the first whose value is more than an identifier, as Node does. */
  private static final Pattern OBJECT_LITERAL_ENTRY =
      Pattern.compile(
          "\\G(?<=[{,])\\s*+(?:\\.{3}[\\w$]++|['\"]?+([\\w$]++)['\"]?+\\s*+(?::\\s*+(?!\\d)[\\w$]++|(?!:))),?");

  /**
   * Matches {@code module.exports = require()}, TypeScript's {@code export *}, and a spread of
   * {@code require()}.
   */
  private static final Pattern REEXPORT =
      Pattern.compile(
          "(?:\\bmodule\\.exports\\s*+=|\\b__export(?:Star)?\\(|\\.{3})\\s*+require\\(\\s*+['\"]([^'\"]++)['\"]");

  /** Matches Babel's and Rollup's {@code export *}, which copy the keys of a required module. */
  private static final Pattern KEY_COPYING_LOOP =
      Pattern.compile("(?m)^Object\\.keys\\(([\\w$]++)\\)\\.forEach\\(");

  private static final Pattern REQUIRE_DECLARATION =
      Pattern.compile(
          "(?m)^(?:var|let|const) ([\\w$]++) = (?:_interopRequireWildcard\\()?require\\(['\"]([^'\"]++)['\"]");

  /** The exports that a CommonJS file assigns, and the modules whose exports it passes on. */
  record CommonJsExports(Set<String> names, List<String> reexportedSpecifiers) {}

  private ExportNameScanner() {}

  /**
   * Returns the keys of {@code module}, plus its other members whose names occur in {@code
   * sources}: lazy members and stubs for unsupported APIs.
   */
  static Set<String> findBuiltInExportNames(JsValue module, Collection<String> sources) {
    var exportNames = new LinkedHashSet<>(module.getKeys());
    JsValue functionPrototype = module.getRealm().getIntrinsic("Function.prototype");
    sources.stream()
        .flatMap(source -> IDENTIFIER.matcher(source).results())
        .map(MatchResult::group)
        .distinct()
        .filter(
            identifier ->
                !functionPrototype.hasProperty(identifier) && module.hasProperty(identifier))
        .forEach(exportNames::add);
    return exportNames;
  }

  /**
   * Returns the export names found by scanning {@code sourceText}, as Node does before it evaluates
   * a CommonJS file.
   */
  static CommonJsExports scanCommonJs(String sourceText) {
    List<SourceScanner.Segment> segments =
        SourceScanner.scanSegments(
            sourceText,
            false,
            script -> SourceFacts.parse(script).map(SourceFacts::findRegexOffsets));
    var code = new StringBuilder();
    for (SourceScanner.Segment segment : segments) {
      if (segment.kind() == SourceScanner.Kind.COMMENT) {
        code.repeat(' ', segment.end() - segment.start());
      } else {
        code.append(sourceText, segment.start(), segment.end());
      }
    }
    Predicate<MatchResult> isInCode =
        match ->
            SourceScanner.findSegment(segments, match.start()).kind() == SourceScanner.Kind.CODE;
    var exportNames = new LinkedHashSet<String>();
    Stream.concat(
            EXPORT_ASSIGNMENT.matcher(code).results().filter(isInCode),
            EXPORTS_OBJECT_LITERAL
                .matcher(code)
                .results()
                .filter(isInCode)
                .flatMap(
                    literal ->
                        OBJECT_LITERAL_ENTRY
                            .matcher(code)
                            .region(literal.end(), code.length())
                            .useTransparentBounds(true)
                            .results()))
        .flatMap(match -> IntStream.rangeClosed(1, match.groupCount()).mapToObj(match::group))
        .filter(Objects::nonNull)
        .forEach(exportNames::add);
    List<String> copiedVariables =
        KEY_COPYING_LOOP.matcher(code).results().map(loop -> loop.group(1)).toList();
    return new CommonJsExports(
        exportNames,
        Stream.concat(
                REEXPORT.matcher(code).results(),
                REQUIRE_DECLARATION
                    .matcher(code)
                    .results()
                    .filter(declaration -> copiedVariables.contains(declaration.group(1))))
            .filter(isInCode)
            .map(match -> match.group(match.groupCount()))
            .toList());
  }
}
