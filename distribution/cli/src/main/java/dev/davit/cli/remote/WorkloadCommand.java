package dev.davit.cli.remote;

import dev.davit.client.DavitClient;
import dev.davit.client.Job;
import picocli.CommandLine.Option;

/** A command about jobs and what comes of them, which are named by the starts of their ids. */
public abstract class WorkloadCommand extends RemoteCommand {
  @Option(names = "-verbose", description = "Show whole ids and times, and more detail.")
  boolean verbose;

  protected final boolean verbose() {
    return verbose;
  }

  protected final Lookup find() {
    return new Lookup(client());
  }

  protected final DavitClient clientFor(Job job) {
    return client().inNamespace(job.namespace());
  }

  protected final Tables tables() {
    return new Tables(verbose, client().namespace().equals("*"));
  }

  protected final Monitor monitor(String namespace) {
    return new Monitor(client().inNamespace(namespace), out(), tables());
  }
}
