package dev.davit.api.hook;

import java.util.List;

/**
 * A step in preparing a task or an allocation. Teardown goes through them backwards.
 *
 * <p>Immutable, so any thread may use it without blocking. A swap may move a hook to another stage.
 */
public final class Stage {
  public static final Stage ADMIT = new Stage("admit");
  public static final Stage DIRECTORIES = new Stage("directories");
  public static final Stage CREDENTIALS = new Stage("credentials");
  public static final Stage RESOURCES = new Stage("resources");
  public static final Stage RENDER = new Stage("render");
  public static final Stage CUSTOM = new Stage("custom");
  public static final Stage RUN = new Stage("run");

  private final String name;

  private Stage(String name) {
    this.name = name;
  }

  public static List<Stage> inOrder() {
    return List.of(ADMIT, DIRECTORIES, CREDENTIALS, RESOURCES, RENDER, CUSTOM, RUN);
  }

  @Override
  public String toString() {
    return name;
  }
}
