package dev.davit.hook.standard;

import dev.davit.api.files.Directory;
import java.io.IOException;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;

/** The names and modes inside an allocation's folder. */
final class Layout {
  static final String SHARED = "alloc";
  static final String DATA = "alloc/data";
  static final String LOGS = "alloc/logs";
  static final List<String> SHARED_FOLDERS = List.of(SHARED, DATA, LOGS, "alloc/tmp");

  static final String LOCAL = "local";
  static final String TMP = "tmp";
  static final String SECRETS = "secrets";

  static final int OWNER_ONLY = 0700;
  static final int UNLISTED = 0711;
  static final int READABLE = 0755;

  /** A task may run as any user, or change user once it runs. */
  static final int WRITABLE = 0777;

  static final int STICKY = 01777;

  private Layout() {}

  /** Whether a path leads through folders alone to a folder. */
  static boolean isFolder(Directory top, String path) throws IOException {
    int last = path.lastIndexOf('/');
    return (last < 0 || isFolder(top, path.substring(0, last)))
        && top.stat(path).filter(BasicFileAttributes::isDirectory).isPresent();
  }
}
