@NullMarked
package dev.davit.cli.variable;

import org.jspecify.annotations.NullMarked;
