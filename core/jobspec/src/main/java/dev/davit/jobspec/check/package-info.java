/** What a job must satisfy before it is accepted. */
@NullMarked
package dev.davit.jobspec.check;

import org.jspecify.annotations.NullMarked;
