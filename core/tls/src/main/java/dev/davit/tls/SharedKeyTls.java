package dev.davit.tls;

import static dev.davit.tls.Der.SEQUENCE;
import static dev.davit.tls.Der.element;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.PublicKey;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import javax.net.ssl.SSLContext;

/**
 * Mutual TLS between those who hold one secret, for which Java has no mode of its own. Each makes a
 * fresh key pair and a certificate whose signature is an HMAC under the secret. The handshake
 * proves that it has the private key, so a copied certificate is of no use.
 */
public final class SharedKeyTls extends AnyAddress {
  private static final String MAC = "HmacSHA512";
  private static final byte[] COMMON_NAME = {0x55, 0x04, 0x03};

  private final SecretKeySpec secret;

  private SharedKeyTls(byte[] secret) {
    this.secret = new SecretKeySpec(secret, MAC);
  }

  /** For both ends. The server must demand a certificate of its clients. */
  public static SSLContext context(byte[] secret) throws IOException {
    try {
      SharedKeyTls trust = new SharedKeyTls(secret);
      KeyPair pair = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
      List<X509Certificate> chain = List.of(trust.certify(pair.getPublic()));
      return Contexts.of(Contexts.showing(chain, pair.getPrivate()), trust);
    } catch (GeneralSecurityException e) {
      throw new IOException("cannot set up TLS: " + e.getMessage(), e);
    }
  }

  private X509Certificate certify(PublicKey key) throws CertificateException {
    byte[] algorithm = Der.first(key.getEncoded());
    byte[] attribute = element(SEQUENCE, element(Der.OBJECT, COMMON_NAME), text(Der.TEXT, "davit"));
    byte[] name = element(SEQUENCE, element(Der.SET, attribute));
    byte[] always =
        element(SEQUENCE, text(Der.TIME, "19700101000000Z"), text(Der.TIME, "99991231235959Z"));
    byte[] serial = element(Der.INTEGER, new byte[] {1});
    byte[] body = element(SEQUENCE, serial, algorithm, name, always, name, key.getEncoded());
    return Pem.certificate(
        element(SEQUENCE, body, algorithm, element(Der.BITS, new byte[1], sign(body))));
  }

  private static byte[] text(int tag, String text) {
    return element(tag, text.getBytes(US_ASCII));
  }

  private byte[] sign(byte[] body) throws CertificateException {
    try {
      Mac mac = Mac.getInstance(MAC);
      mac.init(secret);
      return mac.doFinal(body);
    } catch (GeneralSecurityException e) {
      throw new CertificateException(e);
    }
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
    if (!MessageDigest.isEqual(sign(chain[0].getTBSCertificate()), chain[0].getSignature())) {
      throw new CertificateException("the other end does not have the same key");
    }
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
    checkServerTrusted(chain, type);
  }
}
