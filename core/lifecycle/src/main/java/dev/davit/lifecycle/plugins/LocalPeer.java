package dev.davit.lifecycle.plugins;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.extension.Peer;
import java.io.OutputStream;
import java.util.concurrent.atomic.AtomicBoolean;

/** A plugin of this node, as its peers see it. */
record LocalPeer(Broker broker, String name) implements Peer {
  @Override
  public Data answer(Data request) throws Exception {
    return broker.standIn(Peer.class, name).answer(request);
  }

  @Override
  public void send(Data request, OutputStream out) throws Exception {
    AtomicBoolean begun = new AtomicBoolean();
    var _ =
        broker.call(
            Peer.class,
            name,
            true,
            plugin -> {
              if (begun.getAndSet(true)) {
                throw PluginException.recoverable("\"" + name + "\" was swapped while it sent");
              }
              ((Peer) plugin).send(request, out);
              return null;
            });
  }
}
