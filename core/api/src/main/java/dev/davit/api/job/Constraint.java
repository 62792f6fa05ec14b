package dev.davit.api.job;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.util.List;

/**
 * A {@code constraint} block, with any shorthand turned into its operator. A {@linkplain View plain
 * value}.
 */
public final class Constraint extends View {
  public Constraint(Data data) {
    super(data);
  }

  static List<Constraint> in(Data owner) {
    return owner.blocks("constraint").stream().map(Constraint::new).toList();
  }

  public String attribute() {
    return data().text("attribute");
  }

  public String operator() {
    return data().text("operator");
  }

  public String value() {
    return data().text("value");
  }
}
