package dev.davit.hook.artifact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.FutureTask;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.command.AbstractCommandSupport;
import org.apache.sshd.server.config.keys.AuthorizedKeysAuthenticator;
import org.apache.sshd.server.keyprovider.SimpleGeneratorHostKeyProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Against git's own http-backend and upload-pack. */
class GitTest extends OnANode {
  private String repository;

  @BeforeEach
  void makeRepository() throws Exception {
    needs("git");
    sh(
        """
        printf '[user]\\nname=test\\nemail=test@example.com\\n' > .gitconfig
        git init -q -b main app; cd app; mkdir conf
        echo one > conf/version; git add .; git commit -qm one; git tag v1; git branch old
        echo two > conf/version; git commit -qam two
        """);
    repository = "git::" + web.on("/git/", this::backend) + "app";
  }

  @Test
  void clonesEachKindOfRef() throws Exception {
    fetch(repository);
    assertThat(local("conf/version")).hasContent("two");
    assertThat(sh("git -C " + local("") + " rev-list --count HEAD")).isEqualTo("2");
    String commit = sh("git -C app rev-parse v1");
    for (String query :
        List.of(
            "ref=v1",
            "ref=old",
            "ref=" + commit.substring(0, 8),
            "depth=1&ref=v1",
            "depth=1&ref=" + commit)) {
      fetch(repository + "//conf?" + query);
      assertThat(files(local(""))).containsExactly("version");
      assertThat(local("version")).as(query).hasContent("one");
    }
    fetch(repository, "depth", "1");
    assertThat(sh("git -C " + local("") + " rev-list --count HEAD")).isEqualTo("1");
  }

  @Test
  void takesASingleFile() throws Exception {
    sh("cd app; echo hello > note; git add .; git commit -qm note");
    fetch(repository + "/note", "mode", "file", "destination", "local/n");
    assertThat(local("n")).hasContent("hello");
  }

  @Test
  void refusesWhatItCannotCheckOrReach() throws Exception {
    refused("git failed", repository, "ref", "nope");
    refused("option ref", repository, "ref", "--orphan=x");
    refused("option depth", repository, "depth", "all");
    refused("\"branch\" is not supported", repository, "branch", "old");
    refused("it is a folder", repository, "checksum", Checksum.sha256(""));
    refused("git over \"file\"", "git::file://" + root + "/app");
    refused("git over \"git\"", repository.replace("http", "git"));
    sh("cd app; ln -s " + outside + " out; git add .; git commit -qm link");
    refused("may lead out", repository);
    settings.put("http_max_size", "100B");
    restartPlugin();
    refused("http_max_size", repository);
  }

  @Test
  void sendsAPasswordWithoutStoringIt() throws Exception {
    String url =
        web.on(
            "/private/",
            exchange -> {
              if ("Basic bWU6cEBzcw=="
                  .equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
                backend(exchange);
              } else {
                exchange.getResponseHeaders().set("WWW-Authenticate", "Basic realm=\"git\"");
                exchange.sendResponseHeaders(401, -1);
              }
            });
    fetch("git::" + url.replace("//", "//me:p%40ss@") + "app");
    assertThat(local(".git/config")).content().contains(url + "app");
    assertThat(
            refused("Authentication failed", "git::" + url.replace("//", "//me:secret@") + "app"))
        .hasMessageNotContaining("secret");
  }

  /** A second loopback address stands in for a refused one. */
  @Test
  void checksTheAddressesOfRedirectsAndSubmodules() throws Exception {
    try (Web other = new Web("127.0.0.2")) {
      String elsewhere = other.on("/git/", this::backend) + "app";
      web.redirect("/moved", elsewhere + "/info/refs?service=git-upload-pack");
      makeParent("near", "../app");
      makeParent("far", elsewhere);
      makeParent("own", root + "/app");
      fetch("git::" + web.url("/moved"));
      assertThat(local("conf/version")).hasContent("two");
      fetch("git::" + web.url("/git/far"));
      assertThat(local("lib/conf/version")).hasContent("two");
      other.requests.clear();

      addresses = new Addresses(address -> address.getHostAddress().equals("127.0.0.2"));
      restartPlugin();
      fetch("git::" + web.url("/git/near"));
      assertThat(local("lib/conf/version")).hasContent("two");
      refused("allow_link_local", "git::" + elsewhere);
      refused("allow_link_local", "git::" + web.url("/moved"));
      refused("allow_link_local", "git::" + web.url("/git/far"));
      refused("the submodule \"lib\"", "git::" + web.url("/git/own"));
      assertThat(other.requests).isEmpty();
    }
  }

  @Test
  void followsSubmodulesEightDeep() throws Exception {
    for (int level = 1; level <= 9; level++) {
      String child = level == 1 ? "app" : "level" + (level - 1);
      makeParent("level" + level, "../" + child, child);
    }

    fetch("git::" + web.url("/git/level8"));
    assertThat(local("lib/".repeat(8) + "conf/version")).hasContent("two");
    refused("nested too deeply", "git::" + web.url("/git/level9"));
  }

  @Test
  void anInterruptEndsGit() throws Exception {
    FutureTask<?> prestart =
        new FutureTask<>(hook(task, artifact("git::" + web.stall("/slow")))::prestart);
    Thread thread = Thread.ofVirtual().start(prestart);
    await().atMost(Duration.ofMinutes(1)).until(() -> !web.requests.isEmpty());
    assertThat(ProcessHandle.current().children()).isNotEmpty();
    thread.interrupt();
    assertThatThrownBy(prestart::get).hasCauseInstanceOf(InterruptedException.class);
    assertThat(ProcessHandle.current().children()).isEmpty();
  }

  @Test
  void clonesOverSshWithTheJobsKeyFromAKnownHost() throws Exception {
    needs("ssh");
    String key = sh("ssh-keygen -q -t ecdsa -N '' -f key; base64 key");
    try (SshServer server = SshServer.setUpDefaultServer()) {
      SimpleGeneratorHostKeyProvider hostKey = new SimpleGeneratorHostKeyProvider();
      server.setHost("127.0.0.1");
      server.setKeyPairProvider(hostKey);
      server.setPublickeyAuthenticator(new AuthorizedKeysAuthenticator(root.resolve("key.pub")));
      server.setCommandFactory((_, command) -> new UploadPack(command));
      server.start();
      Files.writeString(
          root.resolve("config"),
          "Host forge\nHostName localhost\nPort %d\nUserKnownHostsFile %s/known\nIdentityFile none\n"
              .formatted(server.getPort(), root));
      agentVariables.put("GIT_SSH_COMMAND", "ssh -F " + root.resolve("config"));
      settings.put("set_environment_variables", "GIT_SSH_COMMAND");
      String source = "git@forge:" + root + "/app";

      refused("Host key verification failed", source, "sshkey", key);
      String known = PublicKeyEntry.toString(hostKey.loadKeys(null).getFirst().getPublic());
      Files.writeString(root.resolve("known"), "[localhost]:" + server.getPort() + " " + known);
      fetch(source, "sshkey", key);
      assertThat(local("conf/version")).hasContent("two");
      refused("Permission denied", source);
      refused("base64", source, "sshkey", "-----");
      addresses = new Addresses(_ -> true);
      restartPlugin();
      refused("allow_link_local", source, "sshkey", key);
    }
  }

  private void makeParent(String name, String url) throws Exception {
    makeParent(name, url, "app");
  }

  private void makeParent(String name, String url, String child) throws Exception {
    sh(
        """
        git init -q %s; cd %s
        printf '[submodule "lib"]\\npath = lib\\nurl = %s\\n' > .gitmodules; git add .
        git update-index --add --cacheinfo 160000,$(git -C ../%s rev-parse HEAD),lib
        git commit -qm parent
        """
            .formatted(name, name, url, child));
  }

  private void backend(HttpExchange exchange) throws IOException {
    ProcessBuilder cgi = new ProcessBuilder("git", "http-backend");
    Map<String, String> variables = cgi.environment();
    variables.put("GIT_PROJECT_ROOT", root.toString());
    variables.put("GIT_HTTP_EXPORT_ALL", "1");
    variables.put("REQUEST_METHOD", exchange.getRequestMethod());
    variables.put("PATH_INFO", exchange.getRequestURI().getPath().replaceFirst("/\\w+", ""));
    variables.put("QUERY_STRING", Objects.toString(exchange.getRequestURI().getRawQuery(), ""));
    variables.put(
        "CONTENT_TYPE",
        Objects.toString(exchange.getRequestHeaders().getFirst("Content-Type"), ""));
    variables.put(
        "GIT_PROTOCOL",
        Objects.toString(exchange.getRequestHeaders().getFirst("Git-Protocol"), ""));
    Process process = cgi.start();
    try (OutputStream input = process.getOutputStream()) {
      exchange.getRequestBody().transferTo(input);
    }
    String[] answer =
        new String(process.getInputStream().readAllBytes(), StandardCharsets.ISO_8859_1)
            .split("\r\n\r\n", 2);
    process.onExit().join();
    answer[0]
        .lines()
        .map(it -> it.split(": ", 2))
        .forEach(it -> exchange.getResponseHeaders().add(it[0], it[1]));
    Web.send(
        exchange,
        answer[0].contains("Status: ") ? 404 : 200,
        answer[1].getBytes(StandardCharsets.ISO_8859_1));
  }

  private static final class UploadPack extends AbstractCommandSupport {
    UploadPack(String command) {
      super(command, null);
    }

    @Override
    public void run() {
      try {
        Process process =
            new ProcessBuilder("git", "upload-pack", getCommand().split("'")[1]).start();
        Thread.ofVirtual().start(() -> pump(getInputStream(), process.getOutputStream()));
        pump(process.getInputStream(), getOutputStream());
        onExit(process.onExit().join().exitValue());
      } catch (IOException e) {
        onExit(1, e.toString());
      }
    }

    private static void pump(InputStream from, OutputStream to) {
      byte[] buffer = new byte[8192];
      try (to) {
        for (int count = from.read(buffer); count >= 0; count = from.read(buffer)) {
          to.write(buffer, 0, count);
          to.flush();
        }
      } catch (IOException _) {
        // The other side has ended.
      }
    }
  }
}
