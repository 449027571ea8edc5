package dev.loopscope.host.common;

import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.DomException;
import dev.loopscope.host.binding.HostErrorFactory;
import dev.loopscope.trace.HostType;
import java.util.function.BiConsumer;

/** Installs the globals common to both hosts, on every thread. */
public final class CommonApiInstaller {
  private CommonApiInstaller() {}

  /**
   * Installs the common globals in {@code realm}. The browser also calls {@link
   * BlobApi#installInBrowser}, which requires its event loop.
   *
   * @param urlApiInstaller installs {@code URL} and {@code URLSearchParams}, whose package depends
   *     on this one
   */
  public static void installApis(
      Realm realm, HostType host, BiConsumer<Realm, HostErrorFactory> urlApiInstaller) {
    var errorFactory = new HostErrorFactory(realm, host);
    ConsoleApi.installApi(realm, host);
    TimeApi.installApi(realm);
    PerformanceApi.installApi(realm);
    IntlDateTimePatch.installPatch(realm);
    MicrotaskApi.installApi(realm);
    DomException.installApi(realm);
    StructuredClone.installApi(realm);
    urlApiInstaller.accept(realm, errorFactory);
    new EncodingApi(realm, errorFactory).installApi();
    new Base64Api(realm, errorFactory).installApi();
    new RandomApi(realm, errorFactory).installApi();
    if (host == HostType.NODE) {
      BlobApi.installInNode(realm);
    } else {
      DisposableStackApi.installApi(realm);
      // Only a page that is cross-origin isolated has shared memory.
      realm.getGlobalObject().deleteProperty("SharedArrayBuffer");
    }
  }
}
