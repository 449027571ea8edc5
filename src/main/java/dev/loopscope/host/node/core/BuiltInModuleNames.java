package dev.loopscope.host.node.core;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names of the built-in modules of Node 22. */
public final class BuiltInModuleNames {
  private static final Set<String> PRELOADED_NAMES =
      Set.of(
          "async_hooks",
          "buffer",
          "events",
          "fs",
          "module",
          "path",
          "process",
          "timers",
          "url",
          "util");

  /** The names of all public modules of Node 22, including those that are not simulated. */
  static final List<String> NODE_MODULE_NAMES =
      NameLists.parseNames(
          """
          assert assert/strict async_hooks buffer child_process cluster console constants crypto
          dgram diagnostics_channel dns dns/promises domain events fs fs/promises http http2 https
          inspector inspector/promises module net os path path/posix path/win32 perf_hooks process
          punycode querystring readline readline/promises repl stream stream/consumers
          stream/promises stream/web string_decoder sys timers timers/promises tls trace_events tty
          url util util/types v8 vm wasi worker_threads zlib
          """);

  private BuiltInModuleNames() {}

  /**
   * Returns the name of the built-in module that {@code specifier} refers to, or null if it refers
   * to a file or a package.
   */
  public static @Nullable String findModuleName(String specifier) {
    String name = specifier.replaceFirst("^node:", "");
    return NODE_MODULE_NAMES.contains(name) ? name : null;
  }

  /**
   * Returns whether Node loads the module {@code specifier} at startup, so that requiring it takes
   * no time.
   */
  static boolean isPreloaded(String specifier) {
    return PRELOADED_NAMES.contains(specifier.replaceFirst("^node:", ""));
  }
}
