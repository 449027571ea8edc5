package dev.loopscope.engine;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Holds the host services of one realm, at most one of each class. */
public final class ServiceRegistry {
  private final Realm realm;
  private final Map<Class<?>, Object> services = new HashMap<>();

  ServiceRegistry(Realm realm) {
    this.realm = realm;
  }

  /** Returns the service of {@code type}, and calls {@code factory} on the first request. */
  public <T> T getOrCreate(Class<T> type, Function<Realm, T> factory) {
    // Not computeIfAbsent: a factory may request other services.
    Object service = services.get(type);
    if (service == null) {
      service = factory.apply(realm);
      services.put(type, service);
    }
    return type.cast(service);
  }
}
