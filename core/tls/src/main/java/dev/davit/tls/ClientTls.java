package dev.davit.tls;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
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
      KeyManager[] identity =
          certificate == null || key == null
              ? new KeyManager[0]
              : Contexts.showing(certificate, key);
      X509TrustManager usual =
          authorities.isEmpty() ? Contexts.trustingJavasOwn() : Contexts.trusting(authorities);
      return Contexts.of(identity, skipVerify || !serverName.isEmpty() ? new ByName(usual) : usual);
    } catch (GeneralSecurityException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private final class ByName extends AnyAddress {
    private static final int DNS_NAME = 2;

    private final X509TrustManager usual;

    ByName(X509TrustManager usual) {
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
  }
}
