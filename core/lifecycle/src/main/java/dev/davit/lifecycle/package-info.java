/** What the other core bundles may ask of this node. Not for plugins. */
@Export
@Version("1.0.0")
@NullMarked
package dev.davit.lifecycle;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
