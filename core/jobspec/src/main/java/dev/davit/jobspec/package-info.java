@NullMarked
package dev.davit.jobspec;

import org.jspecify.annotations.NullMarked;
