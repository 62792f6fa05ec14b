/**
 * The job model: typed views of a job's data, after defaults and inheritance.
 *
 * <p>The data mirrors the job file. Keys are the file's attribute and block names; a block that may
 * repeat is a list; a block's label is its {@code name} (a job's is its {@code id}); durations are
 * nanoseconds. A plugin reads the blocks that it serves from {@code data()}, for example {@code
 * task.data().blocks("template")}. Run-time references such as <code>${NOMAD_PORT_http}</code> are
 * still in the text.
 */
@Export
@Version("1.0.0")
@NullMarked
package dev.davit.api.job;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
