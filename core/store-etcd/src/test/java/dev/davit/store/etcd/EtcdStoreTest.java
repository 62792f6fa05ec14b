package dev.davit.store.etcd;

import dev.davit.config.EtcdConfig;
import dev.davit.store.contract.KeyValueContract;
import dev.davit.testing.EtcdCluster;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

class EtcdStoreTest extends KeyValueContract<EtcdStore> {
  private static EtcdCluster etcd;

  private final EtcdConfig config = Configs.of(etcd.endpoints());

  @BeforeAll
  static void startEtcd(@TempDir Path folder) throws Exception {
    etcd = EtcdCluster.start(folder, 1);
  }

  @AfterAll
  static void stopEtcd() {
    Optional.ofNullable(etcd).ifPresent(EtcdCluster::close);
  }

  @Override
  protected EtcdStore open() {
    return Configs.open(config, Assertions::fail);
  }
}
