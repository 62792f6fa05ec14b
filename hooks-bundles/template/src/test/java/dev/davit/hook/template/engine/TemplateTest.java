package dev.davit.hook.template.engine;

import static dev.davit.hook.template.engine.Renderings.render;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.data.Data;
import dev.davit.api.extension.TemplateValue;
import dev.davit.hook.template.engine.value.Budget;
import dev.davit.hook.template.inputs.EngineValues;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TemplateTest {
  private static Renderings giving(String function, Object answer) {
    return new Renderings(
        Map.of(function, new EngineValues(new Budget(Renderings.LIMIT)).of(answer)));
  }

  private static Data struct(Object... namesAndValues) {
    Data.Builder fields = Data.builder();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      fields.put((String) namesAndValues[i], namesAndValues[i + 1]);
    }
    return TemplateValue.struct(fields.build()).data();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          {{define "a"}}[{{.}}]{{end}}{{executeTemplate "a" "x" | toUpper}} => [X]
          {{join "," (parseJSON `["a",1]`)}} => a,1
          {{parseYAML "a: {b: 1}" | toJSON}} => {"a":{"b":1}}
          {{timestamp}} {{timestamp "unix"}} => 2021-03-04T17:06:07Z 1614877567
          {{timestamp "Mon January _2 06 3:4:5.000PM MST -07:00 .99"}} => Thu March  4 21 5:6:7.120PM UTC +00:00 .12
          {{sockaddr `GetAllInterfaces | include "network" "127.0.0.0/8" | attr "address"`}} => 127.0.0.1
          {{sockaddr `GetAllInterfaces | include "name" "^lo$" | sort "type" | limit 1 | join "type" " "`}} => IPv4
          """)
  void rendersWhatNoRecordingCanShow(String template, String output) throws Exception {
    assertThat(render(template)).isEqualTo(output);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          a⏎{{if true}}⏎b⏎ => line 2: this "if" has no "end"
          ⏎⏎{{print "a}} => line 3: the quoted string is not closed
          {{/*⏎*/}}{{print⏎(toUpper 1)}} => line 3: toUpper: argument 1 must be a string, but is int
          {{define "a"}}⏎{{divide 0 1}}{{end}}⏎{{template "a"}} => line 2: divide: division by zero
          {{parseInt "x"}} => line 1: parseInt: "x" is not an integer
          {{split ","}} => line 1: split: takes 2 arguments, but got 1
          ⏎{{(parseJSON "{}").a.b}} => line 2: cannot read .b of a missing value
          {{plugin "id"}} => line 1: plugin: this function is denied, as it would act outside the task
          """)
  void anErrorNamesItsLineAndFunction(String template, String message) {
    assertThatThrownBy(() -> render(template.replace("⏎", "\n"))).hasMessage(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "parseInt secret",
        "parseBool secret",
        "parseFloat secret",
        "parseJSON secret",
        "parseYAML (print `[` secret)",
        "base64Decode secret",
        "regexMatch (print `(` secret) ``",
        "add secret 1",
        "eq secret 1",
        "range secret}}{{end",
        "secret.Field",
        "sprig_fail secret",
        "secret | mustEnv",
        "executeTemplate secret",
        "sockaddr secret",
        "sockaddr (print `(` secret)",
        "loop secret",
        "index (sprig_list) secret"
      })
  void anErrorNeverShowsAComputedValue(String action) {
    assertThatThrownBy(() -> giving("secret", "hunter2").of("{{" + action + "}}", false))
        .isInstanceOf(TemplateException.class)
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          {{range 2000}}{{sprig_repeat 1000 "x"}}{{end}} => limit of 1048576 bytes
          {{$s := "x"}}{{range 64}}{{$s = print $s $s}}{{end}} => limit of 1048576 bytes
          {{sprig_repeat 9999999999 "x"}} => limit of 1048576 bytes
          {{indent 9999999999 "x"}} => limit of 1048576 bytes
          {{$l := 1}}{{range 64}}{{$l = sprig_list $l $l}}{{end}}{{toJSON $l}} => limit of 1048576 bytes
          {{$l := sprig_list 1}}{{range 64}}{{$l = sprig_concat $l $l}}{{end}} => limit of its work
          {{range 100000}}{{range 100000}}{{end}}{{end}} => limit of its work
          {{loop 9223372036854775807}} => limit of its work
          {{define "a"}}{{template "a"}}{{end}}{{template "a"}} => 500 deep
          {{define "a"}}{{executeTemplate "a"}}{{end}}{{template "a"}} => deep
          {{$d := sprig_dict}}{{sprig_set $d "self" $d}} => nested more than 200 deep
          {{regexMatch "((a{999}){999}){999}" ""}} => limit of its length or repetition
          """)
  void aRunawayTemplateIsStopped(String template, String message) {
    assertThatThrownBy(() -> render(template))
        .isInstanceOf(TemplateException.class)
        .hasMessageContaining(message);
  }

  @Test
  void nestingIsBounded() {
    assertThatThrownBy(() -> render("{{" + "(".repeat(100_000))).hasMessageContaining("nested");
    assertThatThrownBy(() -> render("{{if 1}}".repeat(100_000))).hasMessageContaining("nested");
  }

  @Test
  void anInterruptEndsALongRendering() {
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> render("{{range 100000}}{{end}}"))
          .isInstanceOf(CancellationException.class);
    } finally {
      Thread.interrupted();
    }
  }

  @Test
  void aMissingKeyIsAnErrorOnlyIfAsked() throws Exception {
    Renderings renderings = giving("map", Data.EMPTY);
    assertThat(renderings.of("{{map.a}}", false)).isEqualTo("<no value>");
    assertThatThrownBy(() -> renderings.of("{{map.a}}", true))
        .hasMessage("line 1: the map has no key \"a\"");
  }

  @Test
  void aSourcesValuesBehaveAsGosTypes() throws Exception {
    Data item =
        TemplateValue.struct(Data.EMPTY.with("Value", "v").with("Key", "k"))
            .printedAs("v")
            .jsonAs("v")
            .data();
    Data items =
        TemplateValue.of(Data.EMPTY.with("k", item).with("nil", TemplateValue.NIL.data()))
            .member("Keys", List.of("k"))
            .member("At", TemplateValue.time(Instant.ofEpochSecond(86400)).data())
            .missingAs("")
            .data();

    assertThat(
            giving("items", items)
                .of(
                    "{{with items}}{{.k}} {{.k.Key}} {{printf `%q` .k}} {{toUpper .k}} [{{.no}}]"
                        + " {{.Keys}} {{toJSON .}} {{.At}} {{.At.Time.Format `Jan 2`}}{{end}}",
                    false))
        .isEqualTo(
            "v k \"v\" V [] [k] {\"k\":\"v\",\"nil\":null} 1970-01-02 00:00:00 +0000 UTC Jan 2");
  }

  @Test
  void servicesAndPairsAreGrouped() throws Exception {
    List<Data> services =
        List.of(
            struct("Port", 80, "Tags", List.of("a", "b"), "ServiceMeta", Map.of("v", "2")),
            struct("Port", 443, "Tags", List.of("b"), "ServiceMeta", Map.of()));
    List<Data> pairs =
        List.of(struct("Key", "a/x", "Value", "1"), struct("Key", "b", "Value", "2"));

    assertThat(
            giving("all", services)
                .of(
                    """
                    {{range $k, $v := byTag all}}{{$k}}={{len $v}} {{end -}}
                    {{range $k, $v := byPort all}}{{$k}} {{end -}}
                    {{range $k, $v := byMeta "v|int,w" all}}{{$k}} {{end -}}
                    {{range all}}{{.Tags.Contains "a"}} {{end}}{{printf "%+v" (index all 1)}}""",
                    false))
        .isEqualTo(
            "a=1 b=2 80 443 00000__no_w_ 00002__no_w_ true false {Port:443 Tags:[b] ServiceMeta:map[]}");
    assertThat(giving("all", pairs).of("{{explode all}} {{byKey all}}", false))
        .isEqualTo("map[a:map[x:1] b:2] map[a:map[x:{x 1}]]");
  }
}
