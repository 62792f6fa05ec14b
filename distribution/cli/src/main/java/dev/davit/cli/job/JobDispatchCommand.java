package dev.davit.cli.job;

import dev.davit.cli.console.Table;
import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.MonitoredCommand;
import dev.davit.client.DispatchOptions;
import dev.davit.client.Job;
import dev.davit.client.Receipt;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Launch a child of a parameterized job.")
public final class JobDispatchCommand extends MonitoredCommand {
  /** Far more than an agent takes, which it says in its own words. */
  private static final int LARGEST_PAYLOAD = 1 << 20;

  @Parameters(index = "0", paramLabel = "JOB", description = "An id, or the start of one.")
  String id = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "FILE",
      description = "The payload; - is standard input.")
  @Nullable Path payload;

  @Option(
      names = "-meta",
      paramLabel = "KEY=VALUE",
      description = "Metadata for the child. Repeatable.")
  Map<String, String> meta = new LinkedHashMap<>();

  @Option(
      names = "-idempotency-token",
      paramLabel = "TEXT",
      description = "Launch nothing if a child has this token already.")
  String idempotencyToken = "";

  @Option(
      names = "-id-prefix-template",
      paramLabel = "TEXT",
      description = "Text to put into the child's id.")
  String idPrefix = "";

  @Option(names = "-priority", paramLabel = "NUMBER", description = "Overrides the job's priority.")
  int priority;

  @Override
  protected int run() {
    DispatchOptions options =
        new DispatchOptions()
            .idempotencyToken(idempotencyToken)
            .idPrefix(idPrefix)
            .priority(priority);
    meta.forEach(options::meta);
    if (payload != null) {
      options.payload(read(payload));
    }
    Job job = find().job(id, Job::isParameterized);
    Receipt receipt = clientFor(job).jobs().dispatch(job.id(), options);
    out()
        .table(
            Table.ofFields()
                .row("Dispatched Job ID", receipt.dispatchedJobId())
                .row("Evaluation ID", tables().id(receipt.evaluationId())));
    return detach() ? OK : followEvaluation(job.namespace(), receipt);
  }

  private byte[] read(Path path) {
    try (InputStream input =
        path.toString().equals("-") ? console().in() : Files.newInputStream(path)) {
      byte[] bytes = input.readNBytes(LARGEST_PAYLOAD + 1);
      if (bytes.length > LARGEST_PAYLOAD) {
        throw new CommandException("the payload is too large");
      }
      return bytes;
    } catch (IOException e) {
      throw new CommandException("cannot read " + path, e);
    }
  }
}
