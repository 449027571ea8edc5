package dev.loopscope.text;

/** The keys of {@code component.properties}: custom elements and {@code element.animate}. */
public enum ComponentText implements TextKey {
  DEFINED,
  UPGRADE,
  CALLBACK,
  ANIMATION_RUNNING,
  ANIMATION_ENDLESS,
  ANIMATION_PAUSED,
  ANIMATION_CANCELLED,
  ANIMATION_FINISHED,
  ANIMATION_READY,
  CARD_ANIMATION_READY;

  private final String id = "component." + name();

  @Override
  public String getId() {
    return id;
  }
}
