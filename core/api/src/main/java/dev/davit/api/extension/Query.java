package dev.davit.api.extension;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.util.List;
import java.util.Optional;

/** One call of a {@link TemplateSource}'s function. A {@linkplain View plain value}. */
public final class Query extends View {
  public Query(Data data) {
    super(data);
  }

  public static Query of(String function, List<String> arguments, Data credentials) {
    return new Query(
        Data.builder()
            .put("function", function)
            .put("arguments", arguments)
            .put("credentials", credentials)
            .build());
  }

  /** The same call, asking for whatever follows this answer. */
  public Query after(Answer previous) {
    return new Query(data().with("previous", previous.data()));
  }

  public String function() {
    return data().text("function");
  }

  public List<String> arguments() {
    return data().texts("arguments");
  }

  public Data credentials() {
    return data().block("credentials");
  }

  /** It may be from before a swap or a restart, and so from another version of the source. */
  public Optional<Answer> previous() {
    return data().has("previous")
        ? Optional.of(new Answer(data().block("previous")))
        : Optional.empty();
  }
}
