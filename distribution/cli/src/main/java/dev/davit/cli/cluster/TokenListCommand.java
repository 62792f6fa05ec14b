package dev.davit.cli.cluster;

import dev.davit.cli.console.Formats;
import dev.davit.cli.console.Table;
import dev.davit.cli.remote.Listing;
import dev.davit.cli.remote.RemoteCommand;
import dev.davit.client.Token;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "List tokens, without their secrets.")
public final class TokenListCommand extends RemoteCommand {
  @Mixin final Listing listing = new Listing();

  @Override
  protected int run() {
    listing.show(
        client().get("acl", "tokens"), Token::new, TokenListCommand::table, "No tokens", console());
    return OK;
  }

  private static Table table(List<Token> tokens) {
    Table table = Table.of("Accessor ID", "Role", "Namespaces", "Created", "Expires", "Name");
    for (Token token : tokens) {
      table.row(
          token.id(),
          token.role(),
          namespaces(token),
          Formats.time(token.createTime()),
          Formats.time(token.expiryTime()),
          token.name());
    }
    return table;
  }

  static String namespaces(Token token) {
    return token.namespaces().isEmpty() ? "*" : String.join(",", token.namespaces());
  }
}
