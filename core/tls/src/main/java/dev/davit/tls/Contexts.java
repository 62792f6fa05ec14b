package dev.davit.tls;

import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** Puts TLS contexts together. */
public final class Contexts {
  private static final char[] NO_PASSWORD = {};

  private Contexts() {}

  /** A server's, from PEM files. It trusts the clients of these authorities and no others. */
  public static SSLContext forServer(Path certificate, Path key, List<Path> authorities)
      throws IOException {
    try {
      return of(showing(certificate, key), trusting(authorities));
    } catch (GeneralSecurityException e) {
      throw new IOException("cannot use " + certificate + ": " + e.getMessage(), e);
    }
  }

  static SSLContext of(KeyManager[] identity, TrustManager trust) throws GeneralSecurityException {
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(identity, new TrustManager[] {trust}, null);
    return context;
  }

  static KeyManager[] showing(Path certificate, Path key)
      throws GeneralSecurityException, IOException {
    List<X509Certificate> chain = Pem.certificates(certificate);
    return showing(chain, Pem.privateKey(key, chain.getFirst().getPublicKey()));
  }

  static KeyManager[] showing(List<X509Certificate> chain, PrivateKey key)
      throws GeneralSecurityException, IOException {
    KeyStore store = emptyStore();
    store.setKeyEntry("own", key, NO_PASSWORD, chain.toArray(X509Certificate[]::new));
    KeyManagerFactory factory = KeyManagerFactory.getInstance("SunX509");
    factory.init(store, NO_PASSWORD);
    return factory.getKeyManagers();
  }

  static X509TrustManager trusting(List<Path> authorities)
      throws GeneralSecurityException, IOException {
    KeyStore store = emptyStore();
    for (Path file : authorities) {
      for (X509Certificate authority : Pem.certificates(file)) {
        store.setCertificateEntry("authority" + store.size(), authority);
      }
    }
    TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
    factory.init(store);
    return (X509TrustManager) factory.getTrustManagers()[0];
  }

  static X509TrustManager trustingJavasOwn() throws GeneralSecurityException {
    TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
    factory.init((KeyStore) null);
    return (X509TrustManager) factory.getTrustManagers()[0];
  }

  /** It never leaves memory, and this type spends no time on deriving a key from a password. */
  private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    return store;
  }
}
