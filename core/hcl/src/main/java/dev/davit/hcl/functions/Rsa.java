package dev.davit.hcl.functions;

import dev.davit.hcl.ValueException;
import dev.davit.hcl.value.Budget;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.HexFormat;
import javax.crypto.Cipher;

/** Decrypts PKCS #1 v1.5 with a PEM private key. */
final class Rsa {
  /** Version 0 and the rsaEncryption algorithm, in DER. */
  private static final byte[] PKCS8_HEADER =
      HexFormat.of().parseHex("020100300d06092a864886f70d0101010500");

  private Rsa() {}

  static String decrypt(String ciphertext, String pem, Budget budget) {
    budget.spend((long) pem.length() * pem.length() / 16);
    int begin = pem.indexOf("KEY-----");
    int end = pem.indexOf("-----END");
    if (begin < 0 || end < begin + "KEY-----".length() || pem.contains("ENCRYPTED")) {
      throw new ValueException("The key must be an RSA private key in PEM, with no passphrase.");
    }
    byte[] key =
        EncodingFunction.base64(
            pem.substring(begin + "KEY-----".length(), end).replaceAll("\\s", ""));
    try {
      PKCS8EncodedKeySpec spec =
          new PKCS8EncodedKeySpec(pem.contains("BEGIN RSA") ? pkcs8(key) : key);
      Cipher cipher = Cipher.getInstance("RSA/ECB/PKCS1Padding");
      cipher.init(Cipher.DECRYPT_MODE, KeyFactory.getInstance("RSA").generatePrivate(spec));
      return EncodingFunction.utf8(cipher.doFinal(EncodingFunction.base64(ciphertext)));
    } catch (GeneralSecurityException e) {
      throw new ValueException("The text cannot be decrypted with this key.");
    }
  }

  /** The JDK reads a PKCS #1 key only inside a PKCS #8 envelope. */
  private static byte[] pkcs8(byte[] key) {
    int length = PKCS8_HEADER.length + 4 + key.length;
    return ByteBuffer.allocate(4 + length)
        .putShort((short) 0x3082)
        .putShort((short) length)
        .put(PKCS8_HEADER)
        .putShort((short) 0x0482)
        .putShort((short) key.length)
        .put(key)
        .array();
  }
}
