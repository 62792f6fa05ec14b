package dev.davit.hook.artifact;

import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.extension.ArtifactRequest;
import dev.davit.api.extension.ArtifactSource;
import dev.davit.api.files.Directory;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** Downloads through another bundle's {@link ArtifactSource}. */
record ForeignFetcher(ArtifactSource source, Addresses addresses) implements Fetcher {

  static Fetcher find(PluginContext plugin, String scheme, Addresses addresses)
      throws IOException, InterruptedException {
    for (ArtifactSource source : plugin.extensions(ArtifactSource.class).values()) {
      if (call(source::schemes).contains(scheme)) {
        return new ForeignFetcher(source, addresses);
      }
    }
    throw Refusal.failed(
        "the scheme \"%s\" is not supported: this node has http, https, git and s3, and no bundle adds it"
            .formatted(scheme));
  }

  @Override
  public void fetch(Order order) throws IOException, InterruptedException {
    order.quota().watch(order.target());
    call(
        () -> {
          source.fetch(new Wanted(order, addresses));
          return true;
        });
    if (!Files.isRegularFile(order.target(), LinkOption.NOFOLLOW_LINKS)
        && !Files.isDirectory(order.target(), LinkOption.NOFOLLOW_LINKS)) {
      throw Refusal.failed("its source made neither a file nor a folder");
    }
  }

  private static <T> T call(Callable<T> call) throws IOException, InterruptedException {
    try {
      return call.call();
    } catch (InterruptedException e) {
      throw e;
    } catch (Exception e) {
      throw e instanceof PluginException failure && failure.isRecoverable()
          ? new IOException(Refusal.describe(e), e)
          : Refusal.invalid(Refusal.describe(e));
    }
  }

  private record Wanted(Order order, Addresses addresses) implements ArtifactRequest {
    @Override
    public String scheme() {
      return order.source().scheme();
    }

    @Override
    public String url() {
      Url url = order.source().url();
      String user = url.userInfo().isEmpty() ? "" : url.userInfo() + "@";
      return url.scheme() + "://" + user + url.authority() + url.path();
    }

    @Override
    public Map<String, String> options() {
      return order.source().options();
    }

    @Override
    public Map<String, String> headers() {
      return Map.copyOf(order.headers());
    }

    @Override
    public boolean isInsecure() {
      return order.insecure();
    }

    @Override
    public Path newTarget() throws IOException {
      Directory.of(order.target()).delete("");
      return order.target();
    }

    @Override
    public List<InetAddress> resolve(String host) throws IOException {
      return addresses.resolve(host);
    }
  }
}
