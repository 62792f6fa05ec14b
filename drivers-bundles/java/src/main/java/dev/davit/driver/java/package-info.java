@NullMarked
package dev.davit.driver.java;

import org.jspecify.annotations.NullMarked;
