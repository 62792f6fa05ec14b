package dev.davit.hook.services.registry;

import dev.davit.api.services.Check;
import dev.davit.api.services.CheckResult;

/**
 * How one run of a check went. The first line of its output is the same for the same kind of fault.
 *
 * @param httpStatus zero unless an HTTP server answered
 */
record Outcome(CheckResult result, int httpStatus) {
  static Outcome of(Check check, String status, String output) {
    return new Outcome(CheckResult.of(check.id(), status, output), 0);
  }
}
