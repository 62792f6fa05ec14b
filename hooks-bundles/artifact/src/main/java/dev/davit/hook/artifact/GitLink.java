package dev.davit.hook.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.files.Directory;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Runs git for one artifact, so that it reaches only addresses that have been checked. */
final class GitLink {
  private static final String ANSWER =
      "!f() { printf 'username=%s\\npassword=%s\\n' \"$DAVIT_GIT_USER\" \"$DAVIT_GIT_PASSWORD\"; }; f";
  private static final String SSH = "GIT_SSH_COMMAND";

  private final Addresses addresses;
  private final Settings settings;
  private final Fetcher.Order order;
  private final Shell shell;

  GitLink(Addresses addresses, Settings settings, Fetcher.Order order) {
    this.addresses = addresses;
    this.settings = settings;
    this.order = order;
    Map<String, String> variables = new HashMap<>(settings.environment());
    variables.keySet().removeIf(name -> name.toLowerCase(Locale.ROOT).endsWith("_proxy"));
    variables.putAll(
        Map.of("GIT_TERMINAL_PROMPT", "0", "GIT_ALLOW_PROTOCOL", "none", "LC_ALL", "C"));
    if (order.insecure()) {
      variables.put("GIT_SSL_NO_VERIFY", "true");
    }
    this.shell = new Shell(order.bench(), variables);
  }

  /** As git is given it. A password travels in a variable, since anyone can read a command. */
  static String address(Url url) throws Refusal {
    if (url.isWeb()) {
      return url.toString();
    }
    if (!url.scheme().equals("ssh") || url.host().isEmpty()) {
      throw Refusal.invalid(
          "git over \"" + url.scheme() + "\" is not supported, only over http, https and ssh");
    }
    if (!url.userInfo().matches("(\\w[\\w.+-]*)?")) {
      throw Refusal.invalid("an ssh address can have a plain user name, and no password");
    }
    return "ssh://" + login(url) + url.authority() + url.path();
  }

  private static String login(Url url) {
    return url.userInfo().isEmpty() ? "" : url.userInfo() + "@";
  }

  /** For a command that needs no server. */
  String local(Path folder, String... arguments) throws IOException, InterruptedException {
    return shell.run(folder, git(List.of(arguments)));
  }

  void remote(Url url, Path folder, List<String> arguments)
      throws IOException, InterruptedException {
    if (!url.isWeb()) {
      shell
          .with(Map.of("GIT_ALLOW_PROTOCOL", "ssh", SSH, pinnedSsh(url)))
          .run(folder, git(arguments));
      return;
    }
    Url proxy = Proxies.of(url, settings).orElse(null);
    if (proxy != null) {
      addresses.checkIfKnown(url.bareHost());
      through("http://" + login(proxy) + proxy.authority()).run(folder, git(arguments));
      return;
    }
    try (Gate gate = new Gate(addresses, settings.idleMillis())) {
      try {
        through(gate.open()).run(folder, git(arguments));
      } catch (IOException e) {
        throw gate.failure().orElse(e);
      }
    }
  }

  private Shell through(String proxy) {
    Url source = order.source().url();
    return shell.with(
        Map.of(
            "GIT_ALLOW_PROTOCOL",
            "http:https",
            "GIT_CONFIG_COUNT",
            "1",
            "GIT_CONFIG_KEY_0",
            "http.proxy",
            "GIT_CONFIG_VALUE_0",
            proxy,
            "all_proxy",
            proxy, // Before 2.31, git knows only this.
            "DAVIT_GIT_USER",
            source.user(),
            "DAVIT_GIT_PASSWORD",
            source.password()));
  }

  private List<String> git(List<String> arguments) {
    List<String> command = new ArrayList<>(List.of("git", "-c", "core.hooksPath=/dev/null"));
    Url source = order.source().url();
    if (source.isWeb() && !source.userInfo().isEmpty()) {
      // The empty one keeps the node's own helpers from storing the job's password.
      String helper = "credential." + source.origin() + ".helper=";
      command.addAll(List.of("-c", helper, "-c", helper + ANSWER));
    }
    command.addAll(arguments);
    return command;
  }

  /** An ssh command that goes to a checked address, yet knows the host by its name. */
  private String pinnedSsh(Url url) throws IOException, InterruptedException {
    String ssh = settings.variable(SSH).isEmpty() ? "ssh" : settings.variable(SSH);
    String port = url.port() == 0 ? "" : " -p " + url.port();
    String ask = ssh + port + " -G -- " + quote(login(url) + url.bareHost());
    Map<String, String> config = new HashMap<>();
    for (String line : shell.run(order.bench(), List.of("sh", "-c", ask)).lines().toList()) {
      String[] words = line.split(" ", 2);
      config.put(words[0], words[words.length - 1]);
    }
    String host = config.getOrDefault("hostname", url.bareHost());
    List<String> options = new ArrayList<>(List.of("BatchMode=yes", "ConnectTimeout=30"));
    if (config.containsKey("proxyjump") || config.containsKey("proxycommand")) {
      addresses.checkIfKnown(host);
    } else {
      InetAddress address = addresses.resolve(host).getFirst();
      String realPort = config.getOrDefault("port", "22");
      String known = realPort.equals("22") ? host : "[" + host + "]:" + realPort;
      options.add("HostName=" + address.getHostAddress().replace("%", "%%"));
      options.add("HostKeyAlias=" + config.getOrDefault("hostkeyalias", known));
      options.add("CheckHostIP=no");
    }
    return ssh
        + key()
        + options.stream().map(it -> " -o " + quote(it)).collect(Collectors.joining());
  }

  private String key() throws IOException {
    // In a query, a plus sign was read as a space.
    String encoded =
        order.source().option("sshkey").strip().replace(' ', '+').replaceAll("\\s", "");
    if (encoded.isEmpty()) {
      return "";
    }
    try {
      // Ssh wants a line feed at the end, which is easily lost.
      String key = new String(Base64.getDecoder().decode(encoded), UTF_8).strip() + "\n";
      Directory.of(order.bench()).write("key", key.getBytes(UTF_8), 0600);
    } catch (IllegalArgumentException _) {
      throw Refusal.invalid("the option sshkey must be a private key in base64");
    }
    return " -o IdentitiesOnly=yes -i " + quote(order.bench().resolve("key").toString());
  }

  private static String quote(String word) {
    return "'" + word.replace("'", "'\\''") + "'";
  }
}
