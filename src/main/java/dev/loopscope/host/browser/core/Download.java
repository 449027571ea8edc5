package dev.loopscope.host.browser.core;

import dev.loopscope.trace.UnitConversions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The download of one resource and, for a module, of all that it imports. */
public final class Download {
  private final String url;
  private final boolean isFailing;

  /** The downloads of the static imports. They may form cycles. */
  final List<Download> imports = new ArrayList<>();

  /** The arrival of this resource alone. */
  ArrivalTime ownArrival;

  Download(String url, boolean isFailing, ArrivalTime ownArrival) {
    this.url = url;
    this.isFailing = isFailing;
    this.ownArrival = ownArrival;
  }

  /** Returns a download that has already ended, for the text of an inline script. */
  public static Download ofInlineSource() {
    return new Download("", false, ArrivalTime.ofFixed(0));
  }

  /** Returns the time at which the whole graph has arrived, or its first failure is known. */
  public ArrivalTime getArrival() {
    Set<Download> graph = collectGraph();
    return graph.stream()
        .filter(download -> download.isFailing)
        .map(download -> download.ownArrival)
        .reduce(ArrivalTime::getEarlier)
        .orElseGet(
            () ->
                graph.stream()
                    .map(download -> download.ownArrival)
                    .reduce(ownArrival, ArrivalTime::getLater));
  }

  /** Returns the URL of the first resource in the graph that fails to load. */
  public Optional<String> findFailedUrl() {
    return collectGraph().stream()
        .filter(download -> download.isFailing)
        .map(download -> download.url)
        .findFirst();
  }

  /** Moves the simulated arrival of this resource to {@code nanos}, within a wider real range. */
  public void postponeUntil(long nanos) {
    if (ownArrival.nanos() < nanos) {
      ownArrival =
          new ArrivalTime(nanos, ownArrival.minNanos(), Math.max(nanos, ownArrival.maxNanos()));
    }
  }

  /**
   * Moves a simulated arrival that is less than 1 ms away to {@code nowNanos}, if its range allows.
   * Files that one script requests then arrive together, and a flipped race separates them.
   */
  public void alignArrival(long nowNanos) {
    if (ownArrival.minNanos() <= nowNanos
        && ownArrival.nanos() < nowNanos + UnitConversions.NANOS_PER_MILLISECOND) {
      ownArrival =
          new ArrivalTime(
              Math.min(nowNanos, ownArrival.nanos()), ownArrival.minNanos(), ownArrival.maxNanos());
    }
  }

  /** Records that this download has ended by {@code nowNanos}, so that it has no further races. */
  public void markArrived(long nowNanos) {
    boolean hasFailed = findFailedUrl().isPresent();
    for (Download download : collectGraph()) {
      if (!hasFailed || download.isFailing) {
        download.ownArrival = download.ownArrival.getEarlier(ArrivalTime.ofFixed(nowNanos));
      }
    }
  }

  private Set<Download> collectGraph() {
    var graph = new LinkedHashSet<Download>();
    var unvisited = new ArrayDeque<>(List.of(this));
    while (!unvisited.isEmpty()) {
      Download download = unvisited.remove();
      if (graph.add(download)) {
        unvisited.addAll(download.imports);
      }
    }
    return graph;
  }
}
