/** Hooks: plugins that wrap a task or an allocation. */
@Export
@Version("1.0.0")
@NullMarked
package dev.davit.api.hook;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
