package dev.davit.http.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.data.Data;
import dev.davit.api.driver.Command;
import dev.davit.api.driver.Execution;
import dev.davit.api.http.ApiException;
import dev.davit.api.http.Reply;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.http.server.Bodies;
import dev.davit.http.server.Call;
import dev.davit.http.server.WebSocket;
import dev.davit.lifecycle.LocalNode;
import dev.davit.lifecycle.RefusedException;
import java.io.IOException;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a command inside a task. */
public record ExecRoutes(LocalNode node, boolean allowed) implements RouteProvider {
  private static final Logger LOG = LoggerFactory.getLogger(ExecRoutes.class);

  @Override
  public List<Route> routes() {
    String summary = "Run a command in a task, over a WebSocket";
    return List.of(
        Route.get("/v1/client/allocation/{id}/exec", Role.SUBMIT, summary, this::exec)
            .taking("task", "command", "tty")
            .onNodeOfAllocation());
  }

  private Reply exec(Request request) throws IOException, InterruptedException {
    if (!allowed) {
      throw ApiException.denied("this agent has client.disable_remote_exec on");
    }
    Target target = Target.of(node, request);
    String task = target.oneTask(request);
    Command command = command(request);
    Call call = (Call) request;
    try (WebSocket socket = call.upgrade()) {
      try (Execution execution = target.allocation().exec(task, command)) {
        // The command's words may be secrets.
        LOG.info("{} runs a command in {}/{}", call.caller().name(), call.path("id"), task);
        new ExecSession(call, socket, execution).run();
      } catch (RefusedException | IOException e) {
        socket.fail(String.valueOf(e.getMessage()));
      }
    }
    return Reply.empty();
  }

  private static Command command(Request call) {
    Command command;
    try {
      Data words = Data.EMPTY.with("words", Bodies.value(call.text("command", "").getBytes(UTF_8)));
      command = Command.of(words.texts("words"));
    } catch (ApiException | IllegalArgumentException _) {
      throw call.invalid("command", "a JSON array of a program and its arguments");
    }
    return call.flag("tty", false) ? command.onTerminal() : command;
  }
}
