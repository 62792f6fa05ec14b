package dev.davit.api.extension;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.osgi.annotation.versioning.ProviderType;

/**
 * One download, with its variables filled in. Valid only during {@link ArtifactSource#fetch}.
 *
 * <p>It is for the thread of that call. {@link #newTarget} and {@link #resolve} block.
 */
@ProviderType
public interface ArtifactRequest {
  /** One of the source's own. */
  String scheme();

  /** Without its {@code NAME::}, its {@code //subdir} and its query. It may hold a password. */
  String url();

  /** From the query and the {@code options} block, without those that the hook acts on. */
  Map<String, String> options();

  Map<String, String> headers();

  /** Whether the job waives the check of the server's certificate. */
  boolean isInsecure();

  /** A private path with nothing at it: each call removes what an earlier try left there. */
  Path newTarget() throws IOException;

  /** A host's addresses, unless the node refuses them. Connect to these, not to the name. */
  List<InetAddress> resolve(String host) throws IOException;
}
