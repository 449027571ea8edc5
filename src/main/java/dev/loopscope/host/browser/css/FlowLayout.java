package dev.loopscope.host.browser.css;

import static java.util.Objects.requireNonNull;

import dev.loopscope.host.browser.css.LayoutBox.CollapsedMargin;
import dev.loopscope.host.browser.css.LayoutBox.Constraints;
import java.util.LinkedHashSet;
import java.util.SequencedSet;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jspecify.annotations.Nullable;

/**
 * Stacks the children of an element as blocks and lines, or as a flex column whose items keep their
 * heights. Each child stores only how far it moves the flow down, so after a change the layout
 * stops at the first sibling that starts in its previous state.
 */
final class FlowLayout {
  /** How far to search for a known offset that can be kept across a change. */
  private static final int MAX_ANCHOR_DISTANCE = 8;

  /**
   * The content box of the container.
   *
   * @param columnAlignment {@code align-items} of a flex column, or null for a block container
   */
  record Container(
      double width,
      double height,
      boolean collapsesTopMargin,
      @Nullable String columnAlignment,
      double gap) {}

  /** The state between two children. {@code isAtStart} holds until there is content. */
  record State(
      boolean isAtStart, CollapsedMargin pendingMargin, double lineWidth, double lineHeight) {
    static final State INITIAL = new State(true, CollapsedMargin.ZERO, 0, 0);
  }

  final Container container;

  /** The margin that collapses with the container's top margin, once there is content. */
  CollapsedMargin leadingMargin = CollapsedMargin.ZERO;

  private final BoxLayout layout;
  private final LayoutBox parentBox;
  private final SequencedSet<Node> dirtyChildren = new LinkedHashSet<>();
  private Object offsetVersion = new Object();
  private double totalAdvance;

  FlowLayout(BoxLayout layout, LayoutBox parentBox, Container container) {
    this.layout = layout;
    this.parentBox = parentBox;
    this.container = container;
    for (Node child = FlatTree.getFirstChild(parentBox.node);
        child != null;
        child = FlatTree.getNextSibling(child)) {
      totalAdvance += placeChild(layout.getBox(child), getStateBefore(child));
    }
  }

  void markDirty(Node child) {
    dirtyChildren.add(child);
  }

  /** Removes the contribution of {@code child}, which is still in the tree. */
  void removeChild(Node child) {
    dirtyChildren.remove(child);
    LayoutBox box = layout.getBox(child);
    changeAdvance(box, () -> box.advance = 0);
    if (FlatTree.getNextSibling(child) != null) {
      dirtyChildren.add(FlatTree.getNextSibling(child));
    }
  }

  /** Lays out the changed children, and returns the state after the last child. */
  State updateChildren() {
    while (!dirtyChildren.isEmpty()) {
      Node child = dirtyChildren.getFirst();
      while (dirtyChildren.contains(FlatTree.getPreviousSibling(child))) {
        child = requireNonNull(FlatTree.getPreviousSibling(child));
      }
      for (; child != null; child = FlatTree.getNextSibling(child)) {
        LayoutBox box = layout.getBox(child);
        State state = getStateBefore(child);
        if (!dirtyChildren.remove(child) && state.equals(box.entryState)) {
          break;
        }
        changeAdvance(box, () -> placeChild(box, state));
      }
    }
    return getStateAfter(FlatTree.getLastChild(parentBox.node));
  }

  double getTotalAdvance() {
    return totalAdvance;
  }

  /** Returns the distance of {@code box} from the top of the content box. */
  double getTop(LayoutBox box) {
    return findEndOffset(box, Integer.MAX_VALUE) - box.advance + box.y;
  }

  private void changeAdvance(LayoutBox box, Runnable change) {
    double oldAdvance = box.advance;
    double startOffset = findEndOffset(box, MAX_ANCHOR_DISTANCE) - oldAdvance;
    change.run();
    if (box.advance != oldAdvance) {
      totalAdvance += box.advance - oldAdvance;
      offsetVersion = new Object();
      cacheEndOffset(box, startOffset + box.advance);
    }
  }

  /**
   * Sums the advances from the nearest known offset in either direction, or returns NaN beyond
   * {@code maxDistance}.
   */
  private double findEndOffset(LayoutBox box, int maxDistance) {
    Node before = box.node;
    Node after = box.node;
    double distanceBefore = 0;
    double distanceAfter = 0;
    for (int i = 0; i < maxDistance; i++) {
      if (before == null || offsetVersion.equals(layout.getBox(before).offsetVersion)) {
        return cacheEndOffset(
            box, (before == null ? 0 : layout.getBox(before).endOffset) + distanceBefore);
      }
      distanceBefore += layout.getBox(before).advance;
      before = FlatTree.getPreviousSibling(before);
      after = FlatTree.getNextSibling(after);
      if (after == null) {
        return cacheEndOffset(box, totalAdvance - distanceAfter);
      }
      LayoutBox afterBox = layout.getBox(after);
      distanceAfter += afterBox.advance;
      if (offsetVersion.equals(afterBox.offsetVersion)) {
        return cacheEndOffset(box, afterBox.endOffset - distanceAfter);
      }
    }
    return Double.NaN;
  }

  private double cacheEndOffset(LayoutBox box, double endOffset) {
    box.endOffset = endOffset;
    box.offsetVersion = Double.isNaN(endOffset) ? null : offsetVersion;
    return endOffset;
  }

  private State getStateBefore(Node child) {
    return getStateAfter(FlatTree.getPreviousSibling(child));
  }

  private State getStateAfter(@Nullable Node child) {
    return child == null ? State.INITIAL : requireNonNull(layout.getBox(child).exitState);
  }

  /** Positions {@code box} after {@code state}, and returns its advance. */
  private double placeChild(LayoutBox box, State state) {
    box.entryState = state;
    box.exitState = state;
    box.advance = 0;
    if (box.node instanceof TextNode text) {
      placeText(box, state, text);
    } else if (box.node instanceof Element element && !layout.getStyle(element).isDisplayNone()) {
      placeElement(box, state, layout.getStyle(element));
    }
    return box.advance;
  }

  private void placeText(LayoutBox box, State state, TextNode text) {
    ComputedStyle style = parentBox.getModel().style();
    if (!text.isBlank()) {
      CssRect size = layout.measureText(text, style, container.width);
      placeOnLine(box, state, size.width(), size.height());
    } else if (state.lineWidth > 0) {
      box.exitState =
          new State(
              false,
              state.pendingMargin,
              state.lineWidth + style.getFontSize() / 4,
              state.lineHeight);
    }
  }

  private void placeElement(LayoutBox box, State state, ComputedStyle style) {
    if (style.isOutOfFlow()) {
      box.x = layout.error * (state.lineWidth > 0 || container.columnAlignment != null ? 1 : 0);
      box.y =
          state.lineHeight
              + (state.isAtStart && container.collapsesTopMargin
                  ? 0
                  : state.pendingMargin.getSize())
              + box.x;
      parentBox.mayOverflow = true;
      return;
    }
    String alignment =
        container.columnAlignment == null
            ? "normal"
            : FlexLayout.getAlignment(style, container.columnAlignment);
    boolean isFloat = style.getValues().containsKey("float") && container.columnAlignment == null;
    boolean isOnLine = style.isInline() || isFloat;
    boolean shrinksToFit =
        isOnLine
            || (container.columnAlignment != null
                && !FlexLayout.isStretched(style, alignment, true));
    layout.layOutBox(
        box,
        new Constraints(
            container.width,
            container.height,
            Double.NaN,
            Double.NaN,
            shrinksToFit,
            isOnLine || container.columnAlignment != null));
    BoxEdges margin = box.getModel().margin();
    if (box.node.nameIs("br")) {
      placeOnLine(box, state, container.width - state.lineWidth, layout.getLineHeight(style));
    } else if (isOnLine) {
      // MODEL: a float stays on its line, and the boxes of a line are aligned at the top left.
      boolean isPlainInline = style.getDisplay().equals("inline");
      placeOnLine(
          box,
          state,
          box.width + margin.getHorizontal(),
          isPlainInline ? box.contentHeight : box.height + margin.getVertical() + layout.error);
      boolean isLeftAligned =
          !isFloat && !parentBox.getModel().style().getValues().containsKey("text-align");
      box.x += margin.left() + (isLeftAligned && box.x == 0 ? 0 : layout.error);
      box.y += (isPlainInline ? -box.getModel().insets().top() : margin.top()) + layout.error;
    } else {
      box.x =
          margin.left()
              + box.getModel()
                  .getAlignmentOffset(
                      container.width - box.width - margin.getHorizontal(), true, alignment);
      placeBlock(box, state);
    }
    parentBox.mayOverflow |=
        box.x + box.width > container.width || margin.bottom() < 0 || layout.mayExtendOutside(box);
  }

  private void placeBlock(LayoutBox box, State state) {
    if (container.columnAlignment != null) {
      box.y = state.lineHeight + (state.isAtStart ? 0 : container.gap) + box.topMargin.getSize();
      box.advance = box.y + box.height + box.bottomMargin.getSize();
      box.exitState = new State(false, CollapsedMargin.ZERO, 0, 0);
      return;
    }
    CollapsedMargin margin = state.pendingMargin.collapseWith(box.topMargin);
    if (box.height == 0 && !layout.clipsOverflow((Element) box.node)) {
      box.advance = state.lineHeight;
      box.y =
          box.advance + (state.isAtStart && container.collapsesTopMargin ? 0 : margin.getSize());
      box.exitState = new State(state.isAtStart, margin.collapseWith(box.bottomMargin), 0, 0);
    } else {
      box.y = state.lineHeight + resolveMargin(state, margin);
      box.advance = box.y + box.height;
      box.exitState = new State(false, box.bottomMargin, 0, 0);
    }
  }

  private void placeOnLine(LayoutBox box, State state, double width, double height) {
    boolean wraps = state.lineWidth > 0 && state.lineWidth + width > container.width;
    box.x = wraps ? 0 : state.lineWidth;
    if (width > 0 || height > 0) {
      box.advance = resolveMargin(state, state.pendingMargin) + (wraps ? state.lineHeight : 0);
      box.exitState =
          new State(
              false,
              CollapsedMargin.ZERO,
              box.x + width,
              Math.max(height, wraps ? 0 : state.lineHeight));
    }
    box.y = box.advance;
  }

  /**
   * Returns the space that {@code margin} takes before content: none if it collapses with the
   * container's.
   */
  private double resolveMargin(State state, CollapsedMargin margin) {
    if (state.isAtStart && container.collapsesTopMargin) {
      leadingMargin = margin;
      return 0;
    }
    return margin.getSize();
  }
}
