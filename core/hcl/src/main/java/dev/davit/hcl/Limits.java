package dev.davit.hcl;

/** Bounds on what a file may ask for, all far above what real files need. */
public final class Limits {
  /** The bytes in a source, or in a file that a function reads. */
  public static final int FILE_BYTES = 4 << 20;

  /** The nesting of blocks and expressions together, and of a value. */
  public static final int DEPTH = 128;

  /** The work of one evaluation: a unit for each character made, and more for elements. */
  public static final long BUDGET = 32L << 20;

  /** The digits of a number, on either side of the point. */
  public static final int DIGITS = 1000;

  /** The blocks of a file once its dynamic blocks are expanded. */
  public static final int BLOCKS = 100_000;

  /** The diagnostics that are kept of each severity. */
  public static final int DIAGNOSTICS = 100;

  private Limits() {}
}
