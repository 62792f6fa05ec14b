package dev.davit.hook.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.archive.Extraction;
import dev.davit.archive.Modes;
import dev.davit.archive.Names;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;

/** Reads the entries of tar and zip files. */
final class Archives {
  private static final int LONGEST_LINK = 4096;
  private static final int LARGEST_HEADER = 1 << 20;

  private Archives() {}

  static void untar(InputStream content, Extraction into) throws IOException {
    Rationed input = new Rationed(content);
    TarArchiveInputStream tar = new TarArchiveInputStream(input, UTF_8.name());
    while (true) {
      // The library holds a header in memory, whatever size it claims.
      input.allowed = LARGEST_HEADER;
      TarArchiveEntry entry = tar.getNextEntry();
      input.allowed = Long.MAX_VALUE;
      if (entry == null) {
        break;
      }
      String name = entry.getName();
      if (!entry.isCheckSumOK()) {
        throw new IOException("a header is damaged");
      } else if (entry.isDirectory()) {
        into.folder(name, entry.getMode());
      } else if (entry.isSymbolicLink()) {
        into.link(name, entry.getLinkName());
      } else if (entry.isLink()) {
        into.hardLink(name, entry.getLinkName());
      } else if (entry.isCharacterDevice() || entry.isBlockDevice() || entry.isFIFO()) {
        throw Refusal.failed("the entry " + Names.quote(name) + " is a device or a pipe");
      } else {
        into.file(name, tar, entry.getMode(), entry.getLastModifiedTime());
      }
    }
    into.finish();
  }

  static void unzip(Path file, Extraction into) throws IOException {
    try (ZipFile zip = ZipFile.builder().setPath(file).get()) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntriesInPhysicalOrder())) {
        int mode = entry.getUnixMode();
        if (entry.isDirectory()) {
          into.folder(entry.getName(), mode == 0 ? Modes.FOLDER : mode);
        } else {
          unzip(zip, entry, mode == 0 ? Modes.FILE : mode, into);
        }
      }
    }
    into.finish();
  }

  private static void unzip(ZipFile zip, ZipArchiveEntry entry, int mode, Extraction into)
      throws IOException {
    String name = entry.getName();
    if (!zip.canReadEntryData(entry) || entry.getMethod() > ZipMethod.BZIP2.getCode()) {
      throw new IOException(
          Names.quote(name) + " is encrypted, or packed in a way that is not supported");
    }
    try (CheckedInputStream content =
        new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
      if (entry.isUnixSymlink()) {
        into.link(name, new String(content.readNBytes(LONGEST_LINK), UTF_8));
      } else {
        into.file(name, content, mode, entry.getLastModifiedTime());
      }
      if (content.getChecksum().getValue() != entry.getCrc()) {
        throw new IOException(Names.quote(name) + " is damaged");
      }
    }
  }

  private static final class Rationed extends InputStream {
    private final InputStream input;
    private long allowed;

    Rationed(InputStream input) {
      this.input = input;
    }

    @Override
    public int read() throws IOException {
      spend(1);
      return input.read();
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      int count = input.read(buffer, offset, length);
      spend(Math.max(count, 0));
      return count;
    }

    private void spend(int count) throws IOException {
      allowed -= count;
      if (allowed < 0) {
        throw new IOException("a header is too large");
      }
    }
  }
}
