package dev.loopscope.host.node.core;

import java.util.List;

/** Parses the whitespace-separated lists of module, global and member names. */
public final class NameLists {
  private NameLists() {}

  public static List<String> parseNames(String nameList) {
    return List.of(nameList.strip().split("\\s+"));
  }
}
