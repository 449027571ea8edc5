package dev.loopscope.host.browser.dom;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Finds the connected element that has an ID without traversing the document. */
final class ElementIdIndex {
  private final DocumentContext dom;

  /** Null until the first lookup. A lookup removes the elements that no longer match. */
  private @Nullable Map<String, Set<Element>> candidatesById;

  ElementIdIndex(DocumentContext dom) {
    this.dom = dom;
  }

  /** Indexes {@code element} after it was connected or its ID changed. */
  void addElement(Element element) {
    if (candidatesById != null && !element.id().isEmpty()) {
      candidatesById.computeIfAbsent(element.id(), unused -> new HashSet<>()).add(element);
    }
  }

  /** Returns the first connected element in tree order whose ID is {@code id}. */
  @Nullable Element findElement(String id) {
    if (candidatesById == null) {
      candidatesById = new HashMap<>();
      dom.document.stream().forEach(this::addElement);
    }
    Set<Element> candidates = candidatesById.get(id);
    if (candidates == null) {
      return null;
    }
    var iterator = candidates.iterator();
    Element match = null;
    while (iterator.hasNext()) {
      Element candidate = iterator.next();
      if (!candidate.id().equals(id) || !dom.isInDocumentTree(candidate)) {
        iterator.remove();
      } else if (match == null) {
        match = candidate;
      } else {
        return dom.document.getElementById(id);
      }
    }
    return match;
  }

  /** Returns whether several connected elements have {@code id}. */
  boolean isDuplicated(String id) {
    return findElement(id) != null
        && requireNonNull(candidatesById).getOrDefault(id, Set.of()).size() > 1;
  }
}
