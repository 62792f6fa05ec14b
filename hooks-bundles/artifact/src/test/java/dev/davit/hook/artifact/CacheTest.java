package dev.davit.hook.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.data.Data;
import dev.davit.api.hook.Contribution;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class CacheTest extends OnANode {
  private static final String MD5 = "5d41402abc4b2a76b9719d911017c592";
  private static final String SHA1 = "aaf4c61ddcc5e8a2dabede0f3b482cd9aea9434d";
  private static final String SHA256 =
      "2cf24dba5fb0a30e26e83b2ac5b9e29e1b161e5c1fa7425e73043362938b9824";

  @Test
  void takesEachFormOfChecksum() throws Exception {
    String url = web.serve("/dist/f", "hello");
    String sha512 = sh("printf hello | sha512sum | cut -d' ' -f1");
    String wrong = "0".repeat(64);
    for (String checksum :
        List.of(
            "md5:" + MD5,
            SHA1,
            "sha256:" + SHA256.toUpperCase(Locale.ROOT),
            "sha512:" + sha512,
            "file:"
                + web.serve(
                    "/gnu", wrong + "  of\r\n" + SHA256 + " *./f\r\n" + wrong + "  b/f\r\n"),
            "file:" + web.serve("/bsd", "SHA1 (dist/f) = " + SHA1),
            "file:" + web.serve("/bare", "\uFEFF" + MD5 + "\n"))) {
      fetch(url, "checksum", checksum);
      assertThat(local("f")).as(checksum).hasContent("hello");
    }
    refused("no checksum for \"f\"", url, "checksum", "file:" + web.serve("/other", MD5 + "  g"));
    assertThat(refused("wrong length", url, "checksum", "sha256:" + MD5).isRecoverable()).isFalse();
  }

  @Test
  void aWrongChecksumLeavesNothing() throws Exception {
    refused("expected md5:" + MD5 + ", got md5:", web.serve("/f", "other"), "checksum", MD5);
    assertThat(cached()).isEmpty();
  }

  @Test
  void aTaskCannotChangeWhatIsCachedAndDamageIsAMiss() throws Exception {
    fetch(web.serve("/f", "hello"), "checksum", SHA256);
    Files.writeString(local("f"), "changed");
    fetch(web.serve("/mirror", "hello"), "checksum", SHA256);
    assertThat(local("mirror")).hasContent("hello");
    assertThat(web.requests).hasSize(1);

    Files.writeString(root.resolve("state/cache").resolve(cached().getFirst()), "damaged");
    fetch(web.url("/f"), "checksum", SHA256);
    assertThat(local("f")).hasContent("hello");
  }

  @Test
  void aWeakChecksumCountsOnlyForItsAddress() throws Exception {
    fetch(web.serve("/f", "hello"), "checksum", MD5);
    fetch(web.url("/f"), "checksum", MD5);
    fetch(web.serve("/mirror", "hello"), "checksum", MD5);
    assertThat(web.requests).hasSize(2);
  }

  @Test
  void tasksThatStartTogetherDownloadOnce() throws Exception {
    Data block = artifact(web.serve("/f", "hello"), "checksum", SHA256);
    List<Callable<Contribution>> starts = new ArrayList<>();
    for (int count = 0; count < 8; count++) {
      starts.add(hook(newTask(), block)::prestart);
    }
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (Future<Contribution> start : threads.invokeAll(starts)) {
        assertThat(start.get().isDoneForGood()).isTrue();
      }
    }
    assertThat(web.requests).hasSize(1);
  }

  @Test
  void evictsTheLeastRecentlyUsed() throws Exception {
    settings.put("cache_size", "8B");
    web.on("/", it -> Web.send(it, 200, it.getRequestURI().getPath().substring(1).getBytes(UTF_8)));
    for (String text : List.of("aaaa", "bbbb", "aaaa", "cccc", "too-large")) {
      plugin.advance(Duration.ofSeconds(1));
      fetch(web.url("/" + text), "checksum", Checksum.sha256(text));
    }
    assertThat(cached())
        .containsExactlyInAnyOrder(
            "sha256-" + Checksum.sha256("aaaa"), "sha256-" + Checksum.sha256("cccc"));
  }
}
