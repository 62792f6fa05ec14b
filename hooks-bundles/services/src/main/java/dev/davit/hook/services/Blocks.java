package dev.davit.hook.services;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.Allocation;
import dev.davit.api.Environment;
import dev.davit.api.EventTypes;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.driver.GroupNetwork;
import dev.davit.api.driver.TaskAddress;
import dev.davit.api.hook.HookContext;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.job.Task;
import dev.davit.api.services.Check;
import dev.davit.api.services.Registration;
import dev.davit.api.services.Service;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;

/** Makes a {@link Registration} of a task's or a group's {@code service} blocks. */
final class Blocks {
  private static final Pattern HOST_LABEL =
      Pattern.compile("[a-zA-Z0-9]([a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?");

  private final Allocation allocation;
  private final Environment environment;
  private final Addresses addresses;

  private Blocks(HookContext context, String task, Optional<TaskAddress> own) {
    this.allocation = context.allocation();
    this.environment = context.environment();
    GroupNetwork network = context.shared(GroupNetwork.KEY).orElse(GroupNetwork.HOST);
    this.addresses = new Addresses(allocation.ports(), task, network, own);
  }

  static Registration ofGroup(HookContext context) throws PluginException {
    Blocks blocks = new Blocks(context, "", Optional.empty());
    return blocks.fill(Registration.ofGroup(blocks.allocation), blocks.allocation.group().data());
  }

  static Registration ofTask(TaskContext context, Optional<TaskAddress> own)
      throws PluginException {
    Task task = context.task();
    Blocks blocks = new Blocks(context, task.name(), own);
    return blocks.fill(Registration.ofTask(blocks.allocation, task.name()), task.data());
  }

  /** That of all the services of a task or a group; empty if it has none. */
  static Optional<String> providerOf(Data owner) {
    return owner.blocks("service").stream().map(service -> service.text("provider")).findFirst();
  }

  static String usualCheckName(String service) {
    return "service: \"" + service + "\" check";
  }

  /** The task that a check of a group's service names; empty if it names none. */
  static String taskOf(Data service, Data check) {
    return check.text("task").isEmpty() ? service.text("task") : check.text("task");
  }

  private Registration fill(Registration empty, Data owner) throws PluginException {
    String ownerName = empty.task().orElse("group-" + empty.group());
    Map<String, Service> services = new LinkedHashMap<>();
    for (Data written : owner.blocks("service")) {
      Service service = service(ownerName, interpolated(written));
      if (services.put(service.id(), service) != null) {
        throw invalid("two services have the name \"" + service.name() + "\" and one port");
      }
    }
    String provider = providerOf(owner).orElse("");
    Data holder = owner.has(provider) ? owner : allocation.group().data();
    return empty
        .withProvider(provider)
        .withProviderBlock(holder.block(provider))
        .withServices(List.copyOf(services.values()));
  }

  private Data interpolated(Data written) {
    Data.Builder filled = written.mapTexts(environment::interpolate).toBuilder();
    for (String map : List.of("meta", "canary_meta")) {
      Map<String, String> entries = new LinkedHashMap<>();
      written
          .textMap(map)
          .forEach(
              (key, value) ->
                  entries.put(environment.interpolate(key), environment.interpolate(value)));
      filled.put(map, entries.isEmpty() ? null : entries);
    }
    return filled.build();
  }

  private Service service(String ownerName, Data block) throws PluginException {
    String name = block.text("name");
    if (!HOST_LABEL.matcher(name).matches()) {
      throw invalid(
          "service name \""
              + name
              + "\" must be 1 to 63 letters, digits and dashes, with no dash at either end");
    }
    String id = String.join("-", allocation.id(), ownerName, name, block.text("port"));
    Map<String, Check> checks = new LinkedHashMap<>();
    for (Data written : block.blocks("check")) {
      Check check = check(id, block, written);
      checks.put(check.id(), check);
    }
    try {
      Addresses.Target target = addresses.ofService(block);
      return Service.of(
          id, asListed(block), target.address(), target.port(), List.copyOf(checks.values()));
    } catch (PluginException wrong) {
      throw invalid("service \"" + name + "\": " + wrong.getMessage());
    }
  }

  private Data asListed(Data block) {
    Data.Builder listed = block.toBuilder().put("check", null);
    if (allocation.isCanary() && !block.texts("canary_tags").isEmpty()) {
      listed.put("tags", block.get("canary_tags"));
    }
    if (allocation.isCanary() && block.has("canary_meta")) {
      listed.put("meta", block.get("canary_meta"));
    }
    return listed.build();
  }

  private Check check(String serviceId, Data service, Data written) throws PluginException {
    String name = written.text("name");
    Data block =
        name.isEmpty() ? written.with("name", usualCheckName(service.text("name"))) : written;
    try {
      Addresses.Target target =
          block.text("type").equalsIgnoreCase(Check.SCRIPT)
              ? new Addresses.Target("", 0)
              : addresses.ofCheck(service, block);
      String id =
          digest(
              serviceId + "\0" + inOrder(block) + "\0" + target.address() + "\0" + target.port());
      return Check.of(id, block, target.address(), target.port());
    } catch (PluginException wrong) {
      throw invalid(
          "%s of service \"%s\": %s"
              .formatted(
                  name.isEmpty() ? "a check" : "check \"" + name + "\"",
                  service.text("name"),
                  wrong.getMessage()));
    }
  }

  /** The order in which a job's fields were written or stored must not change a check's id. */
  private static String inOrder(Data block) {
    Map<String, String> sorted = new TreeMap<>();
    for (String key : block.keys()) {
      Object value = block.get(key);
      sorted.put(key, value instanceof Data inner ? inOrder(inner) : String.valueOf(value));
    }
    return sorted.toString();
  }

  private static String digest(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString().replace("-", "");
  }

  private static PluginException invalid(String message) {
    return PluginException.fatal(message).asEvent(EventTypes.FAILED_VALIDATION);
  }
}
