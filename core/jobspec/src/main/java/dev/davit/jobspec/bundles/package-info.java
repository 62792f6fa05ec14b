/** The catalog of a running framework. */
@NullMarked
package dev.davit.jobspec.bundles;

import org.jspecify.annotations.NullMarked;
