package dev.davit.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class FileRoutesTest extends ServedApi {
  private String id;

  @BeforeEach
  void place() {
    submit("j");
    id = firstAllocation();
  }

  private Path write(String path, String text) throws IOException {
    Path file = allocationDir().resolve(path);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  private String fs(String verb, String query) {
    return "/v1/client/fs/" + verb + "/" + id + "?" + query;
  }

  private static String data(JsonNode frame) {
    return new String(frame.get("Data").binaryValue(), UTF_8);
  }

  @Test
  void sendsLogsPlainOrFramed() throws IOException {
    String logs = fs("logs", "task=t&type=stdout");
    assertThat(client.get(logs).text()).isEmpty();
    write("logs/t.stdout.3", "abc");
    write("logs/t.stdout.4", "def");

    assertThat(client.get(logs + "&plain=true&offset=1").text()).isEqualTo("bcdef");
    assertThat(client.get(logs + "&follow=false&origin=end&offset=4").text())
        .isEqualTo(
            """
            {"File":"logs/t.stdout.3","Offset":3,"Data":"Yw=="}\
            {"File":"logs/t.stdout.4","Offset":3,"Data":"ZGVm"}\
            """);
    client.get(logs.replace("stdout", "both")).isRefused(400, "stdout or stderr");
    client.get(logs.replace("task=t", "task=../t")).isRefused(400, "unknown task");
  }

  @Test
  void followsALogAcrossRotationUntilTheAllocationIsRemoved() throws IOException {
    write("logs/t.stdout.0", "older");
    write("logs/t.stdout.1", "a");
    Iterator<JsonNode> frames =
        client.follow(fs("logs", "type=stdout&follow=true&origin=end&offset=0")).iterator();

    assertThat(data(frames.next())).isEqualTo("a");
    write("logs/t.stdout.1", "b");
    write("logs/t.stdout.2", "c");
    assertThat(data(frames.next()) + data(frames.next())).isEqualTo("bc");
    node.removed.complete(null);
    assertThat(frames.hasNext()).isFalse();
  }

  @Test
  void followsAFileThroughTruncationToItsDeletion() throws IOException {
    Path file = write("t/local/f", "abc");
    Iterator<JsonNode> frames =
        client.follow(fs("stream", "path=t/local/f&origin=end&offset=1")).iterator();

    assertThat(data(frames.next())).isEqualTo("c");
    Files.writeString(file, "");
    assertThat(frames.next().get("FileEvent").asString()).isEqualTo("file truncated");
    write("t/local/f", "d");
    assertThat(data(frames.next())).isEqualTo("d");
    Files.delete(file);
    assertThat(frames.next().get("FileEvent").asString()).isEqualTo("file deleted");
    assertThat(frames.hasNext()).isFalse();
  }

  @Test
  void listsDescribesAndReadsFiles() throws IOException {
    Files.setAttribute(write("t/local/é", "abcdef"), "unix:mode", 0640);
    String path = "path=/t/local/%C3%A9";

    assertThat(client.get(fs("stat", "path=/")).json().get("IsDir").asBoolean()).isTrue();
    assertThat(client.get(fs("ls", "path=t/local/")).json().at("/0").toString())
        .contains("\"Name\":\"é\"", "\"Size\":6", "\"FileMode\":\"-rw-r-----\"");
    assertThat(client.get(fs("cat", path)).text()).isEqualTo("abcdef");
    assertThat(client.get(fs("readat", path + "&offset=1&limit=2")).text()).isEqualTo("bc");
    assertThat(client.get(fs("readat", path + "&offset=4&limit=-1")).text()).isEqualTo("ef");
    assertThat(client.get(fs("readat", path + "&offset=99")).text()).isEmpty();
    client.get(fs("cat", "path=t/absent")).isRefused(404, "absent");
    client.get(fs("cat", "path=t")).isRefused(409, "not a regular file");
    client.get(fs("cat", "path=a%00b")).isRefused(400, "Nul");
  }

  @Test
  void neverLeavesTheAllocationOrShowsSecrets() throws IOException {
    Path outside = Files.writeString(dataDir.resolve("marker"), "private");
    Path secret = write("t/secrets/key", "private");
    Path local = write("t/local/f", "").getParent();
    Files.createSymbolicLink(local.resolve("out"), outside);
    Files.createSymbolicLink(local.resolve("in"), secret.getParent());
    write("logs/t.stdout.0", "abc");
    Files.createSymbolicLink(allocationDir().resolve("logs/t.stdout.1"), outside);

    for (String verb : List.of("ls", "stat", "cat", "readat", "stream")) {
      for (String path :
          List.of("../marker", "/t/../../marker", "t/secrets", "//t/./local/../secrets/key")) {
        client.get(fs(verb, "path=" + path)).isRefused(403, "Permission denied");
      }
      client.get(fs(verb, "path=t/local/in/key")).isRefused(409, "links are not followed");
    }
    client.get(fs("cat", "path=t/local/out")).isRefused(409, "links are not followed");
    client.get(fs("logs", "type=stdout&plain=true")).isRefused(409, "links are not followed");
    assertThat(client.get(fs("ls", "path=t")).text()).contains("local").doesNotContain("secrets");
  }
}
