package dev.davit.scheduler.plan;

/**
 * Why a node cannot take an allocation.
 *
 * @param cause a few words under which such nodes are counted
 * @param detail a sentence about this node. It names nothing that varies from moment to moment, or
 *     each waiting job would be rewritten whenever an allocation ends.
 */
record Obstacle(Kind kind, String cause, String detail) {
  enum Kind {
    /** The node is in another region, datacenter or pool, or takes no allocations at all. */
    ELSEWHERE,
    FILTERED,
    EXHAUSTED
  }

  static Obstacle elsewhere(String cause, String detail) {
    return new Obstacle(Kind.ELSEWHERE, cause, detail);
  }

  static Obstacle filtered(String cause, String detail) {
    return new Obstacle(Kind.FILTERED, cause, detail);
  }

  static Obstacle exhausted(String cause, String detail) {
    return new Obstacle(Kind.EXHAUSTED, cause, detail);
  }
}
