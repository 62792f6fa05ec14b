package dev.davit.api.extension;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.util.List;
import java.util.Optional;

/** One call of a {@link TemplateSource}'s function. A {@linkplain View plain value}. */
public final class TemplateQuery extends View {
  public TemplateQuery(Data data) {
    super(data);
  }

  public static TemplateQuery of(String function, List<String> arguments, Data credentials) {
    return new TemplateQuery(
        Data.builder()
            .put("function", function)
            .put("arguments", arguments)
            .put("credentials", credentials)
            .build());
  }

  /** The same call, asking for whatever follows this answer. */
  public TemplateQuery after(TemplateAnswer previous) {
    return new TemplateQuery(data().with("previous", previous.data()));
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
  public Optional<TemplateAnswer> previous() {
    return data().has("previous")
        ? Optional.of(new TemplateAnswer(data().block("previous")))
        : Optional.empty();
  }
}
