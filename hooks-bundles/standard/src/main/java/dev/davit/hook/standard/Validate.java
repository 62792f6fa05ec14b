package dev.davit.hook.standard;

import dev.davit.api.EventTypes;
import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.Stage;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import java.io.IOException;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Refuses a task that this node's options forbid, or whose service names are not host names. */
@Component(service = TaskHookFactory.class)
public final class Validate implements TaskHookFactory {
  private static final Pattern HOST_LABEL =
      Pattern.compile("[a-zA-Z0-9]([a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?");

  private volatile Map<String, String> options = Map.of();

  @Override
  public String name() {
    return "validate";
  }

  @Override
  public Stage stage() {
    return Stage.ADMIT;
  }

  @Override
  public void start(PluginContext context) {
    options = context.nodeOptions();
  }

  @Override
  public TaskHook create(TaskContext context) {
    return new TaskHook() {
      @Override
      public Contribution prestart() throws IOException, PluginException {
        List<String> problems = new ArrayList<>();
        checkDriver(context.task().driver(), problems);
        checkUser(context, problems);
        checkServices(context, problems);
        if (!problems.isEmpty()) {
          throw PluginException.fatal(String.join("; ", problems))
              .asEvent(EventTypes.FAILED_VALIDATION);
        }
        return Contribution.NONE;
      }
    };
  }

  private void checkDriver(String driver, List<String> problems) {
    List<String> allowed = option("", "driver.allowlist", "driver.whitelist");
    if (!allowed.isEmpty() && !allowed.contains(driver)) {
      problems.add("driver \"" + driver + "\" is not in this node's driver.allowlist");
    }
    if (option("", "driver.denylist", "driver.blacklist").contains(driver)) {
      problems.add("driver \"" + driver + "\" is in this node's driver.denylist");
    }
  }

  private void checkUser(TaskContext context, List<String> problems) throws IOException {
    String user = Users.of(context);
    if (user.isEmpty()
        || !option("exec,qemu,java", "user.checked_drivers").contains(context.task().driver())) {
      return;
    }
    // A number or a second name for a denied account is that account.
    Optional<UserPrincipal> account = Users.account(user);
    for (String denied : option("root,Administrator", "user.denylist", "user.blacklist")) {
      if (denied.equals(user) || (account.isPresent() && account.equals(Users.account(denied)))) {
        problems.add("running as user \"" + user + "\" is disallowed by this node's user.denylist");
        return;
      }
    }
  }

  private static void checkServices(TaskContext context, List<String> problems) {
    for (Data service : context.task().data().blocks("service")) {
      String name = context.environment().interpolate(service.text("name"));
      if (!HOST_LABEL.matcher(name).matches()) {
        problems.add(
            "service name \""
                + name
                + "\" must be 1 to 63 letters, digits and dashes, with no dash at either end");
      }
    }
  }

  /** The comma-separated items of the first of these options that is set. */
  private List<String> option(String fallback, String... names) {
    Map<String, String> set = options;
    String value =
        Stream.of(names).filter(set::containsKey).findFirst().map(set::get).orElse(fallback);
    return Stream.of(value.split(",")).map(String::strip).filter(item -> !item.isEmpty()).toList();
  }
}
