package dev.loopscope.engine.inspect;

import com.oracle.truffle.js.runtime.util.JSHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads the entries of a {@code Map} or a {@code Set}. */
public final class CollectionEntries {
  private CollectionEntries() {}

  /**
   * Returns a copy of the entries of {@code hashMap}, so that guest getters cannot modify them
   * during iteration.
   */
  public static List<Map.Entry<Object, Object>> copyEntries(JSHashMap hashMap) {
    List<Map.Entry<Object, Object>> entries = new ArrayList<>();
    for (JSHashMap.Cursor cursor = hashMap.getEntries(); cursor.advance(); ) {
      entries.add(Map.entry(cursor.getKey(), cursor.getValue()));
    }
    return entries;
  }
}
