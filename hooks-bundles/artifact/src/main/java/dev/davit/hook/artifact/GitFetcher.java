package dev.davit.hook.artifact;

import dev.davit.archive.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Clones a repository and its submodules with the node's git. */
record GitFetcher(Addresses addresses, Settings settings) implements Fetcher {
  private static final int DEEPEST_SUBMODULE = 8;
  private static final Pattern SUBMODULE_URL = Pattern.compile("(?s)(submodule\\..+)\\.url\n(.*)");

  @Override
  public void fetch(Order order) throws IOException, InterruptedException {
    Source source = order.source();
    source.allowOnly("ref", "depth", "sshkey");
    Url url = source.url();
    if (order.mode() != Artifact.Mode.FILE || !source.subdir().isEmpty()) {
      clone(order, url, order.target());
      return;
    }
    // A single file is named as the last part of the repository's address.
    Path clone = order.bench().resolve("clone");
    clone(order, url.with(url.path().replaceFirst("/[^/]*$", ""), ""), clone);
    Path file = clone.resolve(Names.inside(url.fileName(), "the file"));
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      throw Refusal.failed("the repository has no file " + Names.quote(url.fileName()));
    }
    Files.move(file, order.target());
  }

  private void clone(Order order, Url url, Path into) throws IOException, InterruptedException {
    String ref = order.source().option("ref");
    if (ref.startsWith("-") || ref.chars().anyMatch(Character::isISOControl)) {
      throw Refusal.invalid("the option ref is not a branch, a tag or a commit");
    }
    List<String> shallow = shallow(order.source().option("depth"));
    boolean byName = !ref.isEmpty() && !shallow.isEmpty() && !ref.matches("\\p{XDigit}{40}");
    boolean later = !ref.isEmpty() && !byName;
    List<String> clone = new ArrayList<>(List.of("clone", "--quiet", "--template="));
    clone.addAll(shallow);
    if (byName) {
      clone.add("--branch=" + ref);
    } else if (later) {
      clone.add("--no-checkout");
    }
    clone.addAll(List.of("--", GitLink.address(url), into.toString()));

    GitLink git = new GitLink(addresses, settings, order);
    order.quota().watch(into);
    git.remote(url, order.bench(), clone);
    if (later && !shallow.isEmpty()) {
      git.remote(url, into, List.of("fetch", "--quiet", shallow.getFirst(), "origin", ref));
    }
    if (later) {
      git.remote(url, into, List.of("checkout", "--quiet", "--force", ref, "--"));
    }
    submodules(git, into, shallow, 1);
  }

  private static List<String> shallow(String depth) throws Refusal {
    if (!depth.matches("\\d{0,9}")) {
      throw Refusal.invalid("the option depth must be a whole number");
    }
    return depth.matches("0*") ? List.of() : List.of("--depth=" + depth);
  }

  /** One at a time, since each has an address of its own to check. */
  private static void submodules(GitLink git, Path repository, List<String> shallow, int level)
      throws IOException, InterruptedException {
    if (!Files.isRegularFile(repository.resolve(".gitmodules"), LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    if (level > DEEPEST_SUBMODULE) {
      throw Refusal.failed("its submodules are nested too deeply");
    }
    git.local(repository, "submodule", "--quiet", "init");
    for (String setting :
        git.local(repository, "config", "--local", "-z", "--list").split("\0", -1)) {
      Matcher module = SUBMODULE_URL.matcher(setting);
      if (module.matches()) {
        String path =
            git.local(repository, "config", "--file=.gitmodules", module.group(1) + ".path")
                .strip();
        List<String> update = new ArrayList<>(List.of("submodule", "--quiet", "update"));
        update.addAll(shallow);
        update.addAll(List.of("--", path));
        git.remote(addressOf(path, module.group(2)), repository, update);
        submodules(
            git, repository.resolve(Names.inside(path, "the submodule")), shallow, level + 1);
      }
    }
  }

  private static Url addressOf(String submodule, String address) throws Refusal {
    try {
      Url url = Source.parse("git::" + address, Map.of()).url();
      GitLink.address(url);
      return url;
    } catch (Refusal e) {
      throw Refusal.failed("the submodule " + Names.quote(submodule) + ": " + Refusal.describe(e));
    }
  }
}
