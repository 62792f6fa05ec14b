package dev.davit.client;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The calls about variables. All but {@link #list} need the role {@code submit}. A failed
 * check-and-set is a {@link DavitException} with status 409.
 */
public final class Variables {
  private static final int CONFLICT = 409;
  private static final Pattern INDEX = Pattern.compile("\"ModifyIndex\":\\s*(\\d+)");

  private final DavitClient client;

  Variables(DavitClient client) {
    this.client = client;
  }

  /** Those whose paths start with the prefix, without their items. */
  public List<Variable> list(String prefix) {
    return client.get("vars").query("prefix", prefix).json().mapItems(Variable::new);
  }

  /** One variable. */
  public Variable get(String path) {
    return new Variable(client.get("var", path).json());
  }

  /** Follows one variable, for as long as it exists. */
  public Watch<Variable> watch(String path) {
    return new Watch<>(() -> client.get("var", path), Variable::new);
  }

  /** Creates a variable, or replaces all its items. */
  public Variable put(String path, Map<String, String> items) {
    return new Variable(client.put("var", path).body(Map.of("Items", items)).json());
  }

  /** The same, if its {@link Variable#modifyIndex} is this one; for zero, if there is none yet. */
  public Variable put(String path, Map<String, String> items, long checkIndex) {
    return new Variable(
        checked(client.put("var", path).body(Map.of("Items", items)), checkIndex).json());
  }

  /** Removes a variable, if it is there. */
  public void delete(String path) {
    client.delete("var", path).send();
  }

  /** The same, if its {@link Variable#modifyIndex} is this one. */
  public void delete(String path, long checkIndex) {
    checked(client.delete("var", path), checkIndex);
  }

  private static Response checked(Request request, long checkIndex) {
    try {
      return request.query("cas", checkIndex).send();
    } catch (DavitException e) {
      if (e.status() != CONFLICT) {
        throw e;
      }
      // The agent answers with the variable, whose items must not get into a log.
      Matcher index = INDEX.matcher(String.valueOf(e.getMessage()));
      String found = index.find() ? index.group(1) : "another";
      throw new DavitException(
          CONFLICT,
          "check-and-set conflict: "
              + (found.equals("0")
                  ? "the variable does not exist"
                  : "the variable's index is " + found + ", not " + checkIndex));
    }
  }
}
