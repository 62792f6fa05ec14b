package dev.davit.api.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.testing.Needs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DirectoryTest {
  @TempDir Path temp;
  private Path marker;
  private Directory root;

  @BeforeEach
  void create() throws IOException {
    marker = Files.createDirectory(temp.resolve("outside")).resolve("marker");
    Files.writeString(marker, "outside");
    root = Directory.of(temp.resolve("parent/root"));
    root.createFolder("", 0755);
  }

  @AfterEach
  void markerIsUntouched() throws IOException {
    assertThat(marker).hasContent("outside");
    assertThat(Directory.of(marker.getParent()).list("")).containsExactly("marker");
  }

  private int shell(String script) throws Exception {
    return new ProcessBuilder("sh", "-ec", script)
        .directory(root.path().toFile())
        .start()
        .waitFor();
  }

  private String read(String relative) throws IOException {
    try (var file = Channels.newInputStream(root.read(relative))) {
      return new String(file.readAllBytes());
    }
  }

  @Test
  void createsListsAndReads() throws Exception {
    root.createFolder("a é+%", 01777);
    root.createFolder("a é+%", 01777);
    Files.writeString(root.path().resolve("a é+%/file"), "text");
    assertThat(Files.getAttribute(root.resolve("a é+%").path(), "unix:mode")).isEqualTo(041777);
    assertThat(root.resolve("a é+%").list("..")).containsExactly("a é+%");
    assertThat(read("./a é+%//file")).isEqualTo("text");
    assertThat(root.stat("a é+%/file").orElseThrow().size()).isEqualTo(4);
    assertThat(root.stat("no/such")).isEmpty();
  }

  @Test
  void appendsOnlyToAFileOfItsOwn() throws Exception {
    root.write("log", new byte[] {'a'}, 0644);
    try (SeekableByteChannel file = root.append("log")) {
      file.write(ByteBuffer.wrap(new byte[] {'b'}));
    }
    assertThat(read("log")).isEqualTo("ab");
    Files.createSymbolicLink(root.path().resolve("soft"), Path.of("log"));
    Files.createLink(root.path().resolve("hard"), root.path().resolve("log"));
    for (String name : List.of("soft", "hard", "absent")) {
      assertThatIOException().isThrownBy(() -> root.append(name)).withMessageContaining(name);
    }
  }

  @Test
  void refusesPathsThatLeaveTheRoot() {
    for (String path : List.of("..", "a/../../x", "/etc", "nul\0byte")) {
      assertThatIllegalArgumentException().isThrownBy(() -> root.resolve(path));
    }
    assertThatIllegalArgumentException().isThrownBy(() -> root.resolve("a").resolve("../.."));
  }

  @Test
  void followsNoLink() throws Exception {
    Files.createSymbolicLink(root.path().resolve("file"), marker);
    for (String link : List.of("folder", "földer")) {
      Files.createSymbolicLink(root.path().resolve(link), marker.getParent());
      assertThat(root.stat(link).orElseThrow().isSymbolicLink()).isTrue();
      assertThatIOException().isThrownBy(() -> read(link + "/marker"));
      assertThatIOException().isThrownBy(() -> root.list(link));
      assertThatIOException().isThrownBy(() -> root.pin(link));
      assertThatIOException().isThrownBy(() -> root.createFolder(link, 0777));
      assertThatIOException().isThrownBy(() -> root.createFolder(link + "/new", 0777));
      assertThatIOException().isThrownBy(() -> root.delete(link + "/marker"));
    }
    assertThatIOException()
        .isThrownBy(() -> read("file"))
        .withMessageStartingWith(root.path() + "/file");
    root.delete("");
    assertThat(root.path()).doesNotExist();
  }

  @Test
  void followsNoLinkThatComesAndGoes() throws Exception {
    assertThat(shell("mkdir real; printf inside > real/marker; ln -s ../../outside link")).isZero();
    AtomicBoolean done = new AtomicBoolean();
    CompletableFuture<Void> swapping =
        CompletableFuture.runAsync(
            () -> {
              Path used = root.path().resolve("used");
              while (!done.get()) {
                for (String name : List.of("real", "link")) {
                  root.path().resolve(name).toFile().renameTo(used.toFile());
                  used.toFile().renameTo(root.path().resolve(name).toFile());
                }
              }
            });
    try {
      for (int read = 0; read < 200; ) {
        try {
          assertThat(read("used/marker")).isEqualTo("inside");
          read++;
        } catch (IOException e) {
          assertThat(e).hasMessageStartingWith(root.path().toString());
        }
      }
    } finally {
      done.set(true);
      swapping.join();
    }
  }

  @Test
  void aPipeIsRefusedWithoutWaiting() throws Exception {
    assertThat(shell("mkfifo pipe")).isZero();
    assertThatIOException().isThrownBy(() -> read("pipe")).withMessageContaining("regular file");
    assertThatIOException().isThrownBy(() -> root.list("pipe"));
  }

  @Test
  void deletesDeepLockedAndOddlyNamedTrees() throws Exception {
    assertThat(
            shell(
                """
                odd=$(printf 'a\\377b'); mkdir -p "$odd/locked"; touch "$odd/locked/$odd"
                chmod 0 "$odd/locked"; chmod 500 "$odd"
                deep=$(printf 'd/%.0s' $(seq 1000)); mkdir tree
                for i in 1 2 3 4 5; do mkdir -p new/$deep; mv tree new/$deep; mv new tree; done
                """))
        .isZero();
    root.delete("");
    root.delete("");
    assertThat(root.path()).doesNotExist();
  }

  @Test
  void deletingStopsAtABindMount() throws Exception {
    boolean mounted = shell("mkdir -p a/volume; mount --bind ../../outside a/volume") == 0;
    Needs.that(mounted, "root, with the right to mount");
    try {
      for (String path : List.of("", "a/volume")) {
        assertThatIOException()
            .isThrownBy(() -> root.delete(path))
            .withMessageContaining("mounted");
      }
    } finally {
      assertThat(shell("umount a/volume")).isZero();
    }
  }

  @Test
  void aWriteReplacesALinkInsteadOfFollowingIt() throws Exception {
    Files.createSymbolicLink(root.path().resolve("file"), marker);
    Files.createSymbolicLink(root.path().resolve("folder"), marker.getParent());

    root.write("file", "text".getBytes(UTF_8), 0640);
    assertThatThrownBy(() -> root.write("folder/marker", new byte[1], 0640))
        .hasMessageContaining("links are not followed");

    assertThat(read("file")).isEqualTo("text");
    assertThat(Files.getAttribute(root.path().resolve("file"), "unix:mode")).isEqualTo(0100640);
    assertThat(root.list("")).containsExactly("file", "folder");
  }

  @Test
  void movesFilesAndLinksInFromAnotherFileSystemToo() throws Exception {
    Path memory = Files.createTempDirectory(Path.of("/dev/shm"), "davit");
    try {
      for (Path from : new Path[] {temp, memory}) {
        shell("ln -sf " + marker + " file");
        Path file = Files.writeString(from.resolve("file"), "new");
        Files.setAttribute(file, "unix:mode", 0751);

        root.moveIn("file", file);
        root.moveIn("link", Files.createSymbolicLink(from.resolve("link"), Path.of("file")));

        assertThat(file).doesNotExist();
        assertThat(root.list("")).containsExactly("file", "link");
        assertThat(root.path().resolve("link")).isSymbolicLink().hasContent("new");
        assertThat(Files.getAttribute(root.path().resolve("file"), "unix:mode")).isEqualTo(0100751);
      }
    } finally {
      Directory.of(memory).delete("");
    }
  }
}
