package dev.davit.tls;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * Whom a client trusts, and what it shows of itself.
 *
 * @param authorities PEM files; with none, Java's own are trusted
 * @param serverName the name that the server's certificate must hold, if not that of its address
 */
public record ClientTls(
    List<Path> authorities,
    @Nullable Path certificate,
    @Nullable Path key,
    String serverName,
    boolean skipVerify) {

  /** The file if there is one, or else those in the folder. */
  public static List<Path> authorities(@Nullable Path file, @Nullable Path folder)
      throws IOException {
    if (file != null || folder == null) {
      return file == null ? List.of() : List.of(file);
    }
    try (Stream<Path> entries = Files.list(folder)) {
      List<Path> files = entries.filter(Files::isRegularFile).sorted().toList();
      if (files.isEmpty()) {
        // No list would mean Java's own authorities.
        throw new IOException("there is no file in " + folder);
      }
      return files;
    }
  }

  /** Differs once a certificate's file has changed. Those are often short-lived. */
  public Map<Path, Long> timesOfFiles() {
    return Stream.concat(authorities.stream(), Stream.ofNullable(certificate))
        .distinct()
        .collect(Collectors.toMap(file -> file, file -> file.toFile().lastModified()));
  }

  /** Reads the files. A failure's message is for the user. */
  public SSLContext context() throws IOException {
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(identity(), new TrustManager[] {trust()}, null);
      return context;
    } catch (GeneralSecurityException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private KeyManager[] identity() throws GeneralSecurityException, IOException {
    if (certificate == null || key == null) {
      return new KeyManager[0];
    }
    X509Certificate[] chain = Pem.certificates(certificate).toArray(new X509Certificate[0]);
    KeyStore store = emptyStore();
    store.setKeyEntry("client", Pem.privateKey(key, chain[0].getPublicKey()), new char[0], chain);
    KeyManagerFactory factory =
        KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    factory.init(store, new char[0]);
    return factory.getKeyManagers();
  }

  private TrustManager trust() throws GeneralSecurityException, IOException {
    KeyStore store = null;
    if (!authorities.isEmpty()) {
      store = emptyStore();
      for (Path file : authorities) {
        for (X509Certificate authority : Pem.certificates(file)) {
          store.setCertificateEntry("authority" + store.size(), authority);
        }
      }
    }
    TrustManagerFactory factory =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    factory.init(store);
    X509TrustManager usual = (X509TrustManager) factory.getTrustManagers()[0];
    return skipVerify || !serverName.isEmpty() ? new AnyAddress(usual) : usual;
  }

  /** It never leaves memory, and this type spends no time on deriving a key from a password. */
  private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    return store;
  }

  /** Java leaves the check of the host's name to a trust manager of the extended kind. */
  private final class AnyAddress extends X509ExtendedTrustManager {
    private static final int DNS_NAME = 2;

    private final X509TrustManager usual;

    AnyAddress(X509TrustManager usual) {
      this.usual = usual;
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type)
        throws CertificateException {
      if (skipVerify) {
        return;
      }
      usual.checkServerTrusted(chain, type);
      Collection<List<?>> names = chain[0].getSubjectAlternativeNames();
      if (names == null || names.stream().noneMatch(this::isServerName)) {
        throw new CertificateException("the certificate is not for " + serverName);
      }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket)
        throws CertificateException {
      checkServerTrusted(chain, type);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine)
        throws CertificateException {
      checkServerTrusted(chain, type);
    }

    private boolean isServerName(List<?> entry) {
      String name = String.valueOf(entry.get(1));
      String wildcard = serverName.replaceFirst("^[^.]+\\.", "*.");
      return entry.get(0).equals(DNS_NAME)
          && (name.equalsIgnoreCase(serverName) || name.equalsIgnoreCase(wildcard));
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type)
        throws CertificateException {
      throw new CertificateException("a client has no clients");
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket)
        throws CertificateException {
      checkClientTrusted(chain, type);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine)
        throws CertificateException {
      checkClientTrusted(chain, type);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return usual.getAcceptedIssuers();
    }
  }
}
