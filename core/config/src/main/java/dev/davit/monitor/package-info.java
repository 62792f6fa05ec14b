/**
 * What the core tells of itself: metrics, and the fields of its log. The system bundle exports this
 * package, so it uses only JDK types. Not for plugins.
 */
@Export
@Version("1.0.0")
@NullMarked
package dev.davit.monitor;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
