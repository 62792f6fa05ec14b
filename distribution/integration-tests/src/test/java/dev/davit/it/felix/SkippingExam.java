package dev.davit.it.felix;

import dev.davit.testing.Needs;
import org.junit.AssumptionViolatedException;
import org.junit.runner.Description;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;
import org.junit.runners.model.InitializationError;
import org.ops4j.pax.exam.junit.PaxExam;

/** Pax Exam, which on its own reports a test that was skipped inside Felix as passed. */
public final class SkippingExam extends PaxExam {
  public SkippingExam(Class<?> test) throws InitializationError {
    super(test);
  }

  @Override
  public void run(RunNotifier notifier) {
    RunListener skips =
        new RunListener() {
          @Override
          public void testStarted(Description test) {
            Needs.takeSkip(); // An earlier test's.
          }

          @Override
          public void testFinished(Description test) {
            Needs.takeSkip()
                .map(reason -> new Failure(test, new AssumptionViolatedException(reason)))
                .ifPresent(notifier::fireTestAssumptionFailed);
          }
        };
    notifier.addFirstListener(skips);
    try {
      super.run(notifier);
    } finally {
      notifier.removeListener(skips);
    }
  }
}
