package dev.davit.store;

import java.time.Instant;

/** The verdict on an allocation, which counts only for the deployment that it was given in. */
public record Health(String deploymentId, boolean healthy, Instant time) {}
