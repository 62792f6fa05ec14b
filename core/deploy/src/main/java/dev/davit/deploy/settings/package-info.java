/** Plugins' settings, by way of Configuration Admin. */
@NullMarked
package dev.davit.deploy.settings;

import org.jspecify.annotations.NullMarked;
