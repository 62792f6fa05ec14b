package dev.davit.hook.standard;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.davit.api.files.Directory;
import dev.davit.api.files.PinnedFolder;
import dev.davit.archive.Extraction;
import dev.davit.archive.Names;
import dev.davit.archive.Rejection;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The archive in which an allocation's data travels between nodes: its format's number, then
 * entries, then an end mark with the count of what was left out. An entry is its kind, name, mode,
 * owner and group, then a file's time, size and bytes, or a link's target.
 */
final class Parcel {
  static final int FORMAT = 1;
  static final int FOLDER = 'd';
  static final int FILE = 'f';
  static final int LINK = 'l';
  static final int END = '.';

  private static final int BUFFER = 65_536;

  private final Directory allocation;
  private final DataOutputStream out;
  private int omitted;

  private Parcel(Directory allocation, OutputStream out) {
    this.allocation = allocation;
    this.out = new DataOutputStream(new BufferedOutputStream(out, BUFFER));
  }

  /** Leaves out sockets, pipes, devices, and links that lead out of the allocation. */
  static void pack(Directory allocation, List<String> folders, OutputStream out)
      throws IOException {
    Parcel parcel = new Parcel(allocation, out);
    parcel.out.writeInt(FORMAT);
    for (String folder : folders) {
      if (Layout.isFolder(allocation, folder)) {
        parcel.add(Path.of(folder));
      }
    }
    parcel.out.write(END);
    parcel.out.writeInt(parcel.omitted);
    parcel.out.flush();
  }

  private void add(Path path) throws IOException {
    BasicFileAttributes kind = allocation.stat(path.toString()).orElse(null);
    if (kind == null || kind.isOther() || path.getNameCount() > Names.DEEPEST) {
      omitted++;
    } else if (kind.isSymbolicLink()) {
      addLink(path);
    } else if (kind.isDirectory()) {
      addFolder(path);
    } else {
      try (InputStream content = Channels.newInputStream(allocation.read(path.toString()))) {
        begin(FILE, path);
        out.writeLong(kind.lastModifiedTime().toMillis());
        out.writeLong(kind.size());
        new Portion(content, kind.size()).transferTo(out);
      }
    }
  }

  private void addFolder(Path path) throws IOException {
    begin(FOLDER, path);
    for (String name : allocation.list(path.toString())) {
      try {
        add(path.resolve(name));
      } catch (InvalidPathException _) {
        omitted++;
      }
    }
  }

  private void addLink(Path path) throws IOException {
    Path target;
    try (PinnedFolder parent = pinParent(path)) {
      target = Files.readSymbolicLink(parent.path().resolve(path.getFileName()));
    }
    if (Names.staysInside(path, target)) {
      begin(LINK, path);
      out.writeUTF(target.toString());
    } else {
      omitted++;
    }
  }

  private void begin(int kind, Path path) throws IOException {
    Map<String, Object> unix;
    try (PinnedFolder parent = pinParent(path)) {
      Path entry = parent.path().resolve(path.getFileName());
      unix = Files.readAttributes(entry, "unix:mode,uid,gid", NOFOLLOW_LINKS);
    }
    out.write(kind);
    out.writeUTF(path.toString());
    for (String number : List.of("mode", "uid", "gid")) {
      out.writeInt((Integer) Objects.requireNonNull(unix.get(number)));
    }
  }

  private PinnedFolder pinParent(Path path) throws IOException {
    return allocation.pin(Objects.requireNonNull(path.getParent()).toString());
  }

  /** Makes a new folder of a parcel's contents, and returns how much its sender left out. */
  static int unpack(InputStream parcel, Path folder) throws IOException {
    DataInputStream in = new DataInputStream(new BufferedInputStream(parcel, BUFFER));
    int format = in.readInt();
    if (format != FORMAT) {
      throw new Rejection("it comes in format " + format + ", which only a newer Davit reads");
    }
    Extraction into = new Extraction(folder, Files::copy);
    boolean root = Users.agentIsRoot();
    into.folder("", Layout.OWNER_ONLY);
    for (int kind = in.readUnsignedByte(); kind != END; kind = in.readUnsignedByte()) {
      unpack(kind, in, into, root);
    }
    int omitted = in.readInt();
    into.finish();
    return omitted;
  }

  private static void unpack(int kind, DataInputStream in, Extraction into, boolean keepOwner)
      throws IOException {
    String name = in.readUTF();
    int mode = in.readInt();
    int user = in.readInt();
    int group = in.readInt();
    Path path = Names.inside(name, "the entry");
    // Whoever owned the top folder, or could enter it, could plant links in it meanwhile.
    if (path.getNameCount() < 2) {
      throw new Rejection("the entry " + Names.quote(name) + " is not among an allocation's data");
    }
    switch (kind) {
      case FOLDER -> into.folder(name, mode);
      case FILE -> {
        FileTime time = FileTime.fromMillis(in.readLong());
        into.file(name, new Portion(in, in.readLong()), mode, time);
      }
      case LINK -> {
        String target = in.readUTF();
        Names.checkLink(path, Path.of(target));
        into.link(name, target);
      }
      default -> throw new Rejection("the entry " + Names.quote(name) + " is of no known kind");
    }
    if (keepOwner && kind != LINK) {
      into.give(name, user, group);
    }
  }

  /** Exactly so many bytes of a stream. */
  private static final class Portion extends InputStream {
    private final InputStream input;
    private long left;

    Portion(InputStream input, long size) {
      this.input = input;
      this.left = size;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      if (left <= 0) {
        return -1;
      }
      int count = input.read(buffer, offset, (int) Math.min(length, left));
      if (count < 0) {
        throw new EOFException("a file ends too soon");
      }
      left -= count;
      return count;
    }
  }
}
