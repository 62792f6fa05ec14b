package dev.davit.api.driver;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;

/** How a task ended. A {@linkplain View plain value}. */
public final class Exit extends View {
  public Exit(Data data) {
    super(data);
  }

  public static Exit withCode(int code) {
    return new Exit(Data.EMPTY.with("code", code));
  }

  /** Death by a signal, which has the code 128 + signal as in a shell. */
  public static Exit bySignal(int signal) {
    return new Exit(withCode(128 + signal).data().with("signal", signal));
  }

  /** The task is certainly gone, but how it ended is not known. The code is -1. */
  public static Exit lost(String reason) {
    return withCode(-1).because(reason);
  }

  public Exit because(String message) {
    return new Exit(data().with("message", message));
  }

  public Exit outOfMemory() {
    return new Exit(data().with("out_of_memory", true));
  }

  public int code() {
    return (int) data().number("code");
  }

  /** Zero unless a signal ended it. */
  public int signal() {
    return (int) data().number("signal");
  }

  public String message() {
    return data().text("message");
  }

  public boolean isOutOfMemory() {
    return data().flag("out_of_memory");
  }

  public boolean isSuccess() {
    return code() == 0 && !isOutOfMemory();
  }
}
