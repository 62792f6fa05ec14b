/** The cluster's records, through which the scheduler and the nodes talk. Not for plugins. */
@Export
@Version("1.0.0")
@NullMarked
package dev.davit.store;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
