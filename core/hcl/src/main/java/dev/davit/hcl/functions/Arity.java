package dev.davit.hcl.functions;

import dev.davit.hcl.ValueException;

/** How many arguments a function takes. */
public record Arity(int least, int most) {
  public static Arity exactly(int count) {
    return new Arity(count, count);
  }

  public static Arity atLeast(int count) {
    return new Arity(count, Integer.MAX_VALUE);
  }

  public void check(int given) {
    if (given < least || given > most) {
      String count =
          least == most
              ? "" + least
              : most == Integer.MAX_VALUE ? least + " or more" : least + " to " + most;
      throw new ValueException(
          "Expected "
              + count
              + (most == 1 ? " argument" : " arguments")
              + ", but found "
              + given
              + ".");
    }
  }
}
