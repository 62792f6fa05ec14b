package dev.davit.hook.artifact;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.davit.api.files.Directory;
import dev.davit.api.files.PinnedFolder;
import dev.davit.archive.Modes;
import dev.davit.archive.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Moves checked files from the bench into an allocation. Folders that exist stay as they are. */
final class Delivery {
  private final Directory allocation;
  private final Optional<Account> owner;

  Delivery(Directory allocation, String user) throws IOException {
    this.allocation = allocation;
    this.owner = user.isEmpty() ? Optional.empty() : Optional.of(Account.of(user));
  }

  void file(Path file, Path to) throws IOException {
    if (allocation.stat(to.toString()).filter(BasicFileAttributes::isDirectory).isPresent()) {
      throw Refusal.failed(
          "the destination " + Names.quote(to) + " is a folder, not a file's name");
    }
    folders(to, to.getNameCount() - 1);
    move(file, to);
  }

  void tree(Path root, Path to) throws IOException {
    List<Path> entries;
    try (Stream<Path> all = Files.walk(root)) {
      entries = all.skip(1).toList();
    }
    for (Path entry : entries) {
      check(entry, root.relativize(entry));
    }
    folders(to, to.getNameCount());
    for (Path entry : entries) {
      Quota.stopIfInterrupted();
      Path target = to.resolve(root.relativize(entry));
      if (Files.isDirectory(entry, NOFOLLOW_LINKS)) {
        folder(target, Modes.of(entry) | Modes.PRIVATE);
      } else {
        move(entry, target);
      }
    }
  }

  private static void check(Path entry, Path name) throws IOException {
    BasicFileAttributes kind =
        Files.readAttributes(entry, BasicFileAttributes.class, NOFOLLOW_LINKS);
    if (kind.isOther()) {
      throw Refusal.failed(Names.quote(name) + " is neither a file, a folder nor a link");
    }
    if (kind.isSymbolicLink()) {
      Names.checkLink(name, Files.readSymbolicLink(entry));
    }
  }

  private void folders(Path path, int count) throws IOException {
    for (int depth = 1; depth <= count; depth++) {
      folder(path.subpath(0, depth), Modes.FOLDER);
    }
  }

  private void folder(Path path, int mode) throws IOException {
    String name = path.toString();
    if (allocation.stat(name).filter(BasicFileAttributes::isDirectory).isEmpty()) {
      allocation.createFolder(name, mode);
      if (owner.isPresent()) {
        try (PinnedFolder folder = allocation.pin(name)) {
          owner.get().give(folder.path());
        }
      }
    }
  }

  private void move(Path entry, Path to) throws IOException {
    if (!Files.isSymbolicLink(entry)) {
      Modes.set(entry, Modes.of(entry));
    }
    if (owner.isPresent()) {
      owner.get().give(entry, NOFOLLOW_LINKS);
    }
    allocation.moveIn(to.toString(), entry);
  }
}
