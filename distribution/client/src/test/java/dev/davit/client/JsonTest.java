package dev.davit.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JsonTest {
  @Test
  void keepsOrderAndEveryDigit() {
    String text =
        "{\"z\":1798188216735683451,\"a\":[0.10,18446744073709551616,null,true,\"é\\n\"],\"m\":{}}";
    Json json = Json.parse(text);
    assertThat(json).hasToString(text).isEqualTo(Json.parse(json.toPrettyString()));
    assertThat(json.get("z").asLong()).isEqualTo(1798188216735683451L);
    assertThat(Json.of(Map.of("n", 3))).isEqualTo(Json.parse("{\"n\":3}"));
  }

  @Test
  void whatIsMissingReadsAsEmpty() {
    Allocation allocation =
        new Allocation(Json.parse("{\"TaskStates\":null,\"ID\":[],\"Unknown\":1}"));
    assertThat(allocation.id()).isEmpty();
    assertThat(allocation.tasks()).isEmpty();
    assertThat(allocation.ports()).isEmpty();
    assertThat(allocation.healthy()).isEmpty();
    assertThat(allocation.createTime()).isEmpty();
  }

  @Test
  void readsBothKindsOfTime() {
    assertThat(Json.of(1_500_000_000L).asTime()).contains(Instant.ofEpochMilli(1500));
    assertThat(Json.of("1970-01-01T01:00:01.5+01:00").asTime())
        .contains(Instant.ofEpochMilli(1500));
    assertThat(Json.of("0001-01-01T00:00:00Z").asTime()).isEmpty();
  }

  @Test
  void refusesWhatIsNotOneValue() {
    for (String text : List.of("", "{", "[1", "1 2", "[".repeat(10_000))) {
      assertThatThrownBy(() -> Json.parse(text)).isInstanceOf(IllegalArgumentException.class);
    }
  }

  @Test
  void builderChangesCopyAndKeepsWhatItDoesNotKnow() {
    Job job =
        new Job(
            Json.parse(
                "{\"Other\":1,\"TaskGroups\":[{\"Name\":\"a\",\"Count\":1},{\"Name\":\"b\"}]}"));
    Job changed =
        job.toBuilder().group(job.groups().getFirst().toBuilder().count(2).build()).build();
    assertThat(changed.json())
        .hasToString(
            "{\"Other\":1,\"TaskGroups\":[{\"Name\":\"a\",\"Count\":2},{\"Name\":\"b\"}]}");
    assertThat(job.groups().getFirst().count()).isEqualTo(1);
  }

  @Test
  void tokenDoesNotPrintItsSecret() {
    assertThat(new Token(Json.object().with("SecretID", "hunter2"))).hasToString("Token");
  }
}
