package dev.davit.driver.docker;

import dev.davit.api.files.Directory;
import dev.davit.testing.DockerServer;
import dev.davit.testing.NetworkNamespace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** One engine for all the tests of this module, which leave no container in it. */
final class SharedEngine implements BeforeAllCallback {
  private static Running running;

  private record Running(Path folder, NetworkNamespace network, DockerServer server)
      implements AutoCloseable {
    static Running start() throws Exception {
      NetworkNamespace network = NetworkNamespace.create();
      Path folder = Files.createTempDirectory("davit-docker-");
      return new Running(folder, network, DockerServer.start(folder, network));
    }

    @Override
    public void close() throws IOException {
      try (network) {
        server.close();
      }
      Directory.of(folder).delete("");
    }
  }

  @Override
  public void beforeAll(ExtensionContext context) throws Exception {
    if (running == null) {
      running = Running.start();
      context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).put(Running.class, running);
    }
  }

  static DockerServer server() {
    return running.server();
  }

  static NetworkNamespace network() {
    return running.network();
  }
}
