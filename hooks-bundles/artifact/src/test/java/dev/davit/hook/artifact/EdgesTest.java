package dev.davit.hook.artifact;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Each limit at its value, and one past it. */
class EdgesTest extends OnANode {
  private String served(String file) throws IOException {
    return web.serve("/" + file, Files.readAllBytes(root.resolve(file)));
  }

  @Test
  void tenRedirects() throws Exception {
    web.serve("/0/f", "hello");
    for (int hop = 1; hop <= 11; hop++) {
      web.redirect("/" + hop + "/f", "/" + (hop - 1) + "/f");
    }

    fetch(web.url("/10/f"));
    assertThat(local("f")).hasContent("hello");
    refused("10 redirects", web.url("/11/f"));
  }

  @Test
  void sizesThatTheOperatorSets() throws Exception {
    settings.putAll(Map.of("http_max_size", "1kB", "decompression_size_limit", "5kB"));
    sh("for n in 1000 1001 5000 5001; do truncate -s $n $n; done; gzip 5000 5001");

    fetch(served("1000"));
    refused("http_max_size", served("1001"));
    fetch(served("5000.gz"));
    refused("decompression_size_limit", served("5001.gz"));
  }

  @Test
  void twoHundredNamesInAPath() throws Exception {
    String path = "d/".repeat(199) + "f";
    sh(
        "touch f; tar cf full.tar --transform s,f,%s, f; tar cf over.tar --transform s,f,d/%1$s, f"
            .formatted(path));

    fetch(served("full.tar"));
    assertThat(local(path)).exists();
    refused("nested too deeply", served("over.tar"));
  }

  @Test
  void aboutAMebibyteOfHeaders() throws Exception {
    sh(
        """
        touch f; v=$(printf %0100000d 0)
        for n in 10 11; do tar cf $n.tar -H pax $(seq -f --pax-option=k%g:=$v $n) f; done
        """);

    fetch(served("10.tar"));
    refused("header is too large", served("11.tar"));
  }

  @Test
  void aWindowOfEightMebibytes() throws Exception {
    needs("zstd");
    sh("for n in 23 24; do seq 100000 | zstd --zstd=wlog=$n > $n.zst; done");

    fetch(served("23.zst"));
    assertThat(local("23")).content().endsWith("\n100000\n");
    refused("cannot unpack", served("24.zst"));
  }

  @Test
  void aListOfChecksumsOfSixteenMebibytes() throws Exception {
    settings.put("http_max_size", "20MB");
    String url = web.serve("/f", "hello");
    String line = sh("printf hello > f; sha256sum f") + "\n";
    String full = line + " ".repeat((16 << 20) - line.length());

    fetch(url, "checksum", "file:" + web.serve("/full", full));
    refused("larger than", url, "checksum", "file:" + web.serve("/over", full + " "));
  }

  @Test
  void aPageOfEightMebibytesInABucketsListing() throws Exception {
    String page = "<ListBucketResult><Key>app/f</Key></ListBucketResult>";
    String full = page + " ".repeat((8 << 20) - page.length());
    web.serve("/full/app/f", "hello");
    String bucket = web.serve("/full", full);

    fetch("s3::" + bucket + "/app/");
    assertThat(local("f")).hasContent("hello");
    refused("larger than 8 MiB", "s3::" + web.serve("/over", full + " ") + "/app/");
  }

  /** The format has no size between these, and the larger leaves no room for the decoder. */
  @Test
  void anXzDictionaryBelow256Mebibytes() throws Exception {
    needs("xz");
    sh("for n in 192 256; do seq 1000 | xz -T1 --lzma2=dict=${n}MiB,mf=hc3 > $n.xz; done");

    fetch(served("192.xz"));
    assertThat(local("192")).content().endsWith("\n1000\n");
    refused("limit was 262144 KiB", served("256.xz"));
    assertThat(local("256")).doesNotExist();
  }
}
