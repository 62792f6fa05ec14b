package dev.davit.hcl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import dev.davit.hcl.functions.Library;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.crypto.Cipher;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each line of a file of cases is an expression, which Davit and the real Nomad both evaluate. */
class ExpressionParityTest {
  private static final String REFUSED = "refused";
  private static final int PKCS8_HEADER = 26;

  @TempDir static Path temporary;

  @BeforeAll
  static void writeFilesToRead() throws Exception {
    Path files = Files.createDirectories(temporary.resolve("files/sub")).getParent();
    Files.writeString(files.resolve("a.txt"), "grüße ${a}\n");
    Files.writeString(files.resolve("windows.txt"), "\uFEFFa\r\nb\r\n");
    Files.writeString(files.resolve(".hidden"), "");
    Files.writeString(files.resolve("sub/b.txt"), "b");
    Files.writeString(files.resolve("sub/c.yml"), "a: 1");
    Files.write(files.resolve("binary"), new byte[] {-1, 0});

    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(1024);
    KeyPair keys = generator.generateKeyPair();
    byte[] pkcs8 = keys.getPrivate().getEncoded();
    writePem("pkcs8.pem", "PRIVATE KEY", pkcs8);
    writePem("pkcs1.pem", "RSA PRIVATE KEY", Arrays.copyOfRange(pkcs8, PKCS8_HEADER, pkcs8.length));
    Cipher cipher = Cipher.getInstance("RSA/ECB/PKCS1Padding");
    cipher.init(Cipher.ENCRYPT_MODE, keys.getPublic());
    Files.write(temporary.resolve("secret"), cipher.doFinal("grüße".getBytes(UTF_8)));
  }

  private static void writePem(String name, String kind, byte[] key) throws IOException {
    Files.writeString(
        temporary.resolve(name),
        "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
            .formatted(kind, Base64.getMimeEncoder().encodeToString(key)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"operators.txt", "templates.txt", "functions.txt", "run-time.txt"})
  void expressionsGiveWhatNomadGives(String file) throws Exception {
    List<String> cases = Verdict.cases(file).lines().toList();
    StringBuilder job = new StringBuilder("job \"j\" {\nmeta {\n");
    for (int i = 0; i < cases.size(); i++) {
      job.append(
          "c%d = try(jsonencode([%s]), \"%s\")\n"
              .formatted(i, Verdict.without(cases.get(i)), REFUSED));
    }
    String text = job.append("}\n}\n").toString();
    Inputs inputs = new Inputs(Map.of(), List.of(), Map.of(), temporary.toRealPath());

    Nomad.Answer answer = Nomad.read(text, inputs);
    assertThat(answer.job().isNull()).as(answer.errors()).isFalse();
    Map<String, Value> theirs = answer.job().asMap().get("Meta").asMap();
    EvaluatedBlock ours = Evaluated.file(text, inputs).blocks().getFirst().blocks().getFirst();

    assertSoftly(
        softly -> {
          for (int i = 0; i < cases.size(); i++) {
            String nomad = theirs.get("c" + i).asString();
            String davit = ours.attributes().get(i).value().asString();
            Verdict verdict = Verdict.of(cases.get(i));
            if (nomad.equals(REFUSED) == verdict.nomadAccepts
                || davit.equals(REFUSED) == verdict.davitAccepts
                || (verdict == Verdict.SAME && !nomad.equals(davit))) {
              softly.fail("%s%n  Nomad: %s%n  Davit: %s", cases.get(i), nomad, davit);
            }
          }
        });
  }

  @Test
  void everyFunctionHasACaseThatWorks() throws IOException {
    List<String> working =
        Verdict.cases("functions.txt")
            .lines()
            .filter(it -> Verdict.of(it) == Verdict.SAME)
            .toList();
    assertThat(Library.names())
        .allSatisfy(
            name -> assertThat(working).anyMatch(it -> it.matches(".*\\b" + name + "\\(.*")));
  }
}
