package dev.davit.hook.network;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.driver.GroupNetwork;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes and undoes one allocation's network. Each step is recorded before it is taken, and struck
 * out after it has been undone, so that a crash at any instant leaves only what the record names.
 */
record Connection(Site site, Programs programs, String bootId) {
  private static final Logger LOG = LoggerFactory.getLogger(Connection.class);

  // The record's keys.
  private static final String BOOT = "boot";
  private static final String HOLDER = "holder";
  private static final String ARGUMENTS = "arguments";
  private static final String PLUGINS = "plugins";
  private static final String LAST_UNFINISHED = "last_unfinished";
  private static final String RESULT = "result";
  private static final String RULES = "rules";
  private static final String NETWORK = "network";

  private static final String EDITION = "edition";

  /** Differs each time that an allocation's network is made. */
  static String editionOf(GroupNetwork network) {
    return network.data().text(EDITION);
  }

  /** Empty unless it was made in full, and is still there. */
  Optional<GroupNetwork> network() throws IOException, PluginException {
    Optional<GroupNetwork> made = made();
    boolean lost =
        made.flatMap(GroupNetwork::namespace).isPresent() && !Namespaces.isAt(site.namespace());
    return lost ? Optional.empty() : made;
  }

  Optional<String> lastAddress() throws IOException, PluginException {
    return made().flatMap(GroupNetwork::address);
  }

  private Optional<GroupNetwork> made() throws IOException, PluginException {
    Data record = site.read();
    return record.has(NETWORK) && isOfThisBoot(record)
        ? Optional.of(new GroupNetwork(record.block(NETWORK)))
        : Optional.empty();
  }

  /** The driver that may hold a namespace for the allocation; empty for none. */
  String holder() throws IOException, PluginException {
    return site.read().text(HOLDER);
  }

  void noteHolder(String driver) throws IOException, PluginException {
    if (!holder().equals(driver)) {
      site.write(site.read().with(HOLDER, driver));
    }
  }

  boolean isIn(GroupNetwork held) throws IOException {
    return Files.isSameFile(site.namespace(), held.namespace().orElseThrow());
  }

  /**
   * Comes after {@link #disconnect}, which must follow a failure too.
   *
   * @param held what a driver has made, or nothing
   */
  GroupNetwork connect(Wish wish, Wiring wiring, GroupNetwork held)
      throws IOException, PluginException, InterruptedException {
    Optional<String> hostname = wish.hostname();
    Resolver dns = wish.dns();
    programs.checkInstalled(wiring);
    wiring.ports().checkFree();

    Data record = site.write(site.read().with(BOOT, bootId).with(ARGUMENTS, wiring.arguments()));
    GroupNetwork network = new GroupNetwork(Data.EMPTY.with(EDITION, UUID.randomUUID().toString()));
    if (wish.isIsolated()) {
      if (held.namespace().isPresent()) {
        Namespaces.keep(held.namespace().get(), site.namespace());
      } else {
        Namespaces.create(site.namespace());
      }
      network = network.withNamespace(site.namespace());
      network = held.container().map(network::withContainer).orElse(network);
      network = hostname.map(network::withHostname).orElse(network);
      record = addRules(wiring, addPlugins(wiring, record));
    }

    CniResult result = new CniResult(record.block(RESULT));
    dns = dns.or(result.dns()).or(Resolver.ofHost(wish.isIsolated()));
    network = result.addTo(network).withResolvConf(site.publish("resolv.conf", dns.text()));
    Optional<String> name = hostname.or(held::hostname);
    if (name.isPresent()) {
      String own = network.address().orElse("127.0.0.1") + " " + name.get() + "\n";
      network = network.withHosts(site.publish("hosts", own + Site.textOf(Path.of("/etc/hosts"))));
    }
    site.write(record.with(NETWORK, network.data()));
    return network;
  }

  private Data addPlugins(Wiring wiring, Data before)
      throws IOException, PluginException, InterruptedException {
    Data record = before;
    List<Data> begun = new ArrayList<>();
    for (Data plugin : wiring.plugins()) {
      begun.add(plugin);
      record = site.write(record.with(PLUGINS, begun).with(LAST_UNFINISHED, true));
      Data input = plugin.with("prevResult", record.get(RESULT));
      record = record.with(RESULT, programs.add(input, wiring.arguments()));
    }
    return record.with(LAST_UNFINISHED, null);
  }

  private Data addRules(Wiring wiring, Data before)
      throws IOException, PluginException, InterruptedException {
    if (wiring.bridge().isEmpty()) {
      return before;
    }
    List<String> addresses = new CniResult(before.block(RESULT)).addresses();
    List<Rule> rules = wiring.bridge().get().rules(site.allocationId(), addresses);
    Data record = site.write(before.with(RULES, rules.stream().map(Rule::data).toList()));
    for (Rule rule : rules) {
      programs.add(rule);
    }
    return record;
  }

  /** Undoes all but what a holder has made. */
  void disconnect() throws IOException, PluginException, InterruptedException {
    if (!Files.exists(site.folder())) {
      return;
    }
    programs.awaitAbandoned();
    Data record = site.write(site.read().with(NETWORK, null));
    for (Data rule : record.blocks(RULES)) {
      programs.delete(new Rule(rule));
    }
    List<Data> plugins = new ArrayList<>(record.blocks(PLUGINS));
    while (!plugins.isEmpty()) {
      deletePlugin(plugins.removeLast(), record);
      record = site.write(record.with(PLUGINS, plugins).with(LAST_UNFINISHED, null));
    }
    Namespaces.release(site.namespace());
    site.write(Data.EMPTY.with(HOLDER, record.get(HOLDER)));
  }

  private void deletePlugin(Data plugin, Data record)
      throws IOException, PluginException, InterruptedException {
    // After a reboot the address may be another allocation's, whose rules would then be removed.
    Data input = plugin.with("prevResult", isOfThisBoot(record) ? record.get(RESULT) : null);
    try {
      programs.delete(input, record.text(ARGUMENTS));
    } catch (PluginException e) {
      // One that has refused its configuration would refuse it for ever.
      if (!record.flag(LAST_UNFINISHED)) {
        throw e;
      }
      LOG.debug("Allocation {}: {}", site.allocationId(), e.getMessage());
    }
  }

  /** Comes last. */
  void forget() throws IOException {
    site.delete();
  }

  private boolean isOfThisBoot(Data record) {
    return record.text(BOOT).equals(bootId);
  }
}
