/** The deploy folder, and the private copies that bundles run from. */
@NullMarked
package dev.davit.deploy.files;

import org.jspecify.annotations.NullMarked;
