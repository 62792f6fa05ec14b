package dev.davit.api.extension;

import java.util.Set;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Adds schemes to the {@code artifact} block. It only downloads: the artifact hook checks, caches,
 * unpacks and delivers what it gets, and applies the node's limits.
 *
 * <p>Threads and deadlines are an {@link Extension}'s. A swap repeats a fetch from its beginning.
 */
@ConsumerType
public interface ArtifactSource extends Extension {
  /** In lower case. Each serves both {@code NAME://...} and {@code NAME::URL}. */
  Set<String> schemes() throws Exception;

  /**
   * Makes a file or a folder at the request's target. A recoverable {@link
   * dev.davit.api.PluginException} is retried.
   */
  @Waits
  void fetch(ArtifactRequest request) throws Exception;
}
