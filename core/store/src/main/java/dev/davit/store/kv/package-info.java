/** What the store needs of a database. */
@Export
@Version("1.0.0")
@NullMarked
package dev.davit.store.kv;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
