/** What drivers and hooks have in common. */
@Export
@Version("1.0.0")
@NullMarked
package dev.davit.api;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
