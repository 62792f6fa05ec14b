package dev.davit.it.soak;

/** One task of one allocation. */
record TaskId(String job, String allocation, String name) {
  /** Tasks are named for their role and their driver. */
  boolean isContainer() {
    return name.endsWith("docker");
  }

  @Override
  public String toString() {
    return job + "/" + allocation + "/" + name;
  }
}
