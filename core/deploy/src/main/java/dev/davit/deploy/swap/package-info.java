/** Replacing installed bundles, all or nothing. */
@NullMarked
package dev.davit.deploy.swap;

import org.jspecify.annotations.NullMarked;
