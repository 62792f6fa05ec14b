/** Says in plain words what a job or an allocation waits for, or why it failed. Not for plugins. */
@Export
@Version("1.0.0")
@NullMarked
package dev.davit.why;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
