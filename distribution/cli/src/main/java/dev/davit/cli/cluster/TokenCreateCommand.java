package dev.davit.cli.cluster;

import dev.davit.cli.console.Formats;
import dev.davit.cli.console.Table;
import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.DurationFlag;
import dev.davit.cli.remote.RemoteCommand;
import dev.davit.client.Token;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = "Make a token. Its secret is shown only this once.",
    footer =
        "%nThe token is limited to the namespaces of -namespace, such as web,batch. Without that flag it is valid in all.")
public final class TokenCreateCommand extends RemoteCommand {
  @Option(
      names = "-role",
      required = true,
      paramLabel = "ROLE",
      description = "read, submit or admin.")
  String role = "";

  @Option(names = "-name", paramLabel = "TEXT", description = "Who or what it is for.")
  String name = "";

  @Option(
      names = "-ttl",
      paramLabel = "DURATION",
      converter = DurationFlag.class,
      description = "Have it expire after this time, such as 12h.")
  @Nullable Duration lifetime;

  @Option(names = "-json", description = "Print JSON.")
  boolean json;

  @Option(names = "-quiet", description = "Print only the secret.")
  boolean quiet;

  @Override
  protected int run() {
    Token.Builder description = Token.builder(role).name(name);
    for (String flag : namespaceFlags()) {
      for (String namespace : flag.split(",", -1)) {
        if (namespace.isBlank()) {
          // An unset variable of a script must not widen the token to all.
          throw new CommandException("-namespace has an empty name");
        }
        description.namespace(namespace.strip());
      }
    }
    if (lifetime != null) {
      if (lifetime.isZero()) {
        throw new CommandException("-ttl must be more than 0");
      }
      description.lifetime(lifetime);
    }
    Token token = client().inNamespace("").tokens().create(description.build());
    if (json) {
      out().json(token.json());
    } else if (quiet) {
      out().line(token.secret());
    } else {
      out()
          .table(
              Table.ofFields()
                  .row("Accessor ID", token.id())
                  .row("Secret ID", token.secret())
                  .row("Name", token.name())
                  .row("Role", token.role())
                  .row("Namespaces", TokenListCommand.namespaces(token))
                  .row("Expiry Time", Formats.time(token.expiryTime())));
    }
    return OK;
  }
}
