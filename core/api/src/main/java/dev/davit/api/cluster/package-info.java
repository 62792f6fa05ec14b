/** What a plugin may know of the whole cluster, and its say in placement. */
@Export
@Version("1.0.0")
@NullMarked
package dev.davit.api.cluster;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
