package dev.loopscope.snippet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns a paste that marks its files with comments or Markdown fences into those files, and chooses
 * the entry file. Comments split a text only if one section loads another, or a page has scripts or
 * styles after it, because ordinary code also has comments that name a file.
 */
public final class PasteSplitter {
  private final List<PasteSection> sections;

  private PasteSplitter(List<PasteSection> sections) {
    this.sections = new ArrayList<>(sections);
  }

  /**
   * Returns the files of {@code text}, or empty if it runs as it is. An unnamed entry file is
   * called {@code name}.
   */
  public static Optional<SourceBundle> splitPaste(String name, String text) {
    List<PasteSection> fences = MarkdownFenceParser.parseSections(text);
    if (fences.isEmpty()) {
      List<PasteSection> sections = FileMarkerParser.parseSections(text, "js");
      return areSeparateFiles(sections)
          ? new PasteSplitter(sections).assembleFiles(name)
          : Optional.empty();
    }
    String prose = MarkdownFenceParser.removeFences(text);
    boolean hasProse =
        prose
            .lines()
            .anyMatch(
                line ->
                    !line.chars().allMatch(character -> PasteNormalizer.isBlank((char) character))
                        && !line.strip().matches("(//|<!--).*"));
    if (!hasProse
        && fences.size() == 1
        && text.lines().filter(line -> line.strip().matches("(```|~~~).*")).count() <= 2) {
      return Optional.empty(); // The normalizer blanks the fence, which keeps the line numbers.
    }
    return new PasteSplitter(fences)
        .assembleFiles(name)
        .map(files -> appendDirectives(files, prose));
  }

  private static SourceBundle appendDirectives(SourceBundle files, String prose) {
    String mainText = files.mainText();
    for (Directive directive : Directive.parseAll(prose)) {
      mainText = Directive.appendTo(mainText, directive.name() + " " + directive.argument());
    }
    return files.withMainText(mainText);
  }

  private static boolean areSeparateFiles(List<PasteSection> sections) {
    if (sections.size() < 2) {
      return false;
    }
    boolean isPageWithAssets =
        sections.stream().anyMatch(PasteSection::isHtml)
            && !sections.stream().allMatch(PasteSection::isHtml);
    return isPageWithAssets
        || sections.stream()
            .anyMatch(
                loaded ->
                    (sections.getFirst().isNamed()
                            || loaded.isLoadable()
                            || (loaded.extension().equals("json")
                                && loaded.text().matches("(?s)[\\[{].*")))
                        && sections.stream().anyMatch(importer -> importer.loadsSection(loaded)));
  }

  private Optional<SourceBundle> assembleFiles(String name) {
    nameLoadedSections();
    mergeUnnamedSections();
    return findEntry().map(entry -> createFiles(name, entry));
  }

  /**
   * Gives each section the path by which another loads it. An unnamed one takes a path that no
   * section has.
   */
  private void nameLoadedSections() {
    var loadedIndexes = new HashSet<Integer>();
    for (int importerIndex = 0; importerIndex < sections.size(); importerIndex++) {
      PasteSection importer = sections.get(importerIndex);
      for (String specifier : importer.specifiers()) {
        List<String> candidates = FileReferences.listCandidatePaths(importer.path(), specifier);
        if (sections.stream()
            .anyMatch(section -> section.isNamed() && candidates.contains(section.path()))) {
          continue;
        }
        boolean isNamed =
            sections.stream()
                .anyMatch(
                    section ->
                        section.isNamed()
                            && section.findLoadedPath(importer.path(), specifier).isPresent());
        for (int index = 0; index < sections.size(); index++) {
          PasteSection section = sections.get(index);
          Optional<String> path =
              section.isNamed()
                  ? section.findLoadedPath(importer.path(), specifier)
                  : candidates.stream()
                      .filter(candidate -> !isNamed && canHavePath(section, candidate, importer))
                      .findFirst();
          if (index != importerIndex && path.isPresent() && loadedIndexes.add(index)) {
            sections.set(index, PasteSection.of(path.get(), section.text()));
            break;
          }
        }
      }
    }
  }

  private static boolean canHavePath(PasteSection section, String path, PasteSection importer) {
    return !section.isHtml()
        && SnippetReader.getExtension(path)
            .replaceFirst("^[cm](?=[jt]s)", "")
            .equals(section.extension())
        && (importer.isHtml() || !section.isScript() || section.isLoadable());
  }

  /** Joins the unnamed sections of each language, which are the steps of one program. */
  private void mergeUnnamedSections() {
    var sectionsByKey = new LinkedHashMap<String, PasteSection>();
    for (PasteSection section : sections) {
      // A later section with the same path is a newer version of that file.
      sectionsByKey.merge(
          section.isNamed() ? section.path() : section.isScript() ? "js" : section.extension(),
          section,
          (first, second) ->
              second.isNamed()
                  ? second
                  : new PasteSection("", first.extension(), first.text() + "\n" + second.text()));
    }
    sections.clear();
    sections.addAll(sectionsByKey.values());
  }

  private boolean isLoaded(PasteSection section) {
    return sections.stream().anyMatch(importer -> importer.loadsSection(section));
  }

  /**
   * Prefers a file that no other loads, then a page, then one that loads others, then a usual name,
   * then the last.
   */
  private Optional<PasteSection> findEntry() {
    return sections.reversed().stream()
        .filter(section -> section.isHtml() || section.isScript())
        .min(
            Comparator.comparing(this::isLoaded)
                .thenComparing(section -> !section.isHtml())
                .thenComparing(section -> sections.stream().noneMatch(section::loadsSection))
                .thenComparingInt(
                    section ->
                        section.isNamed() ? FileReferences.getEntryRank(section.path()) : 1));
  }

  private SourceBundle createFiles(String name, PasteSection entry) {
    String mainText = entry.text();
    var declaredTexts = new LinkedHashMap<String, String>();
    String directoryPrefix = FileReferences.getDirectoryPrefix(entry.path());
    for (PasteSection section : sections) {
      if (section.equals(entry)) {
        continue;
      }
      String path =
          section.isNamed()
              ? relativizePath(directoryPrefix, section.path())
              : (section.isScript() ? "script." : section.isHtml() ? "page." : "style.")
                  + section.extension();
      while (declaredTexts.containsKey(path)) {
        path = "other-" + path;
      }
      declaredTexts.put(
          path,
          section.isScript() ? PasteNormalizer.normalizeSource(section.text()) : section.text());
      if (entry.isHtml() && !isLoaded(section)) {
        mainText = linkSection(mainText, path, section);
      }
    }
    String mainName =
        entry.isNamed()
            ? FileReferences.getBaseName(entry.path())
            : getDefaultName(name, entry, declaredTexts.keySet());
    return new SourceBundle(mainName, mainText, declaredTexts);
  }

  private static String getDefaultName(String name, PasteSection entry, Set<String> otherPaths) {
    boolean isSuitable =
        SnippetReader.hasSnippetExtension(name)
            && !otherPaths.contains(name)
            && SnippetReader.hasHtmlExtension(name) == entry.isHtml()
            && (entry.isHtml() || entry.extension().equals("js"));
    return isSuitable ? name : entry.isHtml() ? "index.html" : "snippet." + entry.extension();
  }

  private static String relativizePath(String directoryPrefix, String path) {
    if (path.startsWith(directoryPrefix)) {
      return path.substring(directoryPrefix.length());
    }
    return "../"
        + relativizePath(
            FileReferences.getDirectoryPrefix(
                directoryPrefix.substring(0, directoryPrefix.length() - 1)),
            path);
  }

  /**
   * Returns {@code page} with a tag that loads {@code section}, if that is a stylesheet or a script
   * for a page.
   */
  private static String linkSection(String page, String path, PasteSection section) {
    if (section.extension().equals("css")) {
      return insertTag(
          page, "<link rel=\"stylesheet\" href=\"" + path + "\">\n", "(?i)</head>|<body\\b", 0);
    }
    if (!section.isScript() || section.text().contains("require(")) {
      return page;
    }
    boolean isModule =
        section
            .text()
            .lines()
            .anyMatch(
                line ->
                    line.matches("(?:import|export)[\\s{*].*|(?:(?:const|let) [^=]*= )?await .*"));
    return insertTag(
        page,
        "<script " + (isModule ? "type=\"module\" " : "") + "src=\"" + path + "\"></script>\n",
        "(?i)</body>",
        page.length());
  }

  private static String insertTag(
      String page, String tag, String successorRegex, int defaultOffset) {
    Matcher successor = Pattern.compile(successorRegex).matcher(page);
    return new StringBuilder(page)
        .insert(successor.find() ? successor.start() : defaultOffset, tag)
        .toString();
  }
}
