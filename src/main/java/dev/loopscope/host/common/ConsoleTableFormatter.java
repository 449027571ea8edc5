package dev.loopscope.host.common;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.inspect.ArrayColumnLayout;
import dev.loopscope.engine.inspect.BuiltInObjectType;
import dev.loopscope.engine.inspect.InspectOptions;
import dev.loopscope.engine.inspect.ValueInspector;
import dev.loopscope.host.binding.ArgumentConverters;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Formats the output of {@code console.table} as Node does. */
final class ConsoleTableFormatter {
  private final InspectOptions options;

  /** The columns, each a heading and its cells by row index. */
  private final List<Map.Entry<String, Map<Integer, String>>> columns = new ArrayList<>();

  private ConsoleTableFormatter(InspectOptions options) {
    this.options = options.withMaxArrayLength(3).withLayout(Integer.MAX_VALUE, options.compact());
  }

  /**
   * Formats {@code data} as a table. {@code columnFilter} is an array of the property names to
   * include, or undefined for all.
   */
  static String formatTable(JsValue data, JsValue columnFilter, InspectOptions options) {
    var formatter = new ConsoleTableFormatter(options);
    if (BuiltInObjectType.MAP.isInstance(data.getRaw())
        || BuiltInObjectType.SET.isInstance(data.getRaw())) {
      formatter.addCollectionColumns(
          ArgumentConverters.iterableToList(data), BuiltInObjectType.MAP.isInstance(data.getRaw()));
    } else {
      formatter.addPropertyColumns(data, columnFilter);
    }
    return formatter.renderTable();
  }

  private void addCollectionColumns(List<JsValue> items, boolean isMap) {
    addColumn(
        "(iteration index)", IntStream.range(0, items.size()).mapToObj(Integer::toString).toList());
    if (isMap) {
      addColumn("Key", items.stream().map(item -> formatCell(item.get(0))).toList());
    }
    addColumn(
        "Values", items.stream().map(item -> formatCell(isMap ? item.get(1) : item)).toList());
  }

  private void addPropertyColumns(JsValue data, JsValue columnFilter) {
    List<String> rowKeys = data.getKeys();
    Map<String, Map<Integer, String>> cellsByProperty = new HashMap<>();
    JsValue columnOrder =
        data.getRealm()
            .getValues()
            .createObject(data.getRealm().getValues().getNull()); // Objects order index keys first.
    Map<Integer, String> primitiveCells = new HashMap<>();
    for (int rowIndex = 0; rowIndex < rowKeys.size(); rowIndex++) {
      JsValue item = data.get(rowKeys.get(rowIndex));
      if (!item.isObject() && !columnFilter.isArray()) {
        primitiveCells.put(rowIndex, formatCell(item));
        continue;
      }
      for (String key :
          columnFilter.isArray()
              ? columnFilter.asList().stream().map(JsValue::asString).toList()
              : item.getKeys()) {
        columnOrder.set(key, true);
        cellsByProperty
            .computeIfAbsent(key, unused -> new HashMap<>())
            .put(rowIndex, item.hasProperty(key) ? formatCell(item.get(key)) : "");
      }
    }
    addColumn("(index)", rowKeys);
    columnOrder
        .getKeys()
        .forEach(key -> columns.add(Map.entry(key, requireNonNull(cellsByProperty.get(key)))));
    if (!primitiveCells.isEmpty()) {
      columns.add(Map.entry("Values", primitiveCells));
    }
  }

  private void addColumn(String heading, List<String> cells) {
    columns.add(
        Map.entry(
            heading,
            IntStream.range(0, cells.size())
                .boxed()
                .collect(Collectors.toMap(rowIndex -> rowIndex, cells::get))));
  }

  private String formatCell(JsValue value) {
    boolean isLargeObject = value.isObject() && !value.isArray() && value.getKeys().size() > 2;
    return ValueInspector.inspectValue(value.getRaw(), options.withDepth(isLargeObject ? -1 : 0));
  }

  private String renderTable() {
    int[] widths =
        columns.stream()
            .mapToInt(
                column ->
                    Stream.concat(Stream.of(column.getKey()), column.getValue().values().stream())
                        .mapToInt(ArrayColumnLayout::getDisplayWidth)
                        .max()
                        .orElseThrow())
            .toArray();
    List<String> lines =
        new ArrayList<>(
            List.of(
                renderBorder(widths, "┌", "┬", "┐"),
                renderRow(widths, Map.Entry::getKey),
                renderBorder(widths, "├", "┼", "┤")));
    IntStream.range(0, columns.getFirst().getValue().size())
        .forEach(
            rowIndex ->
                lines.add(
                    renderRow(widths, column -> column.getValue().getOrDefault(rowIndex, ""))));
    lines.add(renderBorder(widths, "└", "┴", "┘"));
    return String.join("\n", lines);
  }

  private static String renderBorder(int[] widths, String left, String middle, String right) {
    return Arrays.stream(widths)
        .mapToObj(width -> "─".repeat(width + 2))
        .collect(joining(middle, left, right));
  }

  private String renderRow(
      int[] widths, Function<Map.Entry<String, Map<Integer, String>>, String> cellExtractor) {
    return IntStream.range(0, widths.length)
        .mapToObj(
            columnIndex -> {
              String text = cellExtractor.apply(columns.get(columnIndex));
              return text
                  + " ".repeat(widths[columnIndex] - ArrayColumnLayout.getDisplayWidth(text));
            })
        .collect(joining(" │ ", "│ ", " │"));
  }
}
