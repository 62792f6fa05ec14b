package dev.davit.store;

/**
 * A count that writers advance along with their other writes. Of two agents that do so from one
 * state, one has to start again, so neither acts on what the other has outdated.
 */
public record Turn(String name, long count) {
  public static void take(Transaction transaction, String name) {
    transaction.put(Table.TURNS, new Turn(name, taken(transaction.state(), name) + 1));
  }

  /** How many have been taken. */
  public static long taken(State state, String name) {
    return state.get(Table.TURNS, name).map(turn -> turn.value().count()).orElse(0L);
  }
}
