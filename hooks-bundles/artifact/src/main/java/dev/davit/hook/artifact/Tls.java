package dev.davit.hook.artifact;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;

/** Trusts what the machine trusts, as git and Nomad do, and Java's own list only failing that. */
final class Tls {
  private static final List<String> BUNDLES =
      List.of(
          "/etc/ssl/certs/ca-certificates.crt",
          "/etc/pki/tls/certs/ca-bundle.crt",
          "/etc/ssl/ca-bundle.pem",
          "/etc/ssl/cert.pem");

  private final String chosenBundle;
  private final Map<Boolean, SSLContext> contexts = new HashMap<>();

  Tls(Settings settings) {
    this.chosenBundle = settings.variable("SSL_CERT_FILE");
  }

  Socket secure(Socket plain, Url url, boolean insecure) throws IOException {
    SSLSocket socket =
        (SSLSocket)
            context(insecure)
                .getSocketFactory()
                .createSocket(plain, url.bareHost(), url.webPort(), true);
    SSLParameters parameters = socket.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    socket.setSSLParameters(parameters);
    try {
      socket.startHandshake();
      return socket;
    } catch (SSLHandshakeException e) {
      if (e.getCause() instanceof CertificateException) {
        Throwable root = e;
        while (root.getCause() != null) {
          root = root.getCause();
        }
        throw Refusal.failed(
            "the certificate of " + url.host() + " is not trusted: " + Refusal.describe(root));
      }
      throw e;
    }
  }

  private SSLContext context(boolean insecure) throws IOException {
    SSLContext context = contexts.get(insecure);
    if (context == null) {
      try {
        context = SSLContext.getInstance("TLS");
        context.init(null, insecure ? new TrustManager[] {new TrustAll()} : trusted(), null);
      } catch (GeneralSecurityException e) {
        throw Refusal.failed("cannot read the trusted certificates: " + Refusal.describe(e));
      }
      contexts.put(insecure, context);
    }
    return context;
  }

  private TrustManager[] trusted() throws IOException, GeneralSecurityException {
    Optional<Path> bundle =
        chosenBundle.isEmpty()
            ? BUNDLES.stream().map(Path::of).filter(Files::isReadable).findFirst()
            : Optional.of(Path.of(chosenBundle));
    KeyStore store = null;
    if (bundle.isPresent()) {
      store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      byte[] pem = Files.readAllBytes(bundle.get());
      for (Certificate certificate :
          CertificateFactory.getInstance("X.509")
              .generateCertificates(new ByteArrayInputStream(pem))) {
        store.setCertificateEntry("root-" + store.size(), certificate);
      }
    }
    TrustManagerFactory factory =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    factory.init(store);
    return factory.getTrustManagers();
  }

  /** For {@code insecure = true}. */
  private static final class TrustAll extends X509ExtendedTrustManager {
    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type) {}

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket) {}

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type) {}

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket) {}

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return new X509Certificate[0];
    }
  }
}
