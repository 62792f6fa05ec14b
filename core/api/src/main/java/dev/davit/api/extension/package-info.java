/** What one plugin offers to others, and calls only through the core. */
@Export
@Version("1.0.0")
@NullMarked
package dev.davit.api.extension;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
