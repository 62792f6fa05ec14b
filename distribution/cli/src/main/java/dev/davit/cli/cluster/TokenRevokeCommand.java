package dev.davit.cli.cluster;

import dev.davit.cli.remote.Prefix;
import dev.davit.cli.remote.RemoteCommand;
import dev.davit.client.Token;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "End a token.")
public final class TokenRevokeCommand extends RemoteCommand {
  @Parameters(
      index = "0",
      paramLabel = "TOKEN",
      description = "Its accessor id, or the start of that.")
  String id = "";

  @Override
  protected int run() {
    Token token =
        Prefix.pick(
            "token", id, client().tokens().list(), Token::id, one -> one.id() + " " + one.name());
    client().tokens().revoke(token.id());
    out().line("Token ", token.id(), " is revoked.");
    return OK;
  }
}
