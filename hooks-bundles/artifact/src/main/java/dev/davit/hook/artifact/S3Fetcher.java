package dev.davit.hook.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.archive.Extraction;
import dev.davit.archive.Modes;
import dev.davit.archive.Names;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Downloads an object, or all objects beneath a prefix. */
record S3Fetcher(Http http, Settings settings, InstantSource clock) implements Fetcher {
  private static final int LARGEST_PAGE = 8 << 20;
  private static final int LARGEST_ERROR = 4096;
  private static final int NOT_FOUND = 404;
  private static final String NEXT = "NextContinuationToken";
  private static final Pattern CODE = Pattern.compile("<Code>(\\w+)</Code>");

  @Override
  public void fetch(Order order) throws IOException {
    Source source = order.source();
    source.allowOnly(
        "aws_access_key_id", "aws_access_key_secret", "aws_access_token", "region", "version");
    S3Address address = S3Address.of(source);
    String key = address.key();
    boolean prefix = key.isEmpty() || key.endsWith("/");
    if (!prefix && order.mode() != Artifact.Mode.DIR) {
      String version = source.option("version");
      Map<String, String> query = version.isEmpty() ? Map.of() : Map.of("versionId", version);
      try (Response response = get(order, address, key, query)) {
        if (response.status() != NOT_FOUND
            || order.mode() == Artifact.Mode.FILE
            || !query.isEmpty()) {
          successful(response).saveAs(order.target(), order.quota());
          return;
        }
      }
    }
    fetchAll(order, address, prefix ? key : key + "/");
  }

  private void fetchAll(Order order, S3Address address, String prefix) throws IOException {
    Extraction tree = new Extraction(order.target(), order.quota());
    Map<String, String> query = new HashMap<>(Map.of("list-type", "2", "prefix", prefix));
    boolean found = false;
    for (boolean more = true; more; ) {
      byte[] page;
      try (Response response = get(order, address, "", query)) {
        page = successful(response).body().readNBytes(LARGEST_PAGE + 1);
      }
      if (page.length > LARGEST_PAGE) {
        throw Refusal.failed("a page of the server's list of objects is larger than 8 MiB");
      }
      for (String key : elements(page, "Key")) {
        found = true;
        String name = key.startsWith(prefix) ? key.substring(prefix.length()) : key;
        if (key.endsWith("/")) {
          tree.folder(name, Modes.FOLDER);
        } else {
          try (Response response = get(order, address, key, Map.of())) {
            tree.file(name, successful(response).body(), Modes.FILE, null);
          }
        }
      }
      List<String> next = elements(page, NEXT);
      more = !next.isEmpty() && !next.getFirst().isEmpty();
      next.forEach(token -> query.put("continuation-token", token));
    }
    if (!found) {
      throw Refusal.failed("the bucket has no such object, and none beneath it");
    }
  }

  private Response get(Order order, S3Address address, String key, Map<String, String> query)
      throws IOException {
    Url url = address.url(key, query);
    S3Keys keys = S3Keys.of(order.source(), settings);
    return http.get(url, keys.sign(url, address.region(), clock.instant()), order.insecure());
  }

  /** Of an error only its code is shown, since the rest may repeat the request's keys. */
  private static Response successful(Response response) throws IOException {
    if (response.status() / 100 != 2) {
      Matcher code = CODE.matcher(new String(response.body().readNBytes(LARGEST_ERROR), UTF_8));
      String region = response.header("x-amz-bucket-region");
      response.requireSuccess(
          (code.find() ? " " + code.group(1) : "")
              + (region.isEmpty() ? "" : "; the bucket is in the region " + Names.quote(region)));
    }
    return response;
  }

  private static List<String> elements(byte[] page, String name) throws IOException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    List<String> texts = new ArrayList<>();
    try {
      XMLStreamReader reader = factory.createXMLStreamReader(new ByteArrayInputStream(page));
      while (reader.hasNext()) {
        if (reader.next() == XMLStreamConstants.START_ELEMENT
            && reader.getLocalName().equals(name)) {
          texts.add(reader.getElementText());
        }
      }
    } catch (XMLStreamException e) {
      throw new IOException("the server's list of objects is not valid XML", e);
    }
    return texts;
  }
}
