package dev.davit.client;

/** The answer to a write, which has been stored. */
public final class Receipt extends Document {
  /** A view of this JSON. */
  public Receipt(Json json) {
    super(json);
  }

  /** The evaluation that acts on it; empty if none is needed. */
  public String evaluationId() {
    return json().get("EvalID").asText();
  }

  /** After a dispatch, the child's id. */
  public String dispatchedJobId() {
    return json().get("DispatchedJobID").asText();
  }

  /** Text for the user, or empty. */
  public String warnings() {
    return json().get("Warnings").asText();
  }
}
