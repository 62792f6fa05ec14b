package dev.davit.driver.docker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.davit.api.data.Data;
import dev.davit.api.files.Directory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CredentialsTest {
  private static final ImageName PRIVATE = ImageName.parse("registry.test:5000/app");

  @TempDir Path folder;

  @Test
  void theJobComesBeforeTheFileAndTheFileBeforeTheHelper() throws Exception {
    Data settings =
        file("{\"auths\": {\"https://index.docker.io/v1/\": {\"auth\": \"ZmlsZTphOmI=\"}}}")
            .with(
                "helper", helper("printf '{\"Username\": \"helper\", \"Secret\": \"%s\"}' $(cat)"));
    Credentials credentials = new Credentials(settings);
    ImageName onHub = ImageName.parse("team/app");
    assertThat(credentials.find(onHub, Data.EMPTY.with("username", "job")).text("username"))
        .isEqualTo("job");
    assertThat(credentials.find(onHub, Data.EMPTY).toMap())
        .containsEntry("username", "file")
        .containsEntry("password", "a:b");
    assertThat(credentials.find(PRIVATE, Data.EMPTY).toMap())
        .containsEntry("username", "helper")
        .containsEntry("password", "registry.test:5000");
  }

  @Test
  void theFileCanNameHelpers() throws Exception {
    String helper = helper("echo '{\"Username\": \"<token>\", \"Secret\": \"t\"}'");
    for (String form :
        List.of(
            "{\"credsStore\": \"%s\"}", "{\"credHelpers\": {\"registry.test:5000\": \"%s\"}}")) {
      assertThat(
              new Credentials(file(form.formatted(helper)))
                  .find(PRIVATE, Data.EMPTY)
                  .text("identitytoken"))
          .isEqualTo("t");
    }
  }

  @Test
  void aHelperMayKnowNoneButMustNotFail() throws Exception {
    Data ignorant =
        Data.EMPTY.with("helper", helper("echo credentials not found in keychain; exit 1"));
    assertThat(new Credentials(ignorant).find(PRIVATE, Data.EMPTY).isEmpty()).isTrue();
    for (Data broken :
        List.of(Data.EMPTY.with("helper", helper("echo secret; exit 1")), file("secret"))) {
      assertThatIOException()
          .isThrownBy(() -> new Credentials(broken).find(PRIVATE, Data.EMPTY))
          .withMessageContaining(folder.toString())
          .withMessageNotContaining("secret");
    }
  }

  private Data file(String content) throws IOException {
    return Data.EMPTY.with(
        "config", Files.writeString(folder.resolve("config.json"), content).toString());
  }

  private String helper(String script) throws IOException {
    Directory.of(folder).write("helper", ("#!/bin/sh\n" + script).getBytes(UTF_8), 0755);
    return folder.resolve("helper").toString();
  }
}
