package dev.davit.it.felix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ops4j.pax.exam.CoreOptions.bundle;
import static org.ops4j.pax.exam.CoreOptions.frameworkProperty;

import dev.davit.config.BuiltIns;
import dev.davit.deploy.BundleStatus;
import dev.davit.deploy.Deployer;
import dev.davit.it.bundles.Churn;
import dev.davit.it.bundles.TestBundle;
import dev.davit.lifecycle.Plugins;
import dev.davit.store.AllocationStatus;
import dev.davit.store.JobKey;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.After;
import org.junit.Before;
import org.junit.Test;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.OptionUtils;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.framework.SynchronousBundleListener;
import org.osgi.framework.wiring.BundleWiring;
import org.osgi.service.cm.ConfigurationAdmin;

public class SwapsInFelixTest extends FelixAgent {
  private static final String HOOK = "test." + Churn.HOOK;

  private ServiceRegistration<?> builtIns;

  @Override
  @Configuration
  public Option[] distribution() throws IOException {
    return OptionUtils.combine(
        super.distribution(),
        frameworkProperty("felix.cm.pm").value("memory"),
        bundle(shipped("agent/org.apache.felix.configadmin.jar").toUri().toString()),
        bundle(shipped("agent/davit-deploy.jar").toUri().toString()));
  }

  private static Path shipped(String jar) {
    return Path.of(System.getProperty("davit.home"), "bundles", jar);
  }

  @Before
  public void startDeploying() {
    builtIns =
        context.registerService(
            BuiltIns.class, new BuiltIns(List.of(shipped("plugins/davit-driver-exec.jar"))), null);
  }

  @After
  public void stopDeploying() {
    builtIns.unregister();
  }

  @Test
  public void tasksNoticeNothingAndNothingPilesUp() throws Exception {
    Churn churn = new Churn(dataDir);
    List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
    swap(churn, 0, loaders);
    JobKey job = submit(churn.job());
    awaitAll(job, AllocationStatus.Phase.RUNNING);
    Set<String> stopped = ConcurrentHashMap.newKeySet();
    SynchronousBundleListener listener =
        event -> {
          if (event.getType() == BundleEvent.STOPPED) {
            stopped.add(event.getBundle().getSymbolicName());
          }
        };
    context.addBundleListener(listener);

    long pid = ProcessHandle.current().pid();
    Churn.Holdings warm = null;
    for (int round = 1; round <= Churn.SWAPS; round++) {
      swap(churn, round, loaders);
      warm = round == Churn.WARM_UP ? Churn.Holdings.of(pid) : warm;
    }

    context.removeBundleListener(listener);
    assertThat(stopped).containsOnly(TestBundle.EXEC, HOOK);
    warm.assertNoMoreAreHeldBy(pid);
    await(
        "the collection of all but the two current class loaders",
        () -> {
          System.gc();
          loaders.removeIf(loader -> loader.refersTo(null));
          return Optional.of(loaders).filter(left -> left.size() == 2);
        });
    churn.finish();
    for (AllocationStatus status : awaitAll(job, AllocationStatus.Phase.COMPLETE)) {
      churn.verify(status.allocationId(), status.tasks().get(Churn.HOOK).restarts());
    }
  }

  @Test
  public void aPluginFollowsItsConfiguration() throws Exception {
    var configuration =
        service(ConfigurationAdmin.class).getConfiguration("dev.davit.plugin.raw_exec", "?");
    assertThat(configuration.getProperties().get("enabled")).isEqualTo(true);

    configuration.update(FrameworkUtil.asDictionary(Map.of("enabled", "perhaps")));
    await(
        "the wrong value to be taken back",
        () ->
            Optional.of(configuration.getProperties().get("enabled")).filter(Boolean.TRUE::equals));
    configuration.update(FrameworkUtil.asDictionary(Map.of("enabled", false)));

    await(
        "raw_exec to be off",
        () ->
            service(Plugins.class).list().stream()
                .filter(plugin -> plugin.name().equals("raw_exec") && !plugin.problem().isEmpty())
                .findFirst());
  }

  private void swap(Churn churn, int round, List<WeakReference<ClassLoader>> loaders)
      throws IOException {
    churn.deploy(round);
    Deployer deployer = service(Deployer.class);
    for (String name : List.of(TestBundle.EXEC, HOOK)) {
      BundleStatus running =
          await(
              name + " " + Churn.version(round),
              () ->
                  deployer.list().stream()
                      .filter(it -> it.symbolicName().equals(name) && it.id() >= 0)
                      .filter(it -> it.version().equals(Churn.version(round)))
                      .findFirst());
      loaders.add(
          new WeakReference<>(
              context.getBundle(running.id()).adapt(BundleWiring.class).getClassLoader()));
    }
  }

  private List<AllocationStatus> awaitAll(JobKey job, AllocationStatus.Phase phase) {
    return await(
        "every task to be " + phase,
        () ->
            Optional.of(statuses(job))
                .filter(all -> all.size() == Churn.TASKS)
                .filter(all -> all.stream().allMatch(status -> status.phase() == phase)));
  }
}
