package dev.davit.hook.artifact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing here makes a connection. */
class SourceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          https://a.test/x y.tgz?b=%2f&a=1        | https | https://a.test/x%20y.tgz      |
          http://u:p@my_host:81/a.zip//b/*/       | http  | http://my_host:81/a.zip       | b/*
          git::https://a.test/r.git//sub?ref=v1   | git   | https://a.test/r.git          | sub
          github.com/me/r                         | git   | https://github.com/me/r.git   |
          github.com/me/r.git/a/b?ref=x           | git   | https://github.com/me/r.git   | a/b
          gitlab.com/me/r//a                      | git   | https://gitlab.com/me/r.git   | a
          git@a.test:me/r.git//a                  | git   | ssh://a.test/me/r.git         | a
          git::me@a.test/me/r                     | git   | ssh://a.test/me/r             |
          git::ssh://git@[::1]:2222/r             | git   | ssh://[::1]:2222/r            |
          b.s3-eu-west-1.amazonaws.com/k          | s3    | https://b.s3-eu-west-1.amazonaws.com/k |
          https://s3.amazonaws.com/b/k            | https | https://s3.amazonaws.com/b/k  |
          http://a.test/f?checksum=file:http://b/ | http  | http://a.test/f               |
          """)
  void readsEachFormOfSource(String text, String scheme, String url, String subdir)
      throws Exception {
    Source source = Source.parse(text, Map.of());
    assertThat(List.of(source.scheme(), source.url().toString(), source.subdir()))
        .containsExactly(scheme, url, subdir == null ? "" : subdir);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/etc/hosts",
        "./a",
        "http://a:99999/",
        "http://a/x\ny",
        "git::ssh://-oX/r",
        "http://a/b.zip//../c"
      })
  void refusesWhatIsNoSource(String text) {
    assertThatThrownBy(() -> Source.parse(text, Map.of())).isInstanceOf(Refusal.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          s3::https://s3.amazonaws.com/b/k/1               | https://s3.amazonaws.com/b/k/1           | us-east-1
          s3::https://s3-eu-west-1.amazonaws.com/b/k       | https://s3-eu-west-1.amazonaws.com/b/k   | eu-west-1
          a.b.s3.eu-west-2.amazonaws.com/k+1               | https://s3.eu-west-2.amazonaws.com/a.b/k%2B1 | eu-west-2
          s3://b.s3.amazonaws.com/k?region=us-gov-west-1   | https://s3.us-gov-west-1.amazonaws.com/b/k | us-gov-west-1
          s3::http://minio.test:9000/b/k?region=home       | http://minio.test:9000/b/k               | home
          """)
  void findsTheBucketAndTheRegion(String text, String url, String region) throws Exception {
    S3Address address = S3Address.of(Source.parse(text, Map.of()));
    assertThat(address.url(address.key(), Map.of())).hasToString(url);
    assertThat(address.region()).isEqualTo(region);
  }

  @Test
  void signsAsTheExampleInAmazonsManualDoes() throws Exception {
    S3Keys keys =
        new S3Keys("AKIAIOSFODNN7EXAMPLE", "wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY", "");
    Url url = Url.parse("https://examplebucket.s3.amazonaws.com/?max-keys=2&prefix=J");
    assertThat(
            keys.sign(url, "us-east-1", Instant.parse("2013-05-24T00:00:00Z")).get("Authorization"))
        .endsWith("=34b48302e7b5fa45bde8084f4b7868a86f0a534bc59db6670ed5711ef69dc6f7");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "169.254.0.1",
        "169.254.255.254",
        "fe80::1",
        "febf::1",
        "::ffff:169.254.0.1",
        "::169.254.0.1",
        "64:ff9b::a9fe:1",
        "2002:a9fe:1::",
        "fd00:ec2::1"
      })
  void refusesALinkLocalAnswerUnlessAllowed(String literal) throws Exception {
    List<InetAddress> answers =
        List.of(InetAddress.getLoopbackAddress(), InetAddress.ofLiteral(literal));
    assertThatThrownBy(() -> Addresses.guarded(false).check("a.test", answers))
        .hasMessageContainingAll("a.test", "link-local", "allow_link_local");
    assertThat(Addresses.guarded(true).check("a.test", answers)).isEqualTo(answers);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"127.0.0.1", "10.0.0.1", "169.253.0.1", "169.255.0.1", "::1", "fd00::a9fe:1"})
  void allowsOtherAddresses(String literal) throws Exception {
    List<InetAddress> answers = List.of(InetAddress.ofLiteral(literal));
    assertThat(Addresses.guarded(false).check("a.test", answers)).isEqualTo(answers);
  }

  @ParameterizedTest
  @CsvSource({
    "c,http://a/b/c",
    "../c,http://a/c",
    "/c?x,http://a/c",
    "//d/e,http://d/e",
    "?x,http://a/b/f"
  })
  void resolvesRedirects(String location, String expected) throws Exception {
    assertThat(Url.parse("http://u:p@a/b/f?q").resolve(location)).hasToString(expected);
  }

  @Test
  void readsSizes() {
    assertThat(
            Stream.of("0", "100GB", "1.5 KiB", "2m", "-1", "big", "")
                .map(it -> Units.bytes(it).orElse(-1L)))
        .containsExactly(0L, 100_000_000_000L, 1536L, 2_000_000L, -1L, -1L, -1L);
  }
}
