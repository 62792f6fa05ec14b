package dev.davit.hook.identity;

import dev.davit.api.data.Data;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.interfaces.RSAPrivateCrtKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.UUID;

/**
 * An RSA key pair.
 *
 * @param signsFrom until then it is only published, so that those who cache the keys have it in
 *     time
 */
record SigningKey(String id, Instant created, Instant signsFrom, RSAPrivateCrtKey secret) {
  private static final int BITS = 2048;

  static SigningKey generate(Instant now, Instant signsFrom) {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
      generator.initialize(BITS);
      var secret = (RSAPrivateCrtKey) generator.generateKeyPair().getPrivate();
      return new SigningKey(UUID.randomUUID().toString(), now, signsFrom, secret);
    } catch (GeneralSecurityException failure) {
      throw new IllegalStateException("cannot make an RSA key", failure);
    }
  }

  static SigningKey read(Data stored) {
    try {
      var encoded = new PKCS8EncodedKeySpec(Base64.getDecoder().decode(stored.text("pkcs8")));
      return new SigningKey(
          stored.text("id"),
          Instant.parse(stored.text("created")),
          Instant.parse(stored.text("signs_from")),
          (RSAPrivateCrtKey) KeyFactory.getInstance("RSA").generatePrivate(encoded));
    } catch (GeneralSecurityException failure) {
      throw new IllegalStateException("cannot read the key " + stored.text("id"), failure);
    }
  }

  Data toStored() {
    return Data.builder()
        .put("id", id)
        .put("created", created.toString())
        .put("signs_from", signsFrom.toString())
        .put("pkcs8", Base64.getEncoder().encodeToString(secret.getEncoded()))
        .build();
  }

  byte[] sign(byte[] content) {
    try {
      Signature signature = Signature.getInstance("SHA256withRSA");
      signature.initSign(secret);
      signature.update(content);
      return signature.sign();
    } catch (GeneralSecurityException failure) {
      throw new IllegalStateException("cannot sign with the key " + id, failure);
    }
  }

  /** The public half, as a JSON Web Key. */
  Data toJwk() {
    return Data.builder()
        .put("use", "sig")
        .put("kty", "RSA")
        .put("kid", id)
        .put("alg", Jwt.ALGORITHM)
        .put("n", unsigned(secret.getModulus()))
        .put("e", unsigned(secret.getPublicExponent()))
        .build();
  }

  private static String unsigned(BigInteger number) {
    byte[] bytes = number.toByteArray();
    return Jwt.base64(Arrays.copyOfRange(bytes, bytes[0] == 0 ? 1 : 0, bytes.length));
  }

  @Override
  public String toString() {
    return "SigningKey " + id;
  }
}
