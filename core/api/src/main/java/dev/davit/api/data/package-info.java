/** Plain immutable data: the form of everything that is stored or passed between plugins. */
@Export
@Version("1.0.0")
@NullMarked
package dev.davit.api.data;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
