package dev.davit.cli.alloc;

import dev.davit.cli.console.Formats;
import dev.davit.cli.console.Table;
import dev.davit.cli.remote.WorkloadCommand;
import dev.davit.client.Allocation;
import dev.davit.client.Allocations;
import dev.davit.client.FileInfo;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "List an allocation's folder, or print one of its files.")
public final class AllocFsCommand extends WorkloadCommand {
  @Mixin final Target target = new Target();

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "PATH",
      description = "From the allocation's own folder.")
  String path = "/";

  @Option(names = "-stat", description = "Describe the file or folder itself.")
  boolean stat;

  @Option(names = "-H", description = "Show sizes in bytes.")
  boolean exactSizes;

  @Mixin final Portion portion = new Portion();

  @Override
  protected int run() {
    Allocation allocation = target.find(client(), "");
    Allocations calls = client().inNamespace(allocation.namespace()).allocations();
    FileInfo file = calls.stat(allocation.id(), path);
    if (stat || file.isDirectory()) {
      Table table = Table.of("Mode", "Size", "Modified Time", "Name");
      for (FileInfo entry : stat ? List.of(file) : calls.files(allocation.id(), path)) {
        table.row(
            entry.mode(),
            exactSizes ? entry.size() : Formats.bytes(entry.size()),
            Formats.time(entry.modifyTime()),
            entry.name() + (entry.isDirectory() ? "/" : ""));
      }
      out().table(table);
    } else {
      portion.copy(options -> calls.read(allocation.id(), path, options), out().raw());
    }
    return OK;
  }
}
