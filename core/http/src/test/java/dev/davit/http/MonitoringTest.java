package dev.davit.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.monitor.Timings;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MonitoringTest extends ServedApi {
  private static final String SCRAPE = "/v1/metrics?format=prometheus";

  @Override
  boolean wantsToken() {
    return true;
  }

  @Test
  void bothFormatsShowEverySourceThatWorks() {
    Timings timings = new Timings();
    Stream.of(1, 70, 90_000).map(Duration::ofMillis).forEach(timings::add);
    timings.countError();
    sources.add(
        _ -> {
          throw new IllegalStateException("broken");
        });
    sources.add(
        metrics -> {
          metrics.timings("x", "Tries", timings, "a", "b");
          metrics.gauge("odd", "Odd.", 0.5, "text", "\\ \" \n é}");
        });

    Client.Answer scrape = client.get(SCRAPE);
    assertThat(scrape.header("Content-Type")).startsWith("text/plain; version=0.0.4");
    assertThat(scrape.text().lines())
        .doesNotHaveDuplicates()
        .contains(
            "# TYPE x_duration_seconds histogram",
            "x_duration_seconds_bucket{a=\"b\",le=\"0.001\"} 1",
            "x_duration_seconds_bucket{a=\"b\",le=\"0.05\"} 1",
            "x_duration_seconds_bucket{a=\"b\",le=\"60\"} 2",
            "x_duration_seconds_bucket{a=\"b\",le=\"+Inf\"} 3",
            "x_duration_seconds_sum{a=\"b\"} 90.071",
            "x_errors_total{a=\"b\"} 1",
            "odd{text=\"\\\\ \\\" \\n é}\"} 0.5",
            "davit_nodes{status=\"ready\"} 1",
            "davit_node_memory_allocatable_bytes 1048576000",
            "davit_scrape_failed_sources 1");
    assertThat(client.get("/v1/metrics").text())
        .contains(
            "{\"Name\":\"x_duration_seconds\",\"Labels\":{\"a\":\"b\"},\"Count\":3,\"Sum\":90.071,\"Min\":0.001,\"Max\":90");
    client.get("/v1/metrics?format=xml").isRefused(400, "format", "prometheus");
  }

  @Test
  void launchesCountForTheirParentAndAReaderSeesOnlyItsNamespaces() {
    client
        .put("/v1/jobs", job("p", "").replace("\"Type\"", "\"ParameterizedJob\": {}, \"Type\""))
        .json();
    client.put("/v1/job/p/dispatch", "{}").json();
    client.put("/v1/job/p/dispatch", "{}").json();

    assertThat(scrapeAsReaderOf("default"))
        .contains(
            "davit_job_allocations{namespace=\"default\",job_id=\"p\",task_group=\"g\",status=\"pending\"} 2\n")
        .doesNotContain("dispatch-");
    client.put("/v1/namespace", "{\"Name\": \"shop\"}").text();
    assertThat(scrapeAsReaderOf("shop")).contains("jvm_memory_used_bytes").doesNotContain("job_id");
  }

  private String scrapeAsReaderOf(String namespace) {
    String request = "{\"Role\": \"read\", \"Namespaces\": [\"" + namespace + "\"]}";
    String secret = client.put("/v1/acl/token", request).json().get("SecretID").asString();
    return new Client(client.server()).get(SCRAPE, "Authorization", "Bearer " + secret).text();
  }

  @Test
  void healthJudgesThePartsThatAreAskedFor() {
    Client anyone = new Client(client.server());
    String fine = "{\"ok\":true,\"message\":\"ok\"}";
    assertThat(anyone.get("/v1/agent/health").text().strip())
        .isEqualTo("{\"client\":" + fine + ",\"server\":" + fine + "}");

    node.trouble = Optional.of("full");
    var reply = anyone.get("/v1/agent/health").response();
    assertThat(reply.statusCode()).isEqualTo(500);
    assertThat(reply.body()).contains("\"client\":{\"ok\":false,\"message\":\"full\"}");
    assertThat(anyone.get("/v1/agent/health?type=server").text().strip())
        .isEqualTo("{\"server\":" + fine + "}");
    anyone.get("/v1/agent/health?type=node").isRefused(400, "client or server");
  }
}
