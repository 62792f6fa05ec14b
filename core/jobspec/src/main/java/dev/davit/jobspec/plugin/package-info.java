/** Plugin descriptors, and the schemas in them. */
@NullMarked
package dev.davit.jobspec.plugin;

import org.jspecify.annotations.NullMarked;
