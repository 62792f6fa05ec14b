/** Nomad's dialect of cron. */
@NullMarked
package dev.davit.jobspec.cron;

import org.jspecify.annotations.NullMarked;
