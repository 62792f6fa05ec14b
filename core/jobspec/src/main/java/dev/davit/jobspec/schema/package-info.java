/** Every block and attribute of a job, declared once. */
@NullMarked
package dev.davit.jobspec.schema;

import org.jspecify.annotations.NullMarked;
