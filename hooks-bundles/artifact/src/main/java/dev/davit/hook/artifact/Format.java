package dev.davit.hook.artifact;

import dev.davit.archive.Extraction;
import dev.davit.archive.Rejection;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.tukaani.xz.XZInputStream;

/** A kind of archive or compressed file, known by its extension. */
record Format(String extension) {
  /** Each comes before those that it ends in. */
  private static final List<String> EXTENSIONS =
      List.of(
          "tar.gz", "tar.bz2", "tar.xz", "tar.zst", "tgz", "tbz2", "txz", "tzst", "tar", "zip",
          "gz", "bz2", "xz", "zst");

  private static final int BUFFER = 65_536;
  private static final int XZ_MEMORY_KIB = 256 * 1024;

  static Optional<Format> of(Source source) throws Refusal {
    String option = source.option("archive");
    if (option.matches("(?i)false|f|0|-")) {
      return Optional.empty();
    } else if (option.isEmpty()) {
      String path = Url.decode(source.url().path());
      return EXTENSIONS.stream().filter(it -> path.endsWith("." + it)).findFirst().map(Format::new);
    } else if (!EXTENSIONS.contains(option)) {
      throw Refusal.invalid(
          "the archive format \"%s\" is not supported; use %s or false"
              .formatted(option, String.join(", ", EXTENSIONS)));
    }
    return Optional.of(new Format(option));
  }

  String withoutExtension(String name) {
    return name.replaceFirst("(?<=.)\\." + Pattern.quote(extension) + "$", "");
  }

  /** Makes the target: a folder from an archive, a file from a compressed file. */
  Path unpack(Path packed, Path target, Quota quota) throws IOException {
    try {
      if (extension.equals("zip")) {
        Archives.unzip(packed, new Extraction(target, quota));
        return target;
      }
      try (InputStream file = new BufferedInputStream(Files.newInputStream(packed), BUFFER);
          InputStream content = decompress(file)) {
        if (extension.startsWith("t")) {
          Archives.untar(content, new Extraction(target, quota));
          // A compressed stream's own check comes at its end.
          quota.pump(content, OutputStream.nullOutputStream());
        } else {
          quota.copy(content, target);
        }
      }
      return target;
    } catch (Rejection e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      String reason = e instanceof EOFException ? "it ends too soon" : Refusal.describe(e);
      throw Refusal.failed(
          "cannot unpack it as " + extension + ": " + reason.replace(target + "/", ""));
    }
  }

  private InputStream decompress(InputStream file) throws IOException {
    return switch (extension.replaceFirst("^t(ar\\.)?", "")) {
      case "gz" -> new GZIPInputStream(file, BUFFER);
      case "bz2" -> new BZip2CompressorInputStream(file, true);
      case "xz" -> new XZInputStream(file, XZ_MEMORY_KIB);
      case "zst" -> new ZstdInputStream(file);
      default -> file;
    };
  }
}
