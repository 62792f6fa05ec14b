@NullMarked
package dev.davit.hcl;

import org.jspecify.annotations.NullMarked;
