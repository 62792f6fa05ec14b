package dev.davit.hook.template.engine.syntax;

import java.util.List;
import java.util.Map;

/**
 * A parsed template.
 *
 * @param defined the bodies of its named templates
 * @param functions the offset at which each function is first named
 */
public record Tree(
    List<Node> body, Map<String, List<Node>> defined, Map<String, Integer> functions) {}
