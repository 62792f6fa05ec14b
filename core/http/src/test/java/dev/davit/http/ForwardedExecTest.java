package dev.davit.http;

/** Commands behave the same through another agent. */
class ForwardedExecTest extends ExecTest {
  @Override
  boolean isForwarded() {
    return true;
  }
}
