/** Runs the planner when a request or a change calls for it. */
@NullMarked
package dev.davit.scheduler.run;

import org.jspecify.annotations.NullMarked;
