package dev.loopscope.host.node.fs;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.loop.VirtualClock;
import dev.loopscope.trace.UnitConversions;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Creates {@code fs.Stats} and {@code fs.Dirent} objects. */
final class FsStatsFactory {
  private static final int S_IFREG = 0x8000;
  private static final int S_IFDIR = 0x4000;
  private static final int BLOCK_SIZE = 4096;
  private static final int USER_ID = 1000;

  private final Realm realm;
  private final Map<String, JsValue> classesByName = new HashMap<>();

  FsStatsFactory(Realm realm) {
    this.realm = realm;
  }

  JsValue getOrCreateClass(String className) {
    return classesByName.computeIfAbsent(className, this::createClass);
  }

  JsValue createStats(Inode inode) {
    JsValue stats =
        createInstance("Stats", inode)
            .set("dev", 1)
            .set("mode", (inode.isDirectory ? S_IFDIR : S_IFREG) | inode.permissions)
            .set("nlink", 1)
            .set("uid", USER_ID)
            .set("gid", USER_ID)
            .set("rdev", 0)
            .set("blksize", BLOCK_SIZE)
            .set("ino", inode.inodeNumber)
            .set("size", inode.size())
            .set("blocks", Math.ceilDiv(inode.size(), BLOCK_SIZE) * 8);
    for (String timeProperty : List.of("atime", "mtime", "ctime", "birthtime")) {
      double epochMillis =
          VirtualClock.EPOCH_MILLIS
              + UnitConversions.toMillis(
                  timeProperty.equals("birthtime")
                      ? inode.birthTimeNanos
                      : inode.modifiedTimeNanos);
      stats
          .set(timeProperty + "Ms", epochMillis)
          .defineLazyProperty(
              timeProperty, () -> realm.getIntrinsic("Date").newInstance(epochMillis));
    }
    return stats;
  }

  JsValue createDirent(String path, Inode inode) {
    int lastSlashIndex = path.lastIndexOf('/');
    String parentPath = path.substring(0, lastSlashIndex);
    return createInstance("Dirent", inode)
        .set("name", path.substring(lastSlashIndex + 1))
        .set("parentPath", parentPath)
        .set("path", parentPath);
  }

  private JsValue createInstance(String className, Inode inode) {
    return realm
        .getValues()
        .createObject(getOrCreateClass(className).get("prototype"))
        .withPeer(inode);
  }

  private JsValue createClass(String className) {
    String prefix = className.toLowerCase(Locale.ROOT) + ".is";
    JsValue prototype =
        realm
            .getValues()
            .createObject()
            .defineMethod(prefix + "File", call -> !call.getPeer(Inode.class).isDirectory)
            .defineMethod(prefix + "Directory", call -> call.getPeer(Inode.class).isDirectory);
    for (String fileType :
        List.of("SymbolicLink", "BlockDevice", "CharacterDevice", "FIFO", "Socket")) {
      prototype.defineMethod(prefix + fileType, call -> false);
    }
    return HostInterface.complete(
        "fs." + className, realm.getValues().createConstructor(className, prototype, call -> null));
  }
}
