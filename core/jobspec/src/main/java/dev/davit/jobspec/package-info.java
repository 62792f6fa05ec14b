/** Job files: reading them, checking them against the installed plugins, and Nomad's JSON. */
@Export
@Version("1.0.0")
@NullMarked
package dev.davit.jobspec;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
