package dev.davit.hook.consul.connect;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.api.job.JobMutator;
import java.util.ArrayList;
import java.util.List;

/** Gives each {@code sidecar_service} its proxy's task and port, and marks native tasks. */
public final class ConnectMutator implements JobMutator {
  @Override
  public Job mutate(Job job) throws PluginException {
    List<Data> groups = new ArrayList<>();
    for (Group group : job.groups()) {
      ConnectRules.check(group);
      groups.add(new MeshedGroup(group).build());
    }
    return new Job(job.data().with("group", groups));
  }
}
