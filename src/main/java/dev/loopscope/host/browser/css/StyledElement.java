package dev.loopscope.host.browser.css;

import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** The state of an element that style and layout read, and that jsoup's tree does not hold. */
public interface StyledElement {
  @Nullable Element getShadowRoot();

  /** Returns the host of this shadow root, or null if it is not one. */
  @Nullable Element getHost();

  /** Returns the declarations that animations apply over the inline style. */
  String getAnimatedStyle();
}
