package dev.davit.hook.template.engine.value;

/** Go's nil, and what a missing key gives. */
public enum Nil {
  NIL
}
