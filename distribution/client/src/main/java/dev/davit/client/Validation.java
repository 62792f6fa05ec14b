package dev.davit.client;

import java.util.List;

/** What an agent thinks of a job. */
public final class Validation extends Document {
  /** A view of this JSON. */
  public Validation(Json json) {
    super(json);
  }

  /** The mistakes; none if the job is valid. */
  public List<String> errors() {
    return json().get("ValidationErrors").asTexts();
  }

  /** Text for the user, or empty. */
  public String warnings() {
    return json().get("Warnings").asText();
  }
}
