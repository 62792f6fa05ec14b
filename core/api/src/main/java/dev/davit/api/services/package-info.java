/** What jobs offer on the network, and the registries that list it. */
@Export
@Version("1.0.0")
@NullMarked
package dev.davit.api.services;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
