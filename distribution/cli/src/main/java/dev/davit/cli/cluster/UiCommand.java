package dev.davit.cli.cluster;

import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.RemoteCommand;
import picocli.CommandLine.Command;

@Command(
    description = "Print a link to the web console.",
    footer = "%nIt signs in with your token's rights. It works once, within ten minutes.")
public final class UiCommand extends RemoteCommand {
  @Override
  protected int run() {
    var config = client().get("agent", "self").json().get("config");
    if (!config.get("UI").get("Enabled").asBoolean()) {
      throw new CommandException("this agent serves no console, since its ui.enabled is false");
    }
    String link = client().address().toString().replaceFirst("/$", "") + "/ui/";
    if (config.get("ACL").get("Enabled").asBoolean()) {
      // A fragment reaches no proxy's log.
      link +=
          "#ott="
              + client()
                  .put("acl", "token", "onetime")
                  .json()
                  .get("OneTimeToken")
                  .get("OneTimeSecretID")
                  .asText();
    }
    out().line(link);
    return OK;
  }
}
