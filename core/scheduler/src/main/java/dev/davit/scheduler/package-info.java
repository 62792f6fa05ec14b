/** Turns jobs into allocations. Not for plugins. */
@Export
@Version("1.0.0")
@NullMarked
package dev.davit.scheduler;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
