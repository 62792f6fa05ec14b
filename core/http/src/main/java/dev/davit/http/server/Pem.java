package dev.davit.http.server;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads certificates and keys. Each failure is one line for the operator that names the file. */
final class Pem {
  private static final Pattern BLOCK =
      Pattern.compile("-----BEGIN ([A-Z0-9 ]+)-----(.*?)-----END \\1-----", Pattern.DOTALL);
  private static final int SEQUENCE = 0x30;
  private static final int OCTETS = 0x04;
  private static final byte[] VERSION_ZERO = {0x02, 0x01, 0x00};

  private record Block(String label, String text) {
    byte[] bytes() {
      return Base64.getMimeDecoder().decode(text);
    }
  }

  private Pem() {}

  static List<Certificate> certificates(Path file) throws IOException {
    List<Certificate> certificates = new ArrayList<>();
    try {
      CertificateFactory factory = CertificateFactory.getInstance("X.509");
      for (Block block : blocks(file, "CERTIFICATE")) {
        certificates.add(factory.generateCertificate(new ByteArrayInputStream(block.bytes())));
      }
    } catch (CertificateException | IllegalArgumentException e) {
      throw new IOException(file + " holds a damaged certificate: " + e.getMessage(), e);
    }
    return certificates;
  }

  /** Takes PKCS #8, and the older forms that begin with RSA or EC PRIVATE KEY. */
  static PrivateKey key(Path file, PublicKey expected) throws IOException {
    Block block = blocks(file, "PRIVATE KEY").getFirst();
    if (block.label().contains("ENCRYPTED") || block.text().contains("ENCRYPTED")) {
      throw new IOException(file + " is encrypted; give the agent a key with no passphrase");
    }
    String mismatch = file + " does not hold the key of the certificate in tls.cert_file";
    try {
      byte[] encoded =
          block.label().equals("PRIVATE KEY") ? block.bytes() : asPkcs8(block.bytes(), expected);
      PrivateKey key =
          KeyFactory.getInstance(expected.getAlgorithm())
              .generatePrivate(new PKCS8EncodedKeySpec(encoded));
      if (!belongTogether(key, expected)) {
        throw new IOException(mismatch);
      }
      return key;
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new IOException(mismatch, e);
    }
  }

  private static List<Block> blocks(Path file, String kind) throws IOException {
    String text;
    try {
      text = Files.readString(file, StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      throw new IOException("cannot read " + file + " (" + e.getClass().getSimpleName() + ")", e);
    }
    List<Block> blocks =
        BLOCK
            .matcher(text)
            .results()
            .map(found -> new Block(found.group(1), found.group(2)))
            .filter(block -> block.label().endsWith(kind))
            .toList();
    if (blocks.isEmpty()) {
      throw new IOException(file + " holds no " + kind + " in PEM");
    }
    return blocks;
  }

  private static boolean belongTogether(PrivateKey key, PublicKey expected)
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
    signature.initVerify(expected);
    return signature.verify(signed);
  }

  /** PKCS #8 is the older form after the name of its algorithm, with which a public key begins. */
  private static byte[] asPkcs8(byte[] older, PublicKey expected) {
    byte[] info = expected.getEncoded();
    int start = info[1] < 0 ? 2 + (info[1] & 0x7f) : 2;
    byte[] algorithm = Arrays.copyOfRange(info, start, start + 2 + info[start + 1]);
    return der(SEQUENCE, VERSION_ZERO, algorithm, der(OCTETS, older));
  }

  private static byte[] der(int tag, byte[]... parts) {
    int length = Stream.of(parts).mapToInt(part -> part.length).sum();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(tag);
    if (length > 0xff) {
      out.write(0x82);
      out.write(length >> 8);
    } else if (length > 0x7f) {
      out.write(0x81);
    }
    out.write(length);
    Stream.of(parts).forEach(out::writeBytes);
    return out.toByteArray();
  }
}
