/** Lets any bundle add routes to the agent's HTTP API. */
@Export
@Version("1.0.0")
@NullMarked
package dev.davit.api.http;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
