/** A plugin's own records in the cluster's store. */
@Export
@Version("1.0.0")
@NullMarked
package dev.davit.api.records;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
