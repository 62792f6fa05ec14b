package dev.davit.api.extension;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import java.io.OutputStream;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * What a plugin does for its namesake on another node, which calls it through {@link
 * dev.davit.api.PluginContext#peer}. The two may be of different versions.
 *
 * <p>A call has no deadline. It fails recoverably if the node cannot be reached or stops answering,
 * and may then have had its effect all the same.
 *
 * <p>Calls come on virtual threads, concurrently, and may block.
 */
@ConsumerType
public interface Peer extends Extension {
  /** Answers a request. Each is at most 4 MiB as JSON. A swap repeats the call. */
  @Waits
  default Data answer(Data request) throws Exception {
    throw PluginException.fatal("this plugin answers no requests from other nodes");
  }

  /**
   * Writes an answer of any length, without closing the stream. Unless the call returns, what was
   * written may be only a part. A swap fails the call, recoverably.
   */
  @Waits
  @Once
  default void send(Data request, OutputStream out) throws Exception {
    throw PluginException.fatal("this plugin sends nothing to other nodes");
  }
}
