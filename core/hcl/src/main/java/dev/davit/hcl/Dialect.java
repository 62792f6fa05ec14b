package dev.davit.hcl;

/** How strictly a file is read. */
public enum Dialect {
  /** HCL2, as in job files. */
  STRICT,
  /** HCL2 and the habits of HCL1: quoted attribute names, and commas between attributes. */
  LENIENT
}
