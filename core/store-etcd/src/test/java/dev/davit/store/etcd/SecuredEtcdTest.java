package dev.davit.store.etcd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.davit.api.data.Data;
import dev.davit.config.EtcdConfig;
import dev.davit.store.kv.KeyValueStore.Update;
import dev.davit.testing.EtcdCluster;
import dev.davit.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An etcd that wants a client's certificate, and a user who may touch only the prefix. */
class SecuredEtcdTest {
  @TempDir static Path folder;
  @AutoClose private static EtcdCluster etcd;
  private static EtcdConfig.Tls tls;

  @BeforeAll
  static void startEtcd() throws Exception {
    Needs.that(Files.isExecutable(Path.of("/usr/bin/openssl")), "openssl");
    // With users, etcd's gateway refuses a client's certificate that has a common name.
    String make =
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /O=test"
            + " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem";
    assertThat(new ProcessBuilder(make.split(" ", -1)).directory(folder.toFile()).start().waitFor())
        .isZero();
    Path certificate = folder.resolve("cert.pem");
    Path key = folder.resolve("key.pem");
    tls =
        new EtcdConfig.Tls(
            Optional.of(certificate), Optional.of(certificate), Optional.of(key), "");
    etcd =
        EtcdCluster.start(
            folder,
            1,
            "--cert-file=" + certificate,
            "--key-file=" + key,
            "--trusted-ca-file=" + certificate,
            "--client-cert-auth",
            "--bcrypt-cost=4");
    Etcd root = new Etcd(config("davit/", tls, "", ""));
    for (String name : List.of("root", "davit")) {
      root.call("auth/user/add", Data.of(Map.of("name", name, "password", "secret")));
      root.call("auth/role/add", Data.of(Map.of("name", name)));
      root.call("auth/user/grant", Data.of(Map.of("user", name, "role", name)));
    }
    Data permission = Requests.range("davit/", "davit/").with("permType", "READWRITE");
    root.call("auth/role/grant", Data.of(Map.of("name", "davit", "perm", permission)));
    root.call("auth/enable", Data.EMPTY);
  }

  @Test
  void aUserJoinsWritesAndWatchesAlsoOnceItsTokenIsVoid(@TempDir Path dataDir) throws Exception {
    List<Update> seen = new CopyOnWriteArrayList<>();
    try (ClusterStore store =
        new ClusterStore(
            config("davit/", tls, "davit", "secret"), dataDir, "a", 0, Assertions::fail)) {
      store.watch(seen::add);
      new Etcd(config("davit/", tls, "root", "secret"))
          .call("auth/user/changepw", Data.of(Map.of("name", "davit", "password", "secret")));

      long revision = store.commit(Map.of(), Map.of("a", new byte[1]), Set.of()).orElseThrow();

      await().until(() -> seen.getLast().revision() >= revision);
    }
  }

  @Test
  void eachMistakeIsNamed() {
    assertThatThrownBy(() -> read(config("davit/", tls, "davit", "guess")))
        .hasMessageContaining("invalid user ID or password")
        .hasMessageNotContaining("guess");
    assertThatThrownBy(() -> read(config("other/", tls, "davit", "secret")))
        .hasMessageContaining("permission denied");
    assertThatThrownBy(() -> read(config("davit/", EtcdConfig.Tls.DEFAULT, "davit", "secret")))
        .hasMessageContaining("certification path");
  }

  private static void read(EtcdConfig config) {
    try (EtcdStore store = Configs.open(config, Assertions::fail)) {
      store.latest();
    }
  }

  private static EtcdConfig config(
      String prefix, EtcdConfig.Tls files, String user, String password) {
    Optional<EtcdConfig.Login> login =
        Optional.of(new EtcdConfig.Login(user, password)).filter(_ -> !user.isEmpty());
    return new EtcdConfig(
        etcd.endpoints(),
        prefix,
        files,
        login,
        Duration.ofSeconds(15),
        Duration.ZERO,
        Duration.ZERO);
  }
}
