/** How the other core bundles add, replace and remove bundles. Not for plugins. */
@Export
@Version("1.0.0")
@NullMarked
package dev.davit.deploy;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
