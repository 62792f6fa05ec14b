package dev.davit.hook.csi;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

abstract class OnASite {
  Site site;

  @BeforeEach
  void open(@TempDir Path root) throws Exception {
    site = new Site(root);
  }

  @AfterEach
  void close() throws Exception {
    if (site != null) {
      site.close();
    }
  }
}
