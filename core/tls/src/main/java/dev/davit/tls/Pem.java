package dev.davit.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads certificates and keys. Each failure is one line for the user that names the file. */
final class Pem {
  private static final Pattern CERTIFICATE =
      Pattern.compile("-----BEGIN CERTIFICATE-----(.*?)-----END", Pattern.DOTALL);
  private static final Pattern KEY =
      Pattern.compile("-----BEGIN ([A-Z]+ )?PRIVATE KEY-----(.*?)-----END", Pattern.DOTALL);

  private Pem() {}

  static List<X509Certificate> certificates(Path file) throws IOException {
    List<X509Certificate> certificates = new ArrayList<>();
    try {
      for (Matcher block = CERTIFICATE.matcher(read(file)); block.find(); ) {
        certificates.add(certificate(Base64.getMimeDecoder().decode(block.group(1))));
      }
    } catch (CertificateException | IllegalArgumentException e) {
      throw new IOException(file + " holds a damaged certificate", e);
    }
    if (certificates.isEmpty()) {
      throw new IOException(file + " holds no PEM certificate");
    }
    return certificates;
  }

  static X509Certificate certificate(byte[] der) throws CertificateException {
    return (X509Certificate)
        CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(der));
  }

  /** Takes PKCS #8, and the older forms that begin with RSA or EC PRIVATE KEY. */
  static PrivateKey privateKey(Path file, PublicKey partner) throws IOException {
    Matcher block = KEY.matcher(read(file));
    if (!block.find()) {
      throw new IOException(file + " holds no unencrypted PEM key");
    } else if (block.group().contains("ENCRYPTED")) {
      throw new IOException(file + " is encrypted; give a key with no passphrase");
    }
    String mismatch = file + " does not hold the key of its certificate";
    try {
      byte[] der = Base64.getMimeDecoder().decode(block.group(2));
      PrivateKey key =
          KeyFactory.getInstance(partner.getAlgorithm())
              .generatePrivate(
                  new PKCS8EncodedKeySpec(block.group(1) == null ? der : asPkcs8(der, partner)));
      if (!belongTogether(key, partner)) {
        throw new IOException(mismatch);
      }
      return key;
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new IOException(mismatch, e);
    }
  }

  /** Java reads only PKCS #8, which is the older forms with the algorithm's name in front. */
  private static byte[] asPkcs8(byte[] older, PublicKey partner) {
    return Der.element(
        Der.SEQUENCE,
        Der.element(Der.INTEGER, new byte[1]),
        Der.first(partner.getEncoded()),
        Der.element(Der.OCTETS, older));
  }

  private static boolean belongTogether(PrivateKey key, PublicKey partner)
      throws GeneralSecurityException {
    Signature signature =
        Signature.getInstance(
            switch (key.getAlgorithm()) {
              case "RSA" -> "SHA256withRSA";
              case "EC" -> "SHA256withECDSA";
              default -> key.getAlgorithm();
            });
    signature.initSign(key);
    byte[] signed = signature.sign();
    signature.initVerify(partner);
    return signature.verify(signed);
  }

  private static String read(Path file) throws IOException {
    try {
      return Files.readString(file, ISO_8859_1);
    } catch (NoSuchFileException e) {
      throw new IOException(file + " does not exist", e);
    } catch (AccessDeniedException e) {
      throw new IOException("no permission to read " + file, e);
    } catch (IOException e) {
      throw new IOException("cannot read " + file + ": " + e.getMessage(), e);
    }
  }
}
