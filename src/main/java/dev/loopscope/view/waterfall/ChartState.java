package dev.loopscope.view.waterfall;

import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.waterfall.RunPoint;
import dev.loopscope.replay.waterfall.Waterfall;
import dev.loopscope.replay.waterfall.WaterfallRow;
import org.jspecify.annotations.Nullable;

/** Everything that one frame of the chart depends on. */
record ChartState(
    Waterfall waterfall,
    RowOutline outline,
    WaterfallAxis axis,
    ChartGeometry geometry,
    RunPoint playhead,
    @Nullable WaterfallRow selectedRow,
    TextLocalizer localizer) {
  WaterfallRow getRow(int position) {
    return outline.getListedRows().get(position);
  }
}
