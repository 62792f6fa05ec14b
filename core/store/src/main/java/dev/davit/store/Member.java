package dev.davit.store;

/**
 * An agent that holds a lease on the cluster's database. The record goes when the lease ends.
 *
 * @param session differs with each start of the agent
 * @param leaving whether it has stopped; its node stays ready for what is left of the lease
 */
public record Member(String nodeId, String session, int httpPort, boolean leaving) {}
