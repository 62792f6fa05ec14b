/** Access to folders that a task can change at any moment, and to a plugin's own files. */
@Export
@Version("1.0.0")
@NullMarked
package dev.davit.api.files;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
