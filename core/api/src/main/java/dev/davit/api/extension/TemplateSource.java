package dev.davit.api.extension;

import dev.davit.api.data.Data;
import java.util.Set;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Provides template functions that fetch data, such as {@code secret} or {@code nomadVar}.
 *
 * <p>Threads and deadlines are an {@link Extension}'s. Through a swap a source keeps only the state
 * that it has put in each answer.
 */
@ConsumerType
public interface TemplateSource extends Extension {
  Set<String> functions() throws Exception;

  /**
   * All that {@link #fetch} needs to know of a task, such as its token. Asked again when one of the
   * task's shared values changes. Tasks with equal credentials share their watches.
   */
  Data credentials(Requester task) throws Exception;

  /**
   * Answers at once if the query has no previous answer. Otherwise blocks until there is another,
   * and meanwhile keeps the previous one valid, by renewing its lease, say. A recoverable {@link
   * dev.davit.api.PluginException} is retried, and its message shown by a task that waits.
   */
  @Waits
  TemplateAnswer fetch(TemplateQuery query) throws Exception;
}
