package dev.loopscope.host.browser.dom;

import dev.loopscope.host.browser.css.StyledElement;
import java.util.HashMap;
import java.util.Map;
import org.jsoup.parser.Tag;
import org.jspecify.annotations.Nullable;

/** An element, with the internal state that its attributes do not reflect. */
final class DomElement extends LinkedElement implements StyledElement {
  static final String FRAGMENT_NODE_NAME = "#document-fragment";

  final DocumentContext dom;

  /** A form control's value and checkedness. Each is null while its attribute determines it. */
  @Nullable String dirtyValue;

  /** Whether the user, and not a script, last set {@code dirtyValue}. */
  boolean isUserEdited;

  /** The value of an input with no {@code value} attribute. A change of type sanitizes it. */
  String valueWithoutAttribute = "";

  @Nullable Boolean dirtyCheckedness;
  @Nullable TextSelection selection;

  /** The content fragment of a {@code template}. */
  @Nullable DomElement templateContent;

  /** A script's "already started" flag, which prevents it from running again. */
  boolean alreadyStarted;

  private @Nullable Map<String, AttrApi> attrNodes;

  @Nullable DomElement shadowRoot;

  /** The host of a shadow root, and whether its mode is {@code closed}. */
  @Nullable DomElement host;

  boolean isClosed;

  /** Whether this is a template's content or a clone of it, whose elements are not upgraded. */
  boolean isInert;

  /** The definition of a custom element whose constructor has completed. */
  @Nullable CustomElementDefinition definition;

  /** The {@code is} value of a customized built-in element, or the empty string. */
  String customizedName = "";

  boolean isUpgradeStarted;

  /** The declarations that animations apply over the inline style. */
  String animatedStyle = "";

  double scrollLeft;
  double scrollTop;

  DomElement(DocumentContext dom, String name, String namespace) {
    super(new Tag(name, namespace));
    this.dom = dom;
  }

  /**
   * Also evaluates the pseudo-classes that depend on the element's state, for {@link SelectorList}.
   */
  @Override
  public boolean hasAttr(String name) {
    return switch (name) {
      case ":checked" -> FormControlState.isChecked(this);
      case ":disabled" -> FormControlState.isDisabled(this);
      case ":enabled" -> FormControlState.isControl(this) && !FormControlState.isDisabled(this);
      case ":defined" -> CustomElementLifecycle.isDefined(this);
      case ":required" -> super.hasAttr("required");
      case ":link" -> nameIs("a") && super.hasAttr("href");

      case ":focus" -> equals(dom.focusController.getFocusedElement());
      case ":focus-within" ->
          ShadowRootApi.isInclusiveAncestor(this, dom.focusController.getFocusedElement());
      case ":hover" -> ShadowRootApi.isInclusiveAncestor(this, dom.mouse.getHoveredElement());
      default -> super.hasAttr(name);
    };
  }

  /** Returns the {@code Attr} objects that the snippet has obtained, by name. */
  Map<String, AttrApi> getAttrNodes() {
    if (attrNodes == null) {
      attrNodes = new HashMap<>();
    }
    return attrNodes;
  }

  boolean isFragment() {
    return nameIs(FRAGMENT_NODE_NAME);
  }

  @Override
  public @Nullable DomElement getShadowRoot() {
    return shadowRoot;
  }

  @Override
  public @Nullable DomElement getHost() {
    return host;
  }

  @Override
  public String getAnimatedStyle() {
    return animatedStyle;
  }
}
