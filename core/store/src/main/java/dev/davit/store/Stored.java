package dev.davit.store;

/** A record with the revisions that created and last changed it. */
public record Stored<T>(T value, long createIndex, long modifyIndex) {}
