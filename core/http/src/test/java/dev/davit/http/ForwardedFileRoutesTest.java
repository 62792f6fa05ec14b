package dev.davit.http;

/** Files and logs behave the same through another agent. */
class ForwardedFileRoutesTest extends FileRoutesTest {
  @Override
  boolean isForwarded() {
    return true;
  }
}
