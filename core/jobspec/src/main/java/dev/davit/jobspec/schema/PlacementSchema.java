package dev.davit.jobspec.schema;

import static dev.davit.jobspec.schema.Field.blocks;
import static dev.davit.jobspec.schema.Field.flag;
import static dev.davit.jobspec.schema.Field.label;
import static dev.davit.jobspec.schema.Field.number;
import static dev.davit.jobspec.schema.Field.text;

/** The blocks that choose nodes. A field with no JSON name is shorthand for an operator. */
public final class PlacementSchema {
  public static final Shape CONSTRAINT =
      new Shape(
          text("attribute", "LTarget"),
          text("operator", "Operand")
              .orIfZero("=")
              .early()
              .oneOf(
                  "=",
                  "==",
                  "is",
                  "!=",
                  "not",
                  "<",
                  "<=",
                  ">",
                  ">=",
                  "regexp",
                  "version",
                  "semver",
                  "set_contains",
                  "set_contains_all",
                  "set_contains_any",
                  "is_set",
                  "is_not_set",
                  "distinct_hosts",
                  "distinct_property"),
          text("value", "RTarget"),
          text("version", ""),
          text("semver", ""),
          text("regexp", ""),
          text("set_contains", ""),
          flag("distinct_hosts", "").nullable(),
          text("distinct_property", ""),
          notShorthand("set_contains_all"),
          notShorthand("set_contains_any"),
          notShorthand("is_set"),
          notShorthand("is_not_set"));

  public static final Shape AFFINITY =
      new Shape(
          text("attribute", "LTarget"),
          text("operator", "Operand")
              .orIfZero("=")
              .early()
              .oneOf(
                  "=",
                  "==",
                  "is",
                  "!=",
                  "not",
                  "<",
                  "<=",
                  ">",
                  ">=",
                  "regexp",
                  "version",
                  "semver",
                  "set_contains",
                  "set_contains_all",
                  "set_contains_any"),
          text("value", "RTarget"),
          number("weight", "Weight").or(50).between(-100, 100),
          text("version", ""),
          text("semver", ""),
          text("regexp", ""),
          text("set_contains", ""),
          text("set_contains_all", ""),
          text("set_contains_any", ""));

  public static final Shape SPREAD =
      new Shape(
          text("attribute", "Attribute").nonEmpty(),
          number("weight", "Weight").or(50).between(1, 100),
          blocks(
              "target",
              "SpreadTarget",
              label("Value"),
              number("percent", "Percent").between(0, 100)));

  private PlacementSchema() {}

  /** Nomad parses these and then drops them, which leaves a constraint that nobody meant. */
  private static Field notShorthand(String operator) {
    return text(operator, "").refused().advise("Write operator = \"" + operator + "\".");
  }
}
