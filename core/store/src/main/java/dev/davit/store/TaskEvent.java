package dev.davit.store;

import java.time.Instant;
import java.util.Map;

/**
 * Something that happened to a task.
 *
 * @param message for people
 * @param details under Nomad's keys, such as {@code exit_code}, {@code signal}, {@code
 *     restart_reason}, {@code start_delay} and {@code failed_sibling}
 */
public record TaskEvent(
    String type, Instant time, String message, boolean failsTask, Map<String, String> details) {}
