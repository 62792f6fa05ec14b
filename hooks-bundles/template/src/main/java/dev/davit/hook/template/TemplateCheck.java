package dev.davit.hook.template;

import dev.davit.api.job.BlockCheck;
import dev.davit.api.job.CheckedBlock;
import dev.davit.hook.template.engine.TemplateException;
import dev.davit.hook.template.inputs.DataFunctions;

/** Warns at validation of a template that would fail its task. Nomad accepts such a job too. */
public final class TemplateCheck implements BlockCheck {
  @Override
  public void check(CheckedBlock checked) {
    TemplateBlock block = new TemplateBlock(checked.data());
    try {
      block
          .parse(block.text())
          .outsideFunctions()
          .forEach(
              (name, line) -> {
                if (!DataFunctions.isWellKnown(name)) {
                  checked.warn(
                      "data",
                      line,
                      "The template function \"%s\" is not known, so the task will fail unless a plugin provides it."
                          .formatted(name));
                }
              });
    } catch (TemplateException e) {
      checked.warn(
          "data",
          e.line(),
          "The template does not parse, so the task will fail: " + e.getMessage() + ".");
    }
  }
}
