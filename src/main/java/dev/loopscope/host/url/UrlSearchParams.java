package dev.loopscope.host.url;

import static java.util.stream.Collectors.joining;

import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.engine.inspect.Inspectable;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The peer of a {@code URLSearchParams}: https://url.spec.whatwg.org/#urlsearchparams. */
public final class UrlSearchParams implements Inspectable {
  /** A name-value pair. */
  public record Pair(String name, String value) {}

  private final List<Pair> pairs = new ArrayList<>();
  private final Consumer<String> onChange;

  /** Creates an empty list. {@code onChange} receives the serialized query after each mutation. */
  UrlSearchParams(Consumer<String> onChange) {
    this.onChange = onChange;
  }

  /** Splits and decodes the query string {@code text}, which has no leading question mark. */
  public static List<Pair> parseQuery(String text, String pairSeparator, String valueSeparator) {
    return Pattern.compile(pairSeparator, Pattern.LITERAL)
        .splitAsStream(text)
        .filter(segment -> !segment.isEmpty())
        .map(segment -> segment.replace('+', ' ').split(Pattern.quote(valueSeparator), 2))
        .map(
            nameAndValue ->
                new Pair(
                    PercentEncodeSet.percentDecode(nameAndValue[0]),
                    nameAndValue.length == 1
                        ? ""
                        : PercentEncodeSet.percentDecode(nameAndValue[1])))
        .toList();
  }

  void loadQuery(String search) {
    pairs.clear();
    pairs.addAll(parseQuery(search.replaceFirst("^\\?", ""), "&", "="));
  }

  List<Pair> getPairs() {
    return Collections.unmodifiableList(pairs);
  }

  /** Returns a read-only view of the pairs. */
  List<Map.Entry<String, String>> getEntryView() {
    return new AbstractList<>() {
      @Override
      public Map.Entry<String, String> get(int index) {
        return Map.entry(pairs.get(index).name(), pairs.get(index).value());
      }

      @Override
      public int size() {
        return pairs.size();
      }
    };
  }

  void updatePairs(Consumer<List<Pair>> mutation) {
    mutation.accept(pairs);
    onChange.accept(toQueryString());
  }

  public String toQueryString() {
    return pairs.stream()
        .map(
            pair ->
                PercentEncodeSet.FORM.percentEncode(pair.name())
                    + "="
                    + PercentEncodeSet.FORM.percentEncode(pair.value()))
        .collect(joining("&"));
  }

  @Override
  public HostObjectDescription describeObject() {
    HostObjectDescription description = HostObjectDescription.ofEntries("URLSearchParams");
    pairs.forEach(pair -> description.addField(pair.name(), pair.value()));
    return description;
  }
}
