package dev.davit.jobspec.schema;

/** What a field holds. */
public enum Kind {
  TEXT,
  NUMBER,
  FLAG,
  /** Nanoseconds, which HCL may write as "1m30s". */
  DURATION,
  TEXTS,
  NUMBERS,
  /** Texts under names of the user's choice. */
  TEXT_MAP,
  /** Lists of texts under names of the user's choice. */
  TEXTS_MAP,
  /** Anything: a body that only a plugin understands. */
  OPAQUE,
  BLOCK,
  BLOCKS,
  /** Labelled blocks, which JSON keeps in an object under their labels. */
  KEYED_BLOCKS;

  public boolean isNested() {
    return this == BLOCK || this == BLOCKS || this == KEYED_BLOCKS;
  }

  public boolean isMap() {
    return this == TEXT_MAP || this == TEXTS_MAP || this == OPAQUE;
  }
}
