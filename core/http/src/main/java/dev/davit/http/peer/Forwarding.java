package dev.davit.http.peer;

import dev.davit.api.http.ApiException;
import dev.davit.api.http.Reply;
import dev.davit.api.http.Route;
import dev.davit.http.server.Call;
import dev.davit.http.server.Forwarder;
import dev.davit.lifecycle.LocalNode;
import dev.davit.store.AllocationRecord;
import dev.davit.store.Store;
import dev.davit.store.StoreException;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.Optional;

/**
 * Has a call answered by the node that its route asks for.
 *
 * @param peers empty if the agent is alone
 */
public record Forwarding(Store store, LocalNode node, Optional<Peers> peers) implements Forwarder {
  @Override
  public Route.Handler handlerFor(Route route, Call call) {
    String nodeId = nodeFor(route, call);
    return nodeId.equals(node.id()) ? route.handler() : _ -> forward(call, nodeId);
  }

  @Override
  public boolean catchUp() throws InterruptedException {
    try {
      store.catchUp();
      return true;
    } catch (StoreException _) {
      return false;
    }
  }

  private String nodeFor(Route route, Call call) {
    if (route.isOnChosenNode()) {
      return call.text("node_id", node.id());
    }
    if (!route.isOnNodeOfAllocation() || node.allocation(call.path("id")).isPresent()) {
      return node.id();
    }
    Optional<AllocationRecord> allocation =
        store.state().get(Table.ALLOCATIONS, call.path("id")).map(Stored::value);
    allocation.ifPresent(found -> call.permit(found.job().namespace()));
    return allocation.map(AllocationRecord::nodeId).orElse(node.id());
  }

  private Reply forward(Call call, String nodeId) throws Exception {
    Line line = peers.orElseThrow(() -> ApiException.notFound("node", nodeId)).lineTo(nodeId);
    return call.header("Upgrade").filter("websocket"::equalsIgnoreCase).isPresent()
        ? new SocketRelay(call, line).run()
        : new Relay(call, line).run();
  }
}
