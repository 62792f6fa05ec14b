package dev.davit.hook.artifact;

import java.io.IOException;

/** Downloads one file. */
record HttpFetcher(Http http) implements Fetcher {
  @Override
  public void fetch(Order order) throws IOException {
    Url url = order.source().url();
    if (order.mode() == Artifact.Mode.DIR
        || (order.mode() == Artifact.Mode.ANY && url.path().endsWith("/"))) {
      throw Refusal.invalid(
          "a folder comes over HTTP only as an archive (X-Terraform-Get is not supported);"
              + " set the option archive, or mode = \"file\"");
    }
    try (Response response = http.get(url, order.headers(), order.insecure())) {
      response.requireSuccess("");
      response.saveAs(order.target(), order.quota());
    }
  }
}
