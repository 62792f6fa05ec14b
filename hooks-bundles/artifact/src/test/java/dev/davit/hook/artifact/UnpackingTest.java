package dev.davit.hook.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Capability;
import dev.davit.archive.Modes;
import dev.davit.testing.Needs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnpackingTest extends OnANode {
  @ParameterizedTest
  @CsvSource({"tar,cat", "tar.gz,gzip", "tgz,gzip", "tar.bz2,bzip2", "tar.xz,xz", "tar.zst,zstd"})
  void unpacksWhatTheRealToolsPackAndRefusesItCut(String extension, String tool) throws Exception {
    needs(tool);
    sh(
        """
        mkdir -p app-1/bin; seq 20000 > app-1/bin/tool; chmod 4755 app-1/bin/tool
        ln app-1/bin/tool app-1/same; ln -s bin/tool app-1/link; touch -d @1000000000 app-1/same
        tar c ./app-1 | %s > packed
        """
            .formatted(tool));
    byte[] packed = Files.readAllBytes(root.resolve("packed"));
    fetch(web.serve("/app." + extension, packed) + "//app-*");

    assertThat(files(local(""))).containsExactly("bin/tool", "link", "same");
    assertThat(local("link")).isSymbolicLink().hasSameBinaryContentAs(root.resolve("app-1/same"));
    assertThat(Files.getAttribute(local("same"), "unix:mode")).isEqualTo(0100755);
    assertThat(Files.getLastModifiedTime(local("same")).toMillis()).isEqualTo(1_000_000_000_000L);
    refused(
        "cannot unpack", web.serve("/cut." + extension, Arrays.copyOf(packed, packed.length / 2)));
    refused("cannot unpack", web.serve("/page." + extension, "<html>Sign in</html>"));
  }

  @ParameterizedTest
  @CsvSource({"gz,gzip", "bz2,bzip2", "xz,xz", "zst,zstd"})
  void decompressesASingleFileOfSeveralStreams(String extension, String tool) throws Exception {
    needs(tool);
    sh("(printf hel | %s; printf lo | %s) > packed".formatted(tool, tool));
    String url = web.serve("/f." + extension, Files.readAllBytes(root.resolve("packed")));
    fetch(url, "mode", "file", "destination", "local/g");
    assertThat(local("g")).hasContent("hello");
    fetch(url);
    assertThat(local("f")).hasContent("hello");
    fetch(url, "archive", "false");
    assertThat(local("f." + extension)).hasSameBinaryContentAs(root.resolve("packed"));
  }

  @Test
  void unpacksAZipByOptionIntoAFolderThatIsInUse() throws Exception {
    Files.writeString(local("kept"), "kept");
    Modes.set(local(""), 0777);
    hook(task, artifact(web.serve("/f", zip("./; a/é; a/l -> ../b; b")), "archive", "zip"))
        .prestart();
    assertThat(files(local(""))).containsExactly("a/l", "a/é", "b", "kept");
    assertThat(local("a/l")).hasContent("b");
    assertThat(Modes.of(local(""))).isEqualTo(0777);
  }

  @Test
  void refusesAZipWhoseContentIsDamaged() throws Exception {
    byte[] zip = zip("a");
    zip[14] ^= 1;
    zip[new String(zip, StandardCharsets.ISO_8859_1).indexOf("PK\1\2") + 16] ^= 1;
    refused("is damaged", web.serve("/f.zip", zip));
  }

  @Test
  void anArchiveInFileModeHoldsOneFile() throws Exception {
    fetch(web.serve("/one.zip", zip("d/; d/a")), "mode", "file", "destination", "local/tool");
    assertThat(local("tool")).hasContent("d/a");
    String two = web.serve("/two.zip", zip("a; b"));
    refused("exactly one file", two, "mode", "file", "destination", "local/tool");
    refused("matches 2", two + "//*");
    refused("matches 0", two + "//c");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ok; ../../../outside/marker          | leads out
          ok; a/../../b                        | leads out
          ok; l -> OUTSIDE/marker              | may lead out
          ok; a/l -> ../../x                   | may lead out
          ok; a/l -> ..//..//x                 | may lead out
          here -> .; up -> here/..             | may lead out
          l -> OUTSIDE/marker; l               | different kinds
          l -> OUTSIDE; l/marker               | different kinds
          l -> OUTSIDE; l/m -> x               | different kinds
          d/ok; d -> OUTSIDE                   | different kinds
          """)
  void refusesEntriesThatCouldLeaveTheDestination(String entries, String words) throws Exception {
    String filled = entries.replace("OUTSIDE", outside.toString());
    refused(words, web.serve("/f.tar", tar(filled)));
    refused(words, web.serve("/f.zip", zip(filled)));
  }

  @Test
  void keepsHardLinksAbsoluteNamesAndSubdirsInside() throws Exception {
    refused("earlier file", web.serve("/hard.tar", tar("h => " + outside + "/marker")));
    refused("earlier file", web.serve("/via.tar", tar("l -> " + outside + "; h => l/marker")));
    String linked = web.serve("/sub.tar", tar("l -> " + outside + "; d/up -> ../l"));
    refused("is a link", linked + "//l");
    refused("matches 0", linked + "//l/marker");
    refused("may lead out", linked + "//d");
    fetch(web.serve("/absolute.tar", tar(outside + "/marker")));
    assertThat(local("." + outside + "/marker")).isRegularFile();
    sh("mkfifo pipe; tar cf packed pipe");
    refused(
        "a device or a pipe", web.serve("/pipe.tar", Files.readAllBytes(root.resolve("packed"))));
  }

  @Test
  void limitsWhatIsUnpacked() throws Exception {
    settings.putAll(
        Map.of("decompression_size_limit", "100kB", "decompression_file_count_limit", 3));
    sh("truncate -s 1M big; tar czf big.tgz big; tar cSf sparse.tar big; gzip big");
    for (String name : List.of("big.tgz", "sparse.tar", "big.gz")) {
      refused(
          "decompression_size_limit",
          web.serve("/" + name, Files.readAllBytes(root.resolve(name))));
    }
    refused("more than 3 files", web.serve("/four.zip", zip("a; b; c/d")));
    fetch(web.serve("/three.zip", zip("a; b; c")));
  }

  @Test
  void checksTheDestinationOnceItsVariablesAreFilledIn() throws Exception {
    String url = web.serve("/marker", "changed");
    for (String where :
        List.of("../../outside", "${NOMAD_ALLOC_DIR}/../../outside", "../other-task")) {
      task.variables()
          .put(
              "WHERE",
              where.replace("${NOMAD_ALLOC_DIR}", task.allocationDirectory().path() + "/alloc"));
      assertThatThrownBy(hook(task, artifact(url, "destination", "${WHERE}"))::prestart)
          .hasMessageContaining("\"${WHERE}\" escapes")
          .matches(failure -> !((PluginException) failure).isRecoverable());
    }
    assertThat(web.requests).isEmpty();
    fetch(url, "destination", "${NOMAD_ALLOC_DIR}/data");
    assertThat(local("../../alloc/data/marker")).hasContent("changed");
    fetch(url, "destination", outside.toString());
    assertThat(local(".." + outside + "/marker")).hasContent("changed");
  }

  @ParameterizedTest
  @CsvSource({
    "/alloc/data, alloc/data",
    "alloc/data, alloc/data",
    "${SHARED}, alloc",
    "${NOMAD_ALLOC_DIR}/data, alloc/data",
    "/allocated, web/allocated",
    "/alloc/../local, web/local"
  })
  void aTaskWithItsOwnRootFindsTheFileWhereItAskedForIt(String destination, String folder)
      throws Exception {
    task.driverCapabilities().add(Capability.OWN_ROOT);
    task.variables().put("SHARED", "/alloc");

    hook(task, artifact(web.serve("/file", "text"), "destination", destination)).prestart();

    assertThat(files(task.allocationDirectory().path())).containsExactly(folder + "/file");
  }

  @Test
  void followsNoLinkThatATaskPlanted() throws Exception {
    Files.createSymbolicLink(local("d"), outside);
    Files.createSymbolicLink(local("marker"), outside.resolve("marker"));
    String url = web.serve("/marker", "new");
    for (Data block :
        List.of(
            artifact(url, "destination", "local/d"),
            artifact(web.serve("/f.tar", tar("d/marker"))))) {
      assertThatThrownBy(hook(task, block)::prestart)
          .hasMessageContaining("links are not followed");
    }
    hook(task, artifact(url)).prestart();
    assertThat(local("marker")).hasContent("new").matches(it -> !Files.isSymbolicLink(it));
  }

  @Test
  void givesWhatItMadeToTheTasksUser() throws Exception {
    Needs.root();
    Data block =
        artifact(
            web.serve("/f.tar", tar("d/a; l -> d")), "destination", "local/app", "chown", true);
    hook(task.with("user", "nobody"), block).prestart();
    String owner = sh("echo $(id -u nobody):$(id -g nobody)");
    assertThat(sh("find " + local("") + " -printf '%U:%G\\n'").lines())
        .containsExactly("0:0", owner, owner, owner, owner);
    assertThatThrownBy(hook(newTask().with("user", "no-such-user"), block)::prestart)
        .hasMessageContaining("no user named");
  }

  /** A file holds its own name. {@code ->} makes a symbolic link, and {@code =>} a hard one. */
  private static byte[] tar(String entries) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes)) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
      for (String text : entries.split("; ")) {
        String[] parts = text.split(" [-=]> ");
        byte link = text.contains("->") ? TarConstants.LF_SYMLINK : TarConstants.LF_LINK;
        TarArchiveEntry entry =
            new TarArchiveEntry(parts[0], parts.length == 1 ? TarConstants.LF_NORMAL : link, true);
        byte[] content = parts.length == 1 ? text.getBytes(UTF_8) : new byte[0];
        entry.setLinkName(parts.length == 1 ? "" : parts[1]);
        entry.setSize(content.length);
        tar.putArchiveEntry(entry);
        tar.write(content);
        tar.closeArchiveEntry();
      }
    }
    return bytes.toByteArray();
  }

  private static byte[] zip(String entries) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(bytes)) {
      for (String text : entries.split("; ")) {
        String[] parts = text.split(" -> ");
        ZipArchiveEntry entry = new ZipArchiveEntry(parts[0]);
        if (parts.length == 2) {
          entry.setUnixMode(0120777);
        }
        zip.putArchiveEntry(entry);
        zip.write(parts[parts.length - 1].getBytes(UTF_8));
        zip.closeArchiveEntry();
      }
    }
    return bytes.toByteArray();
  }
}
