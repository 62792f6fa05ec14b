package dev.davit.api.files;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Walks from the root one name at a time, pinning each folder on the way. */
record ConfinedDirectory(Path root, List<Path> names) implements Directory {
  static final FileAttribute<?> PRIVATE =
      PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"));

  @Override
  public Path path() {
    return names.stream().reduce(root, Path::resolve);
  }

  @Override
  public ConfinedDirectory resolve(String relative) {
    if (relative.startsWith("/")) {
      throw new IllegalArgumentException("\"" + relative + "\" is not a relative path");
    }
    List<Path> resolved = new ArrayList<>(names);
    for (String name : relative.split("/", -1)) {
      if (name.equals("..")) {
        if (resolved.isEmpty()) {
          throw new IllegalArgumentException("\"" + relative + "\" leads out of " + root);
        }
        resolved.removeLast();
      } else if (!name.isEmpty() && !name.equals(".")) {
        resolved.add(Path.of(name));
      }
    }
    return new ConfinedDirectory(root, List.copyOf(resolved));
  }

  @Override
  public void createFolder(String relative, int mode) throws IOException {
    ConfinedDirectory target = resolve(relative);
    if (target.names.isEmpty()) {
      Files.createDirectories(root);
    }
    try (Pin folder = target.names.isEmpty() ? target.walk() : target.make()) {
      folder.setMode(mode);
    } catch (FileSystemException e) {
      throw target.named(e);
    }
  }

  private Pin make() throws IOException {
    try (Pin parent = parent().walk()) {
      try {
        Files.createDirectory(parent.path().resolve(name()), PRIVATE);
      } catch (FileAlreadyExistsException _) {
        // Pinning it shows whether it is a folder.
      }
      return parent.folder(name(), path());
    }
  }

  @Override
  public List<String> list(String relative) throws IOException {
    ConfinedDirectory target = resolve(relative);
    try (Pin folder = target.walk()) {
      return folder.names().stream().map(Path::toString).sorted().toList();
    } catch (FileSystemException e) {
      throw target.named(e);
    }
  }

  @Override
  public Optional<BasicFileAttributes> stat(String relative) throws IOException {
    try (Pin entry = resolve(relative).entry()) {
      return Optional.of(entry.attributes());
    } catch (NoSuchFileException _) {
      return Optional.empty();
    }
  }

  @Override
  public SeekableByteChannel read(String relative) throws IOException {
    ConfinedDirectory target = resolve(relative);
    try (Pin file = target.entry()) {
      if (!file.attributes().isRegularFile()) {
        throw new FileSystemException(
            target.path().toString(), null, "not a regular file (links are not followed)");
      }
      return Files.newByteChannel(file.path());
    } catch (FileSystemException e) {
      throw target.named(e);
    }
  }

  @Override
  public SeekableByteChannel append(String relative) throws IOException {
    ConfinedDirectory target = resolve(relative);
    try (Pin file = target.entry()) {
      if (!file.attributes().isRegularFile()
          || !Files.getAttribute(file.path(), "unix:nlink").equals(1)) {
        throw new FileSystemException(
            target.path().toString(), null, "not a regular file with a single name");
      }
      return Files.newByteChannel(file.path(), StandardOpenOption.APPEND);
    } catch (FileSystemException e) {
      throw target.named(e);
    }
  }

  @Override
  public void write(String relative, byte[] content, int mode) throws IOException {
    write(relative, content, mode, "", "");
  }

  @Override
  public void write(String relative, byte[] content, int mode, String user, String group)
      throws IOException {
    resolve(relative)
        .replace(
            draft -> {
              draft.fill(Channels.newChannel(new ByteArrayInputStream(content)), content.length);
              try (Pin file = draft.pin()) {
                file.setOwner(user, group);
                file.setMode(mode);
              }
            });
  }

  @Override
  public void moveIn(String relative, Path source) throws IOException {
    ConfinedDirectory target = resolve(relative);
    if (Files.isDirectory(source, LinkOption.NOFOLLOW_LINKS)) {
      throw new IllegalArgumentException(source + " is a folder");
    }
    try (Pin parent = target.parent().walk()) {
      Files.move(source, parent.path().resolve(target.name()), StandardCopyOption.ATOMIC_MOVE);
    } catch (AtomicMoveNotSupportedException _) {
      target.replace(draft -> draft.copy(source));
      Files.delete(source);
    } catch (FileSystemException e) {
      throw target.named(e);
    }
  }

  private void replace(Draft.Author author) throws IOException {
    try (Pin parent = parent().walk();
        Draft draft = new Draft(parent)) {
      author.write(draft);
      draft.publishAs(name());
    } catch (FileSystemException e) {
      throw named(e);
    }
  }

  @Override
  public void delete(String relative) throws IOException {
    ConfinedDirectory target = resolve(relative);
    try (Pin parent = target.parent().walk()) {
      TreeRemoval.remove(parent, target.name(), target.path());
    } catch (NoSuchFileException e) {
      if (stat(relative).isPresent()) {
        throw target.named(e);
      }
    } catch (FileSystemException e) {
      throw target.named(e);
    }
  }

  @Override
  public PinnedFolder pin(String relative) throws IOException {
    return resolve(relative).walk();
  }

  private Pin entry() throws IOException {
    if (names.isEmpty()) {
      return walk();
    }
    try (Pin parent = parent().walk()) {
      return parent.entry(name());
    }
  }

  private Pin walk() throws IOException {
    Pin folder = Pin.trusted(root);
    Path shown = root;
    for (Path name : names) {
      shown = shown.resolve(name);
      try (Pin parent = folder) {
        folder = parent.folder(name, shown);
      }
    }
    return folder;
  }

  private ConfinedDirectory parent() {
    return names.isEmpty()
        ? new ConfinedDirectory(Objects.requireNonNull(root.getParent()), names)
        : new ConfinedDirectory(root, names.subList(0, names.size() - 1));
  }

  private Path name() {
    return names.isEmpty() ? Objects.requireNonNull(root.getFileName()) : names.getLast();
  }

  /** The same failure under this path, since a descriptor's path means nothing to a user. */
  private FileSystemException named(FileSystemException failure) {
    if (Stream.of(failure.getFile(), failure.getOtherFile())
        .noneMatch(file -> String.valueOf(file).startsWith("/proc/self/fd/"))) {
      return failure;
    }
    String file = path().toString();
    return switch (failure) {
      case NoSuchFileException _ -> new NoSuchFileException(file, null, "no such file or folder");
      case AccessDeniedException _ -> new AccessDeniedException(file, null, "permission denied");
      default ->
          new FileSystemException(
              file, null, Objects.requireNonNullElse(failure.getReason(), "changed while in use"));
    };
  }
}
