package dev.davit.hook.vault;

import dev.davit.api.Allocation;
import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.extension.IdentityIssuer;
import dev.davit.api.extension.IdentityRequest;
import dev.davit.api.extension.Requester;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.job.Job;
import dev.davit.api.job.Task;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The two ways to a task's token. Both give the {@code auth} of Vault's answer. */
record Login(PluginContext node, Settings settings, VaultClient client) {
  private static final String IDENTITY = "vault_" + Settings.CLUSTER;
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{([a-z_.]+)}");

  String namespaceOf(VaultBlock block) {
    return block.namespace().isEmpty() ? settings.namespace() : block.namespace();
  }

  Data forTask(TaskContext task) throws VaultException, PluginException, InterruptedException {
    VaultBlock block = VaultBlock.of(task.task());
    if (!block.cluster().equals(Settings.CLUSTER)) {
      throw PluginException.fatal(
          "there is no cluster \""
              + block.cluster()
              + "\"; an agent has one Vault, named \"default\"");
    }
    boolean asChild = block.role().isEmpty() && !block.policies().isEmpty() && settings.hasToken();
    return Replies.objectAt(asChild ? createChild(task, block) : logIn(task, block), "auth");
  }

  private Data createChild(TaskContext task, VaultBlock block)
      throws VaultException, PluginException, InterruptedException {
    for (String policy : block.policies()) {
      if (!isAllowed(policy)) {
        throw PluginException.fatal(
            "the agent's vault.allowed_policies does not allow the policy \"" + policy + "\"");
      }
    }
    Allocation allocation = task.allocation();
    String lifetime = settings.taskTokenLifetime().toSeconds() + "s";
    Data request =
        Data.builder()
            .put("policies", block.policies())
            .put("ttl", lifetime)
            .put("display_name", allocation.id() + "-" + task.task().name())
            .put(
                "meta",
                Map.of(
                    "AllocationID", allocation.id(),
                    "Namespace", allocation.job().namespace(),
                    "JobID", allocation.job().id(),
                    "TaskGroup", allocation.group().name(),
                    "Task", task.task().name(),
                    "NodeID", node.node().id()))
            .build();
    Access own = Access.of(settings.ownAccess().token(), namespaceOf(block));
    if (!settings.createFromRole().isEmpty()) {
      return client.write(
          own, "auth/token/create/" + settings.createFromRole(), request, List.of());
    }
    try {
      return client.write(own, "auth/token/create", request.with("period", lifetime), List.of());
    } catch (VaultException failure) {
      if (!failure.is(VaultException.BAD_REQUEST)) {
        throw failure;
      }
      // Only a periodic token can be renewed for ever, but making one takes sudo.
      return client.write(own, "auth/token/create", request, List.of());
    }
  }

  /** Vault drops a blank name, and a token that names no policy gets all of its parent's. */
  private boolean isAllowed(String policy) {
    return policy.matches("[!-~]([ -~]*[!-~])?")
        && !policy.equals("root")
        && settings
            .allowedPolicies()
            .map(
                patterns ->
                    patterns.stream()
                        .anyMatch(pattern -> matches(pattern.toLowerCase(Locale.ROOT), policy)))
            .orElse(!settings.createFromRole().isEmpty());
  }

  private static boolean matches(String pattern, String policy) {
    return pattern.endsWith("*")
        ? policy.startsWith(pattern.substring(0, pattern.length() - 1))
        : policy.equals(pattern);
  }

  private Data logIn(TaskContext task, VaultBlock block)
      throws VaultException, PluginException, InterruptedException {
    // With a token, create_from_role names a token role, which a login does not know.
    String role =
        block.role().isEmpty() && !settings.hasToken() ? settings.createFromRole() : block.role();
    String jwt = sign(task, identityOf(task.task(), block).withClaims(claims(task, block, role)));
    return client.write(
        Access.of("", namespaceOf(block)),
        "auth/" + settings.jwtMount() + "/login",
        Data.of(Map.of("role", role, "jwt", jwt)),
        List.of(jwt));
  }

  private IdentityRequest identityOf(Task task, VaultBlock block) throws PluginException {
    String lack =
        block.role().isEmpty() && !block.policies().isEmpty()
            ? "policies need a token in the agent's vault block, and "
            : "";
    return task.data().blocks("identity").stream()
        .filter(identity -> identity.text("name").equals(IDENTITY))
        .map(IdentityRequest::of)
        .findFirst()
        .or(() -> settings.defaultIdentity(IDENTITY))
        .orElseThrow(
            () ->
                PluginException.fatal(
                    lack
                        + "a login needs default_identity in the agent's vault block, or the task's own identity named \""
                        + IDENTITY
                        + "\""));
  }

  private String sign(TaskContext task, IdentityRequest request)
      throws PluginException, InterruptedException {
    try {
      return node.extension(IdentityIssuer.class, IdentityIssuer.PLUGIN)
          .issue(Requester.of(task), request)
          .jwt();
    } catch (PluginException | InterruptedException | RuntimeException usual) {
      throw usual;
    } catch (Exception other) {
      throw new IllegalStateException(other);
    }
  }

  private Data claims(TaskContext task, VaultBlock block, String role) {
    Job job = task.allocation().job();
    Map<String, String> facts =
        Map.ofEntries(
            Map.entry("job.region", node.node().region()),
            Map.entry("job.namespace", job.namespace()),
            Map.entry("job.id", job.parentId().isEmpty() ? job.id() : job.parentId()),
            Map.entry("job.node_pool", job.nodePool()),
            Map.entry("group.name", task.allocation().group().name()),
            Map.entry("alloc.id", task.allocation().id()),
            Map.entry("task.name", task.task().name()),
            Map.entry("node.id", node.node().id()),
            Map.entry("node.datacenter", node.node().datacenter()),
            Map.entry("node.pool", task.environment().interpolate("${node.pool}")),
            Map.entry("node.class", task.environment().interpolate("${node.class}")),
            Map.entry("vault.cluster", block.cluster()),
            Map.entry("vault.namespace", namespaceOf(block)),
            Map.entry("vault.role", role));
    Data extra =
        settings
            .extraClaims()
            .mapTexts(
                text ->
                    REFERENCE
                        .matcher(text)
                        .replaceAll(
                            found ->
                                Matcher.quoteReplacement(
                                    facts.getOrDefault(found.group(1), found.group()))));
    return Data.builder()
        .put("vault_role", block.role().isEmpty() ? null : block.role())
        .put("vault_namespace", block.namespace().isEmpty() ? null : block.namespace())
        .put("extra_claims", extra.isEmpty() ? null : extra)
        .build();
  }
}
