package dev.davit.hook.template.engine.syntax;

import java.util.List;

/**
 * Commands, each of which gets the result of the one before as its last argument.
 *
 * @param variables those that take its result
 * @param declares whether they are new, rather than assigned to
 */
public record Pipeline(List<String> variables, boolean declares, List<List<Term>> commands)
    implements Term {}
