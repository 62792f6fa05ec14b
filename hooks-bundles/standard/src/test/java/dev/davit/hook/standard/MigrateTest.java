package dev.davit.hook.standard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.extension.Peer;
import dev.davit.api.files.Directory;
import dev.davit.testkit.FakeHookContext;
import dev.davit.testkit.FakePluginContext;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MigrateTest {
  @TempDir Path root;
  private Path old;
  private Path own;
  private Path marker;
  private FakePluginContext here;
  private FakeHookContext context;
  private final Migrate there = new Migrate();

  private interface Sender {
    void send(Data request, OutputStream out) throws Exception;
  }

  @BeforeEach
  void prepare() throws IOException {
    old = root.resolve("old");
    own = root.resolve("new");
    marker = Files.writeString(root.resolve("marker"), "untouched");
    Files.createDirectories(own.resolve("alloc/data"));
    for (String file : new String[] {"alloc/data/db/rows", "web/local/notes", "web/secrets/key"}) {
      Files.createDirectories(old.resolve(file).getParent());
      Files.writeString(old.resolve(file), file.repeat(20_000));
    }
    here = new FakePluginContext(root.resolve("here"));
    FakePluginContext far = new FakePluginContext(root.resolve("far"));
    far.holdAllocation("old", old);
    there.start(far);
    context = new FakeHookContext(own).replacing("old", "far");
    context.withGroup("ephemeral_disk", Data.EMPTY.with("migrate", true));
    answerWith(there::send);
  }

  @AfterEach
  void end() throws InterruptedException {
    context.endThreads();
    assertThat(marker).hasContent("untouched");
  }

  private void answerWith(Sender sender) {
    here.offerPeer(
        "far",
        new Peer() {
          @Override
          public void send(Data request, OutputStream out) throws Exception {
            sender.send(request, out);
          }
        });
  }

  private void prerun() throws Exception {
    Migrate hook = new Migrate();
    hook.start(here);
    assertThat(hook.appliesTo(context.allocation())).isTrue();
    hook.create(context).prerun();
  }

  private void assertInherited() throws IOException {
    assertThat(own.resolve("alloc/data/db/rows")).hasContent("alloc/data/db/rows".repeat(20_000));
    assertThat(own.resolve("web/local/notes")).hasContent("web/local/notes".repeat(20_000));
    assertThat(Directory.of(own).list("")).containsExactly("alloc", "web");
    assertThat(Directory.of(own).list("web")).containsExactly("local");
  }

  private void assertEmpty(String why) throws IOException {
    try (Stream<Path> all = Files.walk(own)) {
      assertThat(all).containsExactly(own, own.resolve("alloc"), own.resolve("alloc/data"));
    }
    assertThat(context.events().getLast()).contains("Starting without the data").contains(why);
  }

  @Test
  void onOneNodeTheFoldersAreMovedOnce() throws Exception {
    here.holdAllocation("old", old);
    context.withGroup("ephemeral_disk", Data.EMPTY.with("sticky", true));

    prerun();
    Files.createDirectory(old.resolve("alloc/data"));
    prerun();

    assertInherited();
    assertThat(old.resolve("web/local")).doesNotExist();
  }

  @Test
  void aFolderThatWasReplacedByALinkIsLeftBehind() throws Exception {
    here.holdAllocation("old", old);
    Files.move(old.resolve("alloc"), root.resolve("outside"));
    Files.createSymbolicLink(old.resolve("alloc"), root.resolve("outside"));

    prerun();

    assertThat(own.resolve("alloc/data")).isEmptyDirectory();
    assertThat(root.resolve("outside/data/db/rows")).exists();
  }

  @Test
  void betweenNodesFilesKeepTheirModeTimeAndOwnerAndOutwardLinksStayBehind() throws Exception {
    Path rows = old.resolve("alloc/data/db/rows");
    if (Users.agentIsRoot()) {
      Files.setAttribute(rows, "unix:uid", 1234);
    }
    Files.setAttribute(rows, "unix:mode", 04750);
    Files.setLastModifiedTime(rows, FileTime.fromMillis(1_000_000));
    Files.createSymbolicLink(old.resolve("web/local/in"), Path.of("../../alloc/data/db"));
    Files.createSymbolicLink(old.resolve("web/local/out"), marker);

    prerun();

    assertInherited();
    Path copy = own.resolve("web/local/in/rows");
    assertThat((int) Files.getAttribute(copy, "unix:mode") & 07777).isEqualTo(0750);
    assertThat(Files.getOwner(copy)).isEqualTo(Files.getOwner(rows));
    assertThat(Files.getLastModifiedTime(copy).toMillis()).isEqualTo(1_000_000);
    assertThat(Directory.of(own).list("web/local")).containsExactly("in", "notes");
    assertThat(context.events().getLast()).contains("Took over", "1 left out");
  }

  @Test
  void aTransferThatIsCutShortBeginsAgain() throws Exception {
    here.cluster().putNode("far", false);
    AtomicInteger calls = new AtomicInteger();
    answerWith(
        (request, out) -> {
          ByteArrayOutputStream whole = new ByteArrayOutputStream();
          there.send(request, whole);
          out.write(whole.toByteArray(), 0, calls.getAndIncrement() == 0 ? 1000 : whole.size());
        });

    prerun();

    assertInherited();
    assertThat(calls).hasValue(2);
  }

  @Test
  void aSuccessorRepeatsATransferThatASwapCancelled() throws Exception {
    swapInMidTransfer();
    answerWith(there::send);

    prerun();

    assertInherited();
  }

  @Test
  void aSuccessorThatCannotRepeatItKeepsNoPart() throws Exception {
    swapInMidTransfer();
    context.replacing("old", "");

    prerun();

    assertEmpty("its node went down");
  }

  private void swapInMidTransfer() throws Exception {
    Thread caller = Thread.currentThread();
    answerWith(
        (request, out) -> {
          ByteArrayOutputStream whole = new ByteArrayOutputStream();
          there.send(request, whole);
          // More than the pipe and the buffer hold, so that the caller is writing a file.
          out.write(whole.toByteArray(), 0, whole.size() / 2);
          caller.interrupt();
          new CountDownLatch(1).await();
        });
    assertThatThrownBy(this::prerun).isInstanceOf(IOException.class);
    assertThat(Thread.interrupted()).isTrue();
    context.endThreads();
    assertThat(own.resolve("alloc/data")).isEmptyDirectory();
  }

  @Test
  void aNodeThatIsGoneIsNotWaitedFor() throws Exception {
    answerWith(
        (_, _) -> {
          throw PluginException.recoverable("no answer");
        });

    prerun();

    assertEmpty("no answer");
  }

  @Test
  void aDiskThatIsOnlyStickyStaysOnItsNode() throws Exception {
    context.withGroup("ephemeral_disk", Data.EMPTY.with("sticky", true));

    prerun();

    assertEmpty("ephemeral_disk.migrate is not set");
  }

  /** H27. An entry is a file's name, or a link's name and target. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "alloc/../../../marker",
        "alloc/data/link>MARKER",
        "alloc/data/link>../../../marker",
        "alloc/data/up>../.. alloc/data/link>up/../marker",
        "alloc/data/link>other alloc/data/link",
        "alloc/data/link>.. alloc/data/link/file"
      })
  void anArchiveThatReachesOutIsRefusedWhole(String entries) throws Exception {
    answerWith(
        (_, out) -> {
          DataOutputStream parcel = new DataOutputStream(out);
          parcel.writeInt(Parcel.FORMAT);
          for (String entry : ("alloc/data/first " + entries).split(" ")) {
            String[] parts = entry.replace("MARKER", marker.toString()).split(">");
            parcel.write(parts.length == 1 ? Parcel.FILE : Parcel.LINK);
            parcel.writeUTF(parts[0]);
            parcel.write(new byte[3 * Integer.BYTES]);
            if (parts.length == 1) {
              parcel.write(new byte[2 * Long.BYTES]);
            } else {
              parcel.writeUTF(parts[1]);
            }
          }
          parcel.write(Parcel.END);
          parcel.writeInt(0);
        });

    prerun();

    assertEmpty("alloc/");
  }
}
