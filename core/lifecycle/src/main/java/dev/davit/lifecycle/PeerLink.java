package dev.davit.lifecycle;

import dev.davit.api.extension.Peer;

/** The way to the other nodes of a cluster. An agent that is alone registers none. */
public interface PeerLink {
  /** The node attribute that holds {@link #address}. */
  String ATTRIBUTE = "unique.advertise.rpc";

  /** Where the others reach this node, as {@code HOST:PORT}. */
  String address();

  /** A stand-in for a plugin on another node. */
  Peer peer(String nodeId, String plugin);
}
