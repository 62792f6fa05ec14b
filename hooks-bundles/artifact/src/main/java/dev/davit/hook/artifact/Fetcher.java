package dev.davit.hook.artifact;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** Downloads for one scheme. An instance serves one thread. */
interface Fetcher {
  /**
   * One try.
   *
   * @param mode what is expected at the target
   * @param bench a private, empty folder, which will hold the target
   */
  record Order(
      Source source,
      Artifact.Mode mode,
      Map<String, String> headers,
      boolean insecure,
      Path bench,
      Quota quota) {
    Path target() {
      return bench.resolve("target");
    }
  }

  /** Makes a file or a folder at the order's target. */
  void fetch(Order order) throws IOException, InterruptedException;
}
