@NullMarked
package dev.davit.driver.docker;

import org.jspecify.annotations.NullMarked;
