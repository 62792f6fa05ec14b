package dev.davit.why;

import dev.davit.store.State;

/** The one source of explanations, for the shell, the API and the command line. */
public interface Explainer {
  /** Takes the state in which the subject was found. */
  Explanation explain(Subject subject, State state);
}
