package dev.davit.it.releases.sample;

import dev.davit.api.job.BlockCheck;
import dev.davit.api.job.CheckedBlock;

/** Refuses an empty greeting. */
public final class GreetingCheck implements BlockCheck {
  @Override
  public void check(CheckedBlock block) {
    if (block.data().text("greeting").isEmpty()) {
      block.refuse("greeting", "The sample wants a greeting.");
    }
  }
}
