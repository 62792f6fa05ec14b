/** How a task that runs off the node passes from one allocation to the next. */
@Export
@Version("1.0.0")
@NullMarked
package dev.davit.api.remote;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
