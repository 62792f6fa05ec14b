package dev.davit.api.services;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Pattern;

/** A health check of one {@link Service}. A {@linkplain View plain value}. */
public final class Check extends View {
  public static final String HTTP = "http";
  public static final String TCP = "tcp";
  public static final String GRPC = "grpc";
  public static final String SCRIPT = "script";

  private static final Pattern UNFIT_FOR_A_PATH = Pattern.compile("[^!-~]+");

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

  /** Of an HTTP check, with its query, as a request has it: what cannot stand there is encoded. */
  public String path() {
    String path = block().text("path").split("#", 2)[0];
    return UNFIT_FOR_A_PATH
        .matcher(path.startsWith("/") ? path : "/" + path)
        .replaceAll(unfit -> URLEncoder.encode(unfit.group(), UTF_8).replace("+", "%20"));
  }

  /** As in a URL: {@code ADDRESS:PORT}, with an IPv6 address in brackets. */
  public String authority() {
    return (address().contains(":") ? "[" + address() + "]" : address()) + ":" + port();
  }
}
