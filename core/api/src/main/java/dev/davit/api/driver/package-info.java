/** Drivers: plugins that run tasks. */
@Export
@Version("1.0.0")
@NullMarked
package dev.davit.api.driver;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
