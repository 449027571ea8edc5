package dev.loopscope.replay;

import dev.loopscope.text.Language;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.Card;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ResourceBundle;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Renders {@code LocalizableText} in one locale. The first component of a key names its bundle in
 * {@code dev/loopscope/text}.
 *
 * <p>In a template, {@code `code`} marks code, {@code [text](microtask)} applies the color of a
 * location, and {@code |} starts the reason. The placeholders are {@code {0}} for a literal value,
 * {@code {@0}} for a nested key or text, and, in captions, {@code {#0}} for the label of the card
 * with that ID, {@code {card}} for the label of the step's card and {@code {base}} for the label of
 * the bottom frame.
 */
public final class TextLocalizer {
  public static final TextLocalizer ENGLISH = new TextLocalizer(Locale.ENGLISH);

  private static final Pattern MARKUP_PATTERN =
      Pattern.compile("`([^`]*)`|\\[([^\\]]*)]\\((\\w+)\\)|\\| ");
  private static final Pattern PLACEHOLDER_PATTERN = Pattern.compile("\\{([@#]?)(\\d|card|base)}");
  private static final ResourceBundle.Control NO_FALLBACK_CONTROL =
      ResourceBundle.Control.getNoFallbackControl(ResourceBundle.Control.FORMAT_PROPERTIES);

  private final Locale locale;
  private final Map<String, List<StyledText.Segment>> templatesByKey = new ConcurrentHashMap<>();

  /** Resolves a card's label from its ID or from a placeholder name. */
  private interface LabelResolver {
    LocalizableText resolveLabel(String reference);
  }

  public TextLocalizer(Locale locale) {
    this.locale = locale;
  }

  public static TextLocalizer of(Language language) {
    Locale locale = language.getLocale();
    return locale.equals(Locale.ENGLISH) ? ENGLISH : new TextLocalizer(locale);
  }

  public Locale getLocale() {
    return locale;
  }

  public String getText(TextKey key, Object... args) {
    return localizePlain(key.withArguments(args));
  }

  public String localizePlain(LocalizableText message) {
    return message.key().equals(LocalizableText.LITERAL_KEY)
        ? message.arguments().getFirst()
        : localizeStyled(message).toPlainText();
  }

  public StyledText localizeStyled(LocalizableText message) {
    return renderTemplate(message, reference -> LocalizableText.EMPTY);
  }

  /** Localizes {@code message}, which may refer to cards of {@code replay} by ID. */
  public StyledText localizeStyled(LocalizableText message, Replay replay) {
    return renderTemplate(message, cardId -> getCardLabel(replay, Integer.parseInt(cardId)));
  }

  /** Localizes the caption of the step in {@code snapshot}: what happened and why. */
  public StyledText localizeCaption(Replay replay, StepSnapshot snapshot) {
    return renderTemplate(
        snapshot.step().caption(),
        reference ->
            switch (reference) {
              case "card" -> getCardLabel(replay, snapshot.step().cardId());
              case "base" ->
                  snapshot.getActiveThread().frames().isEmpty()
                      ? getCardLabel(replay, snapshot.getActiveThread().jobCardId())
                      : snapshot.getActiveThread().getCallStack().getFirst().card().label();
              default -> getCardLabel(replay, Integer.parseInt(reference));
            });
  }

  private static LocalizableText getCardLabel(Replay replay, int cardId) {
    return replay.findCard(cardId).map(Card::label).orElse(LocalizableText.EMPTY);
  }

  private StyledText renderTemplate(LocalizableText message, LabelResolver labelResolver) {
    if (message.key().equals(LocalizableText.LITERAL_KEY)) {
      return new StyledText(
          List.of(new StyledText.Segment(message.arguments().getFirst(), false, "", false)));
    }
    var segments = new ArrayList<StyledText.Segment>();
    for (StyledText.Segment segment :
        templatesByKey.computeIfAbsent(message.key(), this::parseTemplate)) {
      String text =
          PLACEHOLDER_PATTERN
              .matcher(segment.text())
              .replaceAll(
                  placeholder ->
                      Matcher.quoteReplacement(
                          resolvePlaceholder(
                              placeholder.group(1), placeholder.group(2), message, labelResolver)));
      segments.add(
          new StyledText.Segment(text, segment.isCode(), segment.colorId(), segment.isReason()));
    }
    return new StyledText(segments);
  }

  private String resolvePlaceholder(
      String prefix, String placeholderName, LocalizableText message, LabelResolver labelResolver) {
    if (!Character.isDigit(placeholderName.charAt(0))) {
      return localizePlain(labelResolver.resolveLabel(placeholderName));
    }
    int argumentIndex = Integer.parseInt(placeholderName);
    String argument = message.arguments().get(argumentIndex);
    return switch (prefix) {
      case "@" -> localizePlain(message.getNestedText(argumentIndex));
      case "#" -> localizePlain(labelResolver.resolveLabel(argument));
      default -> argument;
    };
  }

  private List<StyledText.Segment> parseTemplate(String key) {
    int dotIndex = key.indexOf('.');
    String bundleName = "dev.loopscope.text." + key.substring(0, dotIndex);
    String template =
        ResourceBundle.getBundle(bundleName, locale, NO_FALLBACK_CONTROL)
            .getString(key.substring(dotIndex + 1));
    var segments = new ArrayList<StyledText.Segment>();
    boolean isReason = false;
    int parsedOffset = 0;
    for (Matcher markupMatcher = MARKUP_PATTERN.matcher(template);
        markupMatcher.find();
        parsedOffset = markupMatcher.end()) {
      segments.add(
          new StyledText.Segment(
              template.substring(parsedOffset, markupMatcher.start()), false, "", isReason));
      if (markupMatcher.group(1) != null) {
        segments.add(new StyledText.Segment(markupMatcher.group(1), true, "", isReason));
      } else if (markupMatcher.group(2) != null) {
        segments.add(
            new StyledText.Segment(
                markupMatcher.group(2), false, markupMatcher.group(3), isReason));
      } else {
        isReason = true;
      }
    }
    segments.add(new StyledText.Segment(template.substring(parsedOffset), false, "", isReason));
    segments.removeIf(segment -> segment.text().isEmpty());
    return segments;
  }
}
