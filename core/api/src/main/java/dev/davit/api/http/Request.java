package dev.davit.api.http;

import dev.davit.api.data.Data;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.osgi.annotation.versioning.ProviderType;

/**
 * One call, from a caller who has the route's role. Valid until its reply has been sent. Each
 * method refuses what it cannot read with an {@link ApiException} that names it.
 *
 * <p>A route whose data belongs to a namespace must get that from {@link #namespace} or {@link
 * #namespaces}, or pass it through {@link #permit}: these hold a token to its limits.
 *
 * <p>It is for the handler's thread. Reading the body blocks, and so does {@link #await}. What a
 * swap does to it, {@link RouteProvider} says.
 */
@ProviderType
public interface Request {
  /** What stood for a variable of the route's path, decoded. It may hold any character. */
  String path(String name);

  /** A query parameter; {@code fallback} if it is absent or empty. */
  String text(String name, String fallback);

  /** A query parameter that may be repeated. */
  List<String> texts(String name);

  boolean flag(String name, boolean fallback);

  /** A query parameter that is a whole number: zero if it is absent, and never negative. */
  long count(String name);

  /** The refusal of a query parameter, which "must be" as {@code expected} says. */
  ApiException invalid(String name, String expected);

  Optional<String> header(String name);

  Caller caller();

  /** The namespace asked for, or {@code default}. Refuses one that the caller may not use. */
  String namespace();

  /** For lists: the namespace asked for, or for {@code *}, all that the caller may use. */
  Predicate<String> namespaces();

  /** Gives back a namespace from the body or from a record, if the caller may use it. */
  String permit(String namespace);

  /** The body, a JSON object of at most 4 MiB. No body counts as an empty object. */
  Data body();

  /**
   * As {@link #body}, but these fields are found in any case of letters, and any other is refused
   * unless it is null, false, zero or empty.
   */
  Data bodyWith(String... fields);

  /** The body as it was sent, at most 4 MiB. Can be had beside {@link #body}. */
  byte[] bytes();

  /** The body as it arrives. A read beyond {@code limit} bytes, or of a cut body, refuses it. */
  InputStream stream(long limit);

  /**
   * Does a blocking query: waits until the index exceeds the request's {@code index}, its {@code
   * wait} is over, or the client has gone. Then puts the index on the reply, even if that is an
   * error. Read the data afterwards.
   */
  void await(Watch watch) throws InterruptedException;

  /** The items whose JSON passes the request's {@code filter}; all, if it has none. */
  <T> List<T> filter(List<T> items, Function<T, Data> json);

  /**
   * The part of a list that {@code per_page}, {@code next_token} and {@code reverse} ask for. Puts
   * the next token on the reply.
   *
   * @param items in the order of their keys, which differ
   */
  <T> List<T> page(List<T> items, Function<T, String> key);

  /** Whether the client has hung up. For a route that waits or streams, and reads no body. */
  boolean isAbandoned();
}
