package dev.loopscope.replay.findings;

import dev.loopscope.replay.Replay;
import java.util.List;

/** A stateless analysis of one run, linear in its steps. */
interface Rule {
  /**
   * Returns one finding for each occurrence in {@code replay}, which has a result and at least one
   * step. Of several at one span, the first in the list is displayed.
   */
  List<Finding> findBugs(Replay replay);
}
