package dev.davit.api.services;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.time.Duration;
import java.util.Locale;

/** A health check of one {@link Service}. */
public final class Check extends View {
  public static final String HTTP = "http";
  public static final String TCP = "tcp";
  public static final String GRPC = "grpc";
  public static final String SCRIPT = "script";

  public Check(Data data) {
    super(data);
  }

  public static Check of(String id, Data block, String address, int port) {
    return new Check(
        Data.builder()
            .put("id", id)
            .put("block", block)
            .put("address", address)
            .put("port", port)
            .build());
  }

  /** 32 hexadecimal digits, which change whenever the check does. A registry may add a prefix. */
  public String id() {
    return data().text("id");
  }

  /** The job's {@code check} block with its references filled in. It always has a name. */
  public Data block() {
    return data().block("block");
  }

  public String name() {
    return block().text("name");
  }

  /** {@link #HTTP}, {@link #TCP}, {@link #GRPC} or {@link #SCRIPT}. */
  public String type() {
    return block().text("type").toLowerCase(Locale.ROOT);
  }

  public Duration interval() {
    return block().duration("interval");
  }

  public Duration timeout() {
    return block().duration("timeout");
  }

  /** Where to connect, without brackets. Empty for a script. */
  public String address() {
    return data().text("address");
  }

  /** Zero for a script. */
  public int port() {
    return (int) data().number("port");
  }

  /** As in a URL: {@code ADDRESS:PORT}, with an IPv6 address in brackets. */
  public String authority() {
    return (address().contains(":") ? "[" + address() + "]" : address()) + ":" + port();
  }
}
