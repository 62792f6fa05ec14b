package dev.davit.hook.consul.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.Stage;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.hook.consul.client.Call;
import dev.davit.hook.consul.client.Consul;
import dev.davit.hook.consul.client.ConsulException;
import dev.davit.hook.consul.client.Uplink;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.osgi.service.component.annotations.Component;

/** Gives a task of the mesh a Consul token for its service, and revokes it when the task ends. */
@Component(service = TaskHookFactory.class)
public final class ServiceIdentity extends MeshHookFactory {
  public ServiceIdentity() {
    this(Uplink.OF_BUNDLE);
  }

  public ServiceIdentity(Uplink uplink) {
    super("service-identity", uplink);
  }

  @Override
  public Stage stage() {
    return Stage.CREDENTIALS;
  }

  @Override
  boolean appliesTo(Data service) {
    return true;
  }

  @Override
  public TaskHook create(TaskContext task) {
    return new Work(member(task));
  }

  private record Work(Member member) implements TaskHook {
    private static final String MADE = "made";

    @Override
    public Contribution prestart() throws PluginException, IOException, InterruptedException {
      TaskContext task = member.context();
      ServiceToken token = task.state().isEmpty() ? ServiceToken.planned(member.scope()) : saved();
      if (task.state().isEmpty()) {
        task.save(token.data());
      }
      if (member.patiently("a Consul token", consul -> ensure(consul, token))) {
        task.save(token.data().with(MADE, true));
        member.writeSecret("si_token", token.secret().getBytes(UTF_8));
        task.share(ServiceToken.KEY, token);
      } else {
        task.save(Data.EMPTY);
      }
      return Contribution.NONE;
    }

    private ServiceToken saved() {
      return new ServiceToken(member.context().state());
    }

    /** False if Consul has no ACLs. A token that has been lost is made again, with its old ids. */
    private boolean ensure(Consul consul, ServiceToken token)
        throws ConsulException, InterruptedException {
      try {
        if (!exists(consul, token)) {
          consul.send(Call.put("acl/token", request(token)).in(token.scope()));
        }
        return true;
      } catch (ConsulException failure) {
        // A task that has had its token can restart while Consul is away.
        boolean stillGood = failure.isAway() && token.data().flag(MADE);
        if (stillGood || lacksAcls(failure)) {
          return stillGood;
        }
        throw failure;
      }
    }

    private Data request(ServiceToken token) throws InterruptedException {
      TaskContext task = member.context();
      return Data.builder()
          .put("AccessorID", token.accessor())
          .put("SecretID", token.secret())
          .put(
              "Description",
              "davit: task %s of allocation %s"
                  .formatted(task.task().name(), task.allocation().id()))
          .put("ServiceIdentities", List.of(Map.of("ServiceName", member.registered().name())))
          .put("Local", true)
          .build();
    }

    private static boolean exists(Consul consul, ServiceToken token)
        throws ConsulException, InterruptedException {
      try {
        consul.send(Call.get("acl/token/self").as(token.secret()));
        return true;
      } catch (ConsulException failure) {
        if (failure.says("ACL not found")) {
          return false;
        }
        throw failure;
      }
    }

    private static boolean lacksAcls(ConsulException failure) {
      return failure.says("ACL support disabled");
    }

    @Override
    public void stop() throws PluginException, InterruptedException {
      if (member.context().state().isEmpty()) {
        return;
      }
      ServiceToken token = saved();
      Consul consul = member.uplink().consul();
      try {
        if (exists(consul, token)) {
          consul.send(Call.delete("acl/token/" + token.accessor()).in(token.scope()));
        }
      } catch (ConsulException failure) {
        if (!lacksAcls(failure)) {
          throw failure.recoverable();
        }
      }
      member.context().save(Data.EMPTY);
    }
  }
}
