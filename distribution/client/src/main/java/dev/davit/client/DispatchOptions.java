package dev.davit.client;

/** What a parameterized job's child is given. */
public final class DispatchOptions {
  final Draft body = new Draft(Json.object());
  String idempotencyToken = "";

  /** With none set. */
  public DispatchOptions() {}

  /** The content of the tasks' {@code dispatch_payload} file. */
  public DispatchOptions payload(byte[] payload) {
    body.set("Payload", payload);
    return this;
  }

  /** Adds metadata, under a key that the job requires or allows. */
  public DispatchOptions meta(String key, String value) {
    body.set("Meta", key, value);
    return this;
  }

  /** Makes the dispatch safe to repeat: a child that has this token is given, and no new one. */
  public DispatchOptions idempotencyToken(String token) {
    this.idempotencyToken = token;
    return this;
  }

  /** Text to put into the child's id. */
  public DispatchOptions idPrefix(String prefix) {
    body.set("IdPrefixTemplate", prefix);
    return this;
  }

  /** Overrides the parent's priority. */
  public DispatchOptions priority(int priority) {
    body.set("Priority", priority);
    return this;
  }
}
