package dev.loopscope.engine;

/** The top-level {@code await} at which a module is suspended. {@code line} is 1-based. */
public record PendingAwait(String moduleName, int line) {}
