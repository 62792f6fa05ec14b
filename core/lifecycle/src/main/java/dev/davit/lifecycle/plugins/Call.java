package dev.davit.lifecycle.plugins;

import dev.davit.api.PluginException;
import dev.davit.monitor.LogFields;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** One call into a plugin. Its caller can give up on it without the plugin's consent. */
final class Call<T> implements Runnable {

  private final Callable<T> body;
  private final LogFields fields;
  private final String bundle;
  private final CompletableFuture<T> result = new CompletableFuture<>();
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  private @Nullable Thread thread;

  Call(Callable<T> body, String bundle, LogFields fields) {
    this.fields = fields.withBundle(bundle);
    this.body = body;
    this.bundle = bundle;
  }

  @Override
  public void run() {
    try (var _ = fields.use()) {
      attempt();
    }
  }

  private void attempt() {
    try {
      if (enter()) {
        result.complete(body.call());
      }
    } catch (RetiredException | PluginFailure ours) {
      result.completeExceptionally(ours);
    } catch (Throwable error) {
      fail(error);
    } finally {
      leave();
    }
  }

  private void fail(Throwable error) {
    try {
      if (!result.isDone() && !(error instanceof PluginException)) {
        ErrorLog.add(bundle, error);
      }
      result.completeExceptionally(PluginFailure.of(error, bundle));
    } finally {
      // Even an exception's own methods are the plugin's code, and may throw.
      result.completeExceptionally(new PluginFailure("bundle " + bundle + " failed"));
    }
  }

  private synchronized boolean enter() {
    thread = Thread.currentThread();
    return !result.isDone();
  }

  private synchronized void leave() {
    thread = null;
    var _ = Thread.interrupted();
    ended.complete(true);
  }

  /** Settles the result first, so that a plugin which swallows the interrupt has not succeeded. */
  synchronized void cancel(Exception why) {
    if (result.completeExceptionally(why) && thread != null) {
      thread.interrupt();
    }
  }

  CompletableFuture<Boolean> ended() {
    return ended;
  }

  void awaitResultOr(CompletableFuture<?> other) throws InterruptedException {
    Futures.await(CompletableFuture.anyOf(result, other));
  }

  boolean awaitResult(Duration limit) throws InterruptedException {
    return Futures.await(result, limit);
  }

  T result() throws PluginFailure, RetiredException, InterruptedException {
    try {
      return result.get();
    } catch (ExecutionException failed) {
      if (failed.getCause() instanceof PluginFailure failure) {
        throw failure;
      }
      throw new RetiredException();
    }
  }
}
