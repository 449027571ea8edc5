package dev.loopscope.host.node.modules;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.trace.UnitConversions;
import java.util.List;
import java.util.stream.Stream;

/**
 * https://nodejs.org/docs/latest-v22.x/api/os.html
 *
 * <p>MODEL: it describes a simulated Linux machine, never the host machine.
 */
public final class OsModule {
  static final int CPU_COUNT = 4;
  private static final double BYTES_PER_GIGABYTE = 1 << 30;
  private static final int INITIAL_UPTIME_SECONDS = 3600;
  private static final String HOME_DIRECTORY = "/home/user";

  private OsModule() {}

  public static JsValue createExports(NodeEnvironment env) {
    Realm realm = env.getRealm();
    return realm
        .getValues()
        .createObject()
        .defineMethod("os.arch", call -> "x64")
        .defineMethod("os.availableParallelism", call -> CPU_COUNT)
        .defineMethod(
            "os.cpus",
            call -> Stream.generate(() -> createCpuInfo(realm)).limit(CPU_COUNT).toList())
        .defineMethod("os.endianness", call -> "LE")
        .defineMethod("os.freemem", call -> 4 * BYTES_PER_GIGABYTE)
        .defineMethod("os.homedir", call -> HOME_DIRECTORY)
        .defineMethod("os.hostname", call -> "loopscope")
        .defineMethod("os.loadavg", call -> List.of(0, 0, 0))
        .defineMethod("os.machine", call -> "x86_64")
        .defineMethod("os.platform", call -> "linux")
        .defineMethod("os.release", call -> "6.8.0")
        .defineMethod("os.tmpdir", call -> "/tmp")
        .defineMethod("os.totalmem", call -> 8 * BYTES_PER_GIGABYTE)
        .defineMethod("os.type", call -> "Linux")
        .defineMethod(
            "os.uptime",
            call ->
                INITIAL_UPTIME_SECONDS
                    + Math.floor(
                            UnitConversions.toMillis(env.getAgent().getClock().readNanos()) / 10)
                        / 100)
        .defineMethod(
            "os.userInfo",
            call ->
                realm
                    .getValues()
                    .createObject(realm.getValues().getNull())
                    .set("uid", 1000)
                    .set("gid", 1000)
                    .set("username", "user")
                    .set("homedir", HOME_DIRECTORY)
                    .set("shell", "/bin/bash"))
        .set("EOL", "\n")
        .set("devNull", "/dev/null");
  }

  private static JsValue createCpuInfo(Realm realm) {
    JsValue times =
        realm
            .getValues()
            .createObject()
            .set("user", 0)
            .set("nice", 0)
            .set("sys", 0)
            .set("idle", INITIAL_UPTIME_SECONDS * 1000)
            .set("irq", 0);
    return realm
        .getValues()
        .createObject()
        .set("model", "Simulated CPU")
        .set("speed", 3000)
        .set("times", times);
  }
}
