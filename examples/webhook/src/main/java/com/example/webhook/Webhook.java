package com.example.webhook;

import dev.davit.api.Allocation;
import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Exit;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Instant;
import java.util.List;
import java.util.OptionalInt;
import java.util.UUID;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Turns one task's starts and exits into messages. */
record Webhook(PluginContext plugin, TaskContext context, Outbox outbox) implements TaskHook {
  private static final JsonFactory JSON = new JsonFactory();

  @Override
  public Contribution prestart() throws PluginException, InterruptedException {
    Data config = context.config();
    if (config.isEmpty()) {
      return Contribution.NONE; // An update has removed the block.
    }
    if (!List.of("start", "exit", "failure").containsAll(config.texts("on"))) {
      throw PluginException.fatal("\"on\" may hold only start, exit and failure");
    }
    try {
      var _ = message(config, "", OptionalInt.empty()).request();
    } catch (IllegalArgumentException _) {
      // Java's message would quote them, and they may be secrets.
      throw PluginException.fatal("\"url\" must be an http or https URL, with valid \"headers\"");
    }
    // Saved, so that a call which a swap repeats gives its message the same id.
    context.save(Data.EMPTY.with("run", UUID.randomUUID().toString()));
    return Contribution.NONE;
  }

  @Override
  public void poststart() throws PluginException, IOException {
    Data config = context.config();
    if (config.texts("on").contains("start")) {
      outbox.add(message(config, "start", OptionalInt.empty()));
    }
  }

  @Override
  public void exited(Exit exit) throws PluginException, IOException {
    Data config = context.config();
    List<String> on = config.texts("on");
    if (on.contains("exit") || (on.contains("failure") && !exit.isSuccess())) {
      outbox.add(message(config, "exit", OptionalInt.of(exit.code())));
    }
  }

  private Message message(Data config, String event, OptionalInt code) {
    Allocation allocation = context.allocation();
    String task = context.task().name();
    String node = plugin.node().name();
    Instant now = plugin.clock().instant();
    String what = code.isPresent() ? "exited with " + code.getAsInt() : "started";
    StringWriter body = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), body)) {
      json.writeStartObject()
          .writeStringProperty("id", context.state().text("run") + "-" + event)
          .writeStringProperty("event", event)
          .writeStringProperty("time", now.toString())
          .writeStringProperty("namespace", allocation.job().namespace())
          .writeStringProperty("job", allocation.job().id())
          .writeStringProperty("group", allocation.group().name())
          .writeStringProperty("task", task)
          .writeStringProperty("allocation", allocation.id())
          .writeStringProperty("node", node);
      code.ifPresent(number -> json.writeNumberProperty("exit_code", number));
      String text = "Task %s of %s %s on %s".formatted(task, allocation.name(), what, node);
      json.writeStringProperty("text", text).writeEndObject();
    }
    return new Message(config.text("url"), config.textMap("headers"), body.toString(), now);
  }
}
