/** HCL2 as Nomad reads it. Start at {@link dev.davit.hcl.Hcl}. */
@Export
@Version("1.0.0")
@NullMarked
package dev.davit.hcl;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
