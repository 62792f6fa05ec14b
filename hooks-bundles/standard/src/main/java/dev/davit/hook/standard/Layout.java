package dev.davit.hook.standard;

import java.util.List;

/** The names and modes inside an allocation's folder. */
final class Layout {
  static final String SHARED = "alloc";
  static final String LOGS = "alloc/logs";
  static final List<String> SHARED_FOLDERS = List.of(SHARED, "alloc/data", LOGS, "alloc/tmp");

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
}
