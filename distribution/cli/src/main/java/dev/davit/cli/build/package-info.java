/** What the build does to the distribution's jars, so that Davit starts and warms up sooner. */
@NullMarked
package dev.davit.cli.build;

import org.jspecify.annotations.NullMarked;
