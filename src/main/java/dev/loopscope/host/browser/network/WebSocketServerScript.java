package dev.loopscope.host.browser.network;

import dev.loopscope.host.common.Snippet;
import dev.loopscope.snippet.Directive;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The behavior of the simulated {@code WebSocket} server, as configured by the {@code socket}
 * directives.
 *
 * @param echoesMessages whether the server echoes each message, which is the default when no
 *     directive defines a message
 * @param actions the actions that the server performs after the connection opens
 */
record WebSocketServerScript(
    boolean refusesConnection, boolean echoesMessages, List<ServerAction> actions) {
  private static final int DEFAULT_DELAY_MILLIS = 100;
  private static final Pattern ACTION_PATTERN =
      Pattern.compile(
          "(?i)(?:(\".*\"|[\\[{].*[]}])|close(?: (\\d{4}))?)(?: after (\\d{1,8}) ?ms)?");

  /**
   * Sends a message or, if {@code messageText} is null, closes the connection.
   *
   * @param delayMillis the delay after the previous action
   */
  record ServerAction(@Nullable String messageText, int closeCode, int delayMillis) {}

  static WebSocketServerScript of(Snippet snippet) {
    var keywords = new HashSet<String>();
    var actions = new ArrayList<ServerAction>();
    for (Directive directive : snippet.findDirectives("socket")) {
      Matcher matcher = ACTION_PATTERN.matcher(directive.argument());
      if (matcher.matches()) {
        actions.add(
            new ServerAction(
                matcher.group(1) == null ? null : Directive.unquoteArgument(matcher.group(1)),
                matcher.group(2) == null
                    ? WebSocketConnection.NORMAL_CLOSURE
                    : Integer.parseInt(matcher.group(2)),
                matcher.group(3) == null
                    ? DEFAULT_DELAY_MILLIS
                    : Integer.parseInt(matcher.group(3))));
      } else if (directive.argument().matches("(?i)echo|fail")) {
        keywords.add(directive.argument().toLowerCase(Locale.ROOT));
      } else {
        throw Snippet.createDirectiveError(directive, "socket \"hello\" after 100ms");
      }
    }
    return new WebSocketServerScript(
        keywords.contains("fail"),
        keywords.contains("echo")
            || actions.stream().allMatch(action -> action.messageText() == null),
        actions);
  }
}
