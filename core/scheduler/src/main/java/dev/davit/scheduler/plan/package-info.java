/** What to write for one job, as a pure function of the state and the time. */
@NullMarked
package dev.davit.scheduler.plan;

import org.jspecify.annotations.NullMarked;
