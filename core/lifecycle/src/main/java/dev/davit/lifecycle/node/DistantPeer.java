package dev.davit.lifecycle.node;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.extension.Peer;
import dev.davit.lifecycle.PeerLink;
import java.io.OutputStream;
import java.util.Optional;
import java.util.function.Supplier;

/** A plugin on another node. It may be held before there is a link, which comes after recovery. */
record DistantPeer(Supplier<Optional<PeerLink>> link, String nodeId, String plugin)
    implements Peer {
  @Override
  public Data answer(Data request) throws Exception {
    return linked().answer(request);
  }

  @Override
  public void send(Data request, OutputStream out) throws Exception {
    linked().send(request, out);
  }

  private Peer linked() throws PluginException {
    return link.get()
        .orElseThrow(() -> PluginException.recoverable("this agent has no link to node " + nodeId))
        .peer(nodeId, plugin);
  }
}
