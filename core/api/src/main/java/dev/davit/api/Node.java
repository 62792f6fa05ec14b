package dev.davit.api;

import java.util.Map;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The machine that this agent runs on.
 *
 * <p>Any thread may read it, without blocking. Its id outlives swaps and restarts. Its attributes
 * change as plugins report theirs.
 */
@ProviderType
public interface Node {
  String id();

  /** Differs after each reboot of the machine. */
  String bootId();

  String name();

  String region();

  String datacenter();

  Map<String, String> attributes();

  Map<String, String> meta();
}
