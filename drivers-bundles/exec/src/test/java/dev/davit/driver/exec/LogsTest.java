package dev.davit.driver.exec;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.driver.Exit;
import dev.davit.testing.Needs;
import dev.davit.testkit.FakeLaunch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogsTest extends DriverFixture {
  @Test
  void keepsStreamsApartAndWhole() throws Exception {
    assertThat(outputOf(shell("echo out; echo err >&2; cat; printf unterminated")))
        .isEqualTo("out\nunterminated");
    assertThat(log("t.stderr.0")).isEqualTo("err\n");
  }

  @Test
  void discardsOutputWithoutATarget() throws Exception {
    assertThat(run(command("seq", "100000").withoutLogs()).isSuccess()).isTrue();
    assertThat(logs).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(ints = {4096, 65_536, 300_001})
  void rotatesAtLineEndsAcrossRestartsAndLosesNothing(int limit) throws Exception {
    run(command("seq", "1", "70000").logs(1000, limit));
    run(command("seq", "70001", "150000").logs(1000, limit));
    StringBuilder all = new StringBuilder();
    int files = names(logs).size() - 1;
    for (int i = 0; i < files; i++) {
      String text = log("t.stdout." + i);
      assertThat(text).endsWith("\n").hasSizeBetween(i < files - 1 ? limit * 7 / 8 : 1, limit);
      all.append(text);
    }
    String expected = IntStream.rangeClosed(1, 150_000).mapToObj(n -> n + "\n").collect(joining());
    assertThat(expected.contentEquals(all)).as("every line once, in order").isTrue();
  }

  @Test
  void twoHeavyStreamsStayApartAndWhole() throws Exception {
    run(shell("seq 900000 >lines; cat lines & tac lines >&2; wait").logs(1, 10_000_000));
    String up = IntStream.rangeClosed(1, 900_000).mapToObj(n -> n + "\n").collect(joining());
    String down = up.lines().toList().reversed().stream().collect(joining("\n", "", "\n"));
    assertThat(up.equals(log("t.stdout.0"))).as("stdout is whole").isTrue();
    assertThat(down.equals(log("t.stderr.0"))).as("stderr is whole").isTrue();
  }

  @Test
  void aHeavyStreamThatIsWrittenInPacketsStaysWhole() throws Exception {
    String packets = "dd if=lines oflag=direct bs=64k 2>/dev/null";
    run(shell("seq 200000 >lines; cat lines; " + packets + "; echo bye >&2").logs(1, 10_000_000));
    String lines = IntStream.rangeClosed(1, 200_000).mapToObj(n -> n + "\n").collect(joining());
    assertThat(lines.repeat(2).equals(log("t.stdout.0"))).as("stdout is whole").isTrue();
    assertThat(log("t.stderr.0")).isEqualTo("bye\n");
  }

  @Test
  void cutsEndlessLinesAtTheLimitAndKeepsTheNewestFiles() throws Exception {
    run(command("head", "-c", "10500", "/dev/zero").logs(3, 1000));
    assertThat(names(logs))
        .containsExactly("t.stderr.0", "t.stdout.10", "t.stdout.8", "t.stdout.9");
    assertThat(logs.resolve("t.stdout.9")).hasSize(1000);
    assertThat(logs.resolve("t.stdout.10")).hasSize(500);

    run(command("echo", "after lower limits").logs(1, 100));
    assertThat(names(logs)).containsExactly("t.stderr.0", "t.stdout.11");
  }

  @Test
  void passesOverWhatATaskPlanted() throws Exception {
    Path marker = Files.writeString(temporary.resolve("marker"), "untouched");
    Files.createSymbolicLink(logs.resolve("t.stdout.0"), marker);
    Files.createLink(logs.resolve("t.stderr.0"), marker);
    run(shell("echo out; echo err >&2"));
    assertThat(log("t.stdout.1") + log("t.stderr.1")).isEqualTo("out\nerr\n");

    host("mkfifo", logs.resolve("t.stdout.2").toString());
    String plant = "ln -s \"$MARKER\" ../alloc/logs/t.stdout.4; printf aaaaaaaaaabbb";
    run(shell(plant).variable("MARKER", marker.toString()).logs(10, 10));
    assertThat(log("t.stdout.3") + log("t.stdout.5")).isEqualTo("aaaaaaaaaabbb");
    assertThat(marker).hasContent("untouched");
  }

  @ParameterizedTest
  @ValueSource(strings = {"alloc", "alloc/logs"})
  void refusesALinkInPlaceOfAFolder(String replaced) throws Exception {
    Path outside = Files.move(allocation.resolve(replaced), temporary.resolve("outside"));
    Files.createSymbolicLink(allocation.resolve(replaced), outside);
    assertFatal(command("echo"), "alloc/logs", "links");
    assertThat(logs).isEmptyDirectory();
  }

  @Test
  void aHeavyWriterEndsWithItsShimAndStartsAgain() throws Exception {
    for (int restart = 0; restart < 3; restart++) {
      FakeLaunch task = launch(command("yes").logs(2, 100_000));
      killShim(task);
      assertThat(driver.await(task).code()).isEqualTo(-1);
      assertThat(isAlive(pid(task))).isFalse();
    }
    assertThat(run(command("echo", "last").logs(1, 100_000)).isSuccess()).isTrue();
    assertThat(log(names(logs).getLast())).endsWith("last\n");
  }

  @Test
  @Tag(ROOT)
  void aFullDiskNeitherBlocksTheTaskNorLosesItsExit() throws Exception {
    Needs.root();
    Path disk = Files.createDirectory(temporary.resolve("disk"));
    host("mount", "-t", "tmpfs", "-o", "size=16m,mode=755", "tmpfs", disk.toString());
    try {
      useDataFolder(disk);
      FakeLaunch task = shell("cat /dev/zero > filler; head -c 50000000 /dev/zero; exit 7");
      assertThat(run(task)).isEqualTo(Exit.withCode(7));
      swap();
      assertThat(driver.await(task)).isEqualTo(Exit.withCode(7));
      destroyAllAndFindNothingLeft();
    } finally {
      driver = null;
      host("umount", "--lazy", disk.toString());
    }
  }

  @Test
  void aShimThatCannotRecordTheExitStaysToTellIt() throws Exception {
    FakeLaunch task = launch(shell("until [ -e go ]; do sleep 0.02; done; seq 99999; exit 7"));
    FutureTask<Exit> exit = awaitInBackground(task);
    host("prlimit", "--pid", Long.toString(shimPid(task)), "--fsize=1:");
    Files.createFile(taskFolder.resolve("go"));
    assertThat(exit.get()).isEqualTo(Exit.withCode(7));
    swap();
    assertThat(driver.await(task)).isEqualTo(Exit.withCode(7));
    assertThat(fileOf(task, ".record")).content().doesNotContain("exit 7");

    host("prlimit", "--pid", Long.toString(shimPid(task)), "--fsize=unlimited:");
    until(() -> !isAlive(shimPid(task)));
    assertThat(driver.await(task)).isEqualTo(Exit.withCode(7));
  }
}
