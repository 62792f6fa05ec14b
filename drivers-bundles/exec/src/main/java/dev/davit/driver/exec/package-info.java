@NullMarked
package dev.davit.driver.exec;

import org.jspecify.annotations.NullMarked;
