package dev.davit.hook.template.engine.functions;

import dev.davit.hook.template.engine.value.Budget;

/** What functions may ask of the rendering that calls them. */
public interface Rendering {
  Host host();

  Budget budget();

  Scratch scratch();

  /** The output of a template that was defined with this name. */
  String include(String name, Object dot);

  /** The output of another text, which has only these functions and Go's own. */
  String evaluate(String text, Host functions);
}
