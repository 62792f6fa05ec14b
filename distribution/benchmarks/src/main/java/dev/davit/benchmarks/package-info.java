/** Measurements of the built distribution. */
@NullMarked
package dev.davit.benchmarks;

import org.jspecify.annotations.NullMarked;
