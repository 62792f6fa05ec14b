package dev.davit.http.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.files.Directory;
import dev.davit.api.http.ApiException;
import dev.davit.api.http.Reply;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.http.wire.Shape;
import dev.davit.lifecycle.LocalNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * An allocation's files. Their contents need more than the read role: templates put secrets there.
 */
public record FileRoutes(LocalNode node) implements RouteProvider {
  /** The folders of a task that no caller sees. */
  private static final Set<String> HIDDEN = Set.of("secrets", "private");

  private static final int SNIFFED_BYTES = 512;

  @Override
  public List<Route> routes() {
    String fs = "/v1/client/fs/";
    return Stream.of(
            Route.get(fs + "ls/{id}", Role.READ, "List a folder", this::list),
            Route.get(fs + "stat/{id}", Role.READ, "Describe a file or folder", this::stat),
            Route.get(fs + "cat/{id}", Role.SUBMIT, "Read a file", this::read),
            Route.get(fs + "readat/{id}", Role.SUBMIT, "Read a part of a file", this::read)
                .taking("offset", "limit"),
            Route.get(fs + "stream/{id}", Role.SUBMIT, "Follow a file", this::stream)
                .taking("origin", "offset", "follow"))
        .map(route -> route.taking("path").onNodeOfAllocation())
        .toList();
  }

  private Reply list(Request call) {
    Directory root = root(call);
    Path folder = path(call);
    List<Shape> entries = new ArrayList<>();
    for (String name : Unreadable.guard(() -> root.list(folder.toString()))) {
      Path entry = folder.resolve(name);
      if (!isHidden(entry)) {
        Unreadable.guard(() -> root.stat(entry.toString()))
            .ifPresent(found -> entries.add(describe(name, found)));
      }
    }
    return Reply.json(entries);
  }

  private Reply stat(Request call) {
    Directory root = root(call);
    Path path = path(call);
    BasicFileAttributes found =
        Unreadable.guard(() -> root.stat(path.toString()))
            .orElseThrow(() -> ApiException.notFound("no such file or folder: " + path));
    Shape json = describe(String.valueOf(path.getFileName()), found);
    return Reply.json(
        found.isRegularFile() ? json.and("ContentType", contentType(root, path)) : json);
  }

  private Reply read(Request call) {
    Directory root = root(call);
    String path = path(call).toString();
    long offset = call.count("offset");
    long limit = call.text("limit", "").equals("-1") ? 0 : call.count("limit");
    return Reply.stream(
        Reply.TEXT,
        out -> {
          try (SeekableByteChannel file = Unreadable.guard(() -> root.read(path))) {
            long left = Math.min(file.size() - offset, limit == 0 ? Long.MAX_VALUE : limit);
            InputStream in = Channels.newInputStream(file.position(Math.min(offset, file.size())));
            byte[] buffer = new byte[Math.clamp(left, 0, 1 << 16)];
            for (int count = 1; left > 0 && count > 0; left -= count) {
              count = in.readNBytes(buffer, 0, Math.clamp(left, 0, buffer.length));
              out.bytes().write(buffer, 0, count);
            }
          }
        });
  }

  private Reply stream(Request call) {
    Directory root = root(call);
    String path = path(call).toString();
    long size =
        Unreadable.guard(
            () -> {
              try (SeekableByteChannel file = root.read(path)) {
                return file.size();
              }
            });
    long offset = Math.min(call.count("offset"), size);
    long start = countsFromEnd(call) ? size - offset : offset;
    Pump pump = new Pump(call, new FileFeed(root, path, start), false);
    return call.flag("follow", true) ? pump.following() : pump.upTo(size - start);
  }

  static boolean countsFromEnd(Request call) {
    return switch (call.text("origin", "start")) {
      case "start" -> false;
      case "end" -> true;
      default -> throw call.invalid("origin", "start or end");
    };
  }

  private Directory root(Request call) {
    return Target.of(node, call).allocation().directory();
  }

  /** With no dots left in it. No link is followed, so its text says where it leads. */
  private static Path path(Request call) {
    String asked = call.text("path", "");
    Path path = Path.of(asked.replaceFirst("^/+", "")).normalize();
    if (path.startsWith("..")) {
      throw ApiException.denied("the path \"" + asked + "\" leads out of the allocation");
    }
    if (isHidden(path)) {
      throw ApiException.denied("a task's " + path.getName(1) + " folder is never shown");
    }
    return path;
  }

  private static boolean isHidden(Path path) {
    return path.getNameCount() > 1 && HIDDEN.contains(path.getName(1).toString());
  }

  private static Shape describe(String name, BasicFileAttributes file) {
    String kind =
        file.isDirectory() ? "d" : file.isSymbolicLink() ? "L" : file.isOther() ? "?" : "-";
    String permissions =
        file instanceof PosixFileAttributes posix
            ? PosixFilePermissions.toString(posix.permissions())
            : "";
    return Shape.of("Name", name)
        .and("IsDir", file.isDirectory())
        .and("Size", file.size())
        .and("FileMode", kind + permissions)
        .and("ModTime", shown(file.lastModifiedTime().toInstant()))
        .and("ContentType", "");
  }

  /** A task can give its files any time, and clients read only years of four digits. */
  private static Instant shown(Instant time) {
    long latest = Instant.parse("9999-12-31T00:00:00Z").getEpochSecond();
    return Instant.ofEpochSecond(Math.clamp(time.getEpochSecond(), 0, latest), time.getNano());
  }

  private static String contentType(Directory root, Path path) {
    try (InputStream in = Channels.newInputStream(root.read(path.toString()))) {
      if (new String(in.readNBytes(SNIFFED_BYTES), UTF_8).indexOf('\0') < 0) {
        return Reply.TEXT;
      }
    } catch (IOException _) {
      // Then nothing is known of its contents.
    }
    return "application/octet-stream";
  }
}
