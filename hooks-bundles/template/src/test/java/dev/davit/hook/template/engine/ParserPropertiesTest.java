package dev.davit.hook.template.engine;

import static dev.davit.hook.template.engine.Renderings.render;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.hook.template.engine.format.Quoting;
import dev.davit.hook.template.engine.value.Bytes;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ParserPropertiesTest {
  private static final String PIECES =
      """
      {{ {{ {{ }} }} }} {{- -}} {{end}} {{else}} {{if_1}} {{range_2}} if with range define template
      block break end else /* */ ( ) | := = , $ $x . .a " ` ' \\ "a" 1 -1 0x 1e 1.5 i nil true print
      index len _ _ _ _ é 😀 ⏎""";
  private static final String FUNCTIONS =
      """
      and or not eq lt len index slice printf html js urlquery loop indent join split splitToMap
      trim toTitle replaceAll parseJSON parseYAML toJSONPretty toYAML toTOML base64Decode divide
      modulo in containsAll byTag byKey byMeta byPort explode explodeMap mergeMap regexReplaceAll
      timestamp spew_sdump scratch.MapSet sprig_substr sprig_trunc sprig_abbrev sprig_wrap
      sprig_wrapWith sprig_splitn sprig_seq sprig_round sprig_divf sprig_slice sprig_chunk sprig_dig
      sprig_dict sprig_pick sprig_b32dec sprig_camelcase sprig_regexSplit sprig_clean""";

  /** A template, and what it must give. */
  record Sample(String text, String output) {}

  @Provide
  Arbitrary<String> jumbles() {
    return Arbitraries.of(PIECES.split("\\s"))
        .list()
        .ofMaxSize(14)
        .map(pieces -> String.join("", pieces).replace('_', ' ').replace('⏎', '\n'));
  }

  @Provide
  Arbitrary<String> calls() {
    Arbitrary<String> argument =
        Arbitraries.of(
            "nil",
            "0",
            "2",
            "-1",
            "1.5",
            "9223372036854775807",
            "``",
            "`a`",
            "`é😀 b/c`",
            "`%[2]*.*d%`",
            "`(`",
            "\"\\xff\"",
            "(sprig_list)",
            "(sprig_list 1 `a` nil)",
            "(sprig_dict `a` 1)",
            "scratch",
            "1i");
    return Combinators.combine(Arbitraries.of(FUNCTIONS.split("\\s")), argument.list().ofMaxSize(3))
        .as((name, arguments) -> "{{" + name + " " + String.join(" ", arguments) + "}}");
  }

  @Provide
  Arbitrary<Sample> samples() {
    Arbitrary<Sample> text = Arbitraries.of("a", "é-", "-b", "x\ny").map(it -> new Sample(it, it));
    return Arbitraries.recursive(
        () -> text,
        inner ->
            Combinators.combine(inner, text, Arbitraries.integers().between(0, 6)).as(this::wrap),
        0,
        6);
  }

  private Sample wrap(Sample a, Sample b, int kind) {
    return switch (kind) {
      case 0 -> new Sample(a.text + "{{/* {{ */}}" + b.text, a.output + b.output);
      case 1 -> new Sample("{{if 1}}" + a.text + "{{else}}" + b.text + "{{end}}", a.output);
      case 2 ->
          new Sample("{{with 0}}" + b.text + "{{else with 1}}" + a.text + "{{end}}", a.output);
      case 3 -> new Sample("{{range 2}}" + a.text + "{{end}}", a.output.repeat(2));
      case 4 -> new Sample("{{range 3}}" + a.text + "{{break}}" + b.text + "{{end}}", a.output);
      case 5 -> new Sample(a.text + " \n{{- $x := 1 -}}\t " + b.text, a.output + b.output);
      default -> new Sample(a.text + "{{ `}}` | print }}", a.output + "}}");
    };
  }

  @Property(seed = "5", tries = 3000)
  void anyTextRendersOrFailsAtOneOfItsLines(@ForAll("jumbles") String text) {
    try {
      String output = render(text);
      assertThat(text.contains("{{") || output.equals(text)).isTrue();
    } catch (TemplateException e) {
      assertThat(e.line()).isBetween(1, text.split("\n", -1).length);
    }
  }

  @Property(seed = "5", tries = 3000)
  void aCallWithAnyArgumentsGivesAResultOrATemplateError(@ForAll("calls") String text) {
    try {
      assertThat(render(text)).hasSizeLessThanOrEqualTo(Renderings.LIMIT);
    } catch (TemplateException e) {
      assertThat(e.line()).isOne();
    }
  }

  @Property(seed = "5", tries = 500)
  void nestedActionsMeanTheSameWithAnyDelimiters(@ForAll("samples") Sample sample)
      throws Exception {
    String other = sample.text.replace("{{", "<%").replace("}}", "%>");
    byte[] output =
        Template.parse(other, "<%", "%>").render(new Renderings(Map.of()), false, 1 << 20);

    assertThat(render(sample.text)).isEqualTo(sample.output);
    assertThat(Bytes.text(output)).isEqualTo(sample.output.replace("}}", "%>"));
  }

  @Property(seed = "5", tries = 500)
  void anyBytesSurviveAsAQuotedConstant(@ForAll byte[] bytes) throws Exception {
    String constant = Quoting.quote(Bytes.text(bytes), '"', false);
    assertThat(Bytes.of(render("{{" + constant + "}}"))).isEqualTo(bytes);
  }

  @Property(seed = "5", tries = 500)
  void aPrintedNumberParsesBackToItself(@ForAll long bits) throws Exception {
    double number = Double.longBitsToDouble(bits);
    if (Double.isFinite(number)) {
      assertThat(Double.parseDouble(render("{{" + number + "}}"))).isEqualTo(number);
    }
    assertThat(render("{{" + bits + "}}")).isEqualTo(Long.toString(bits));
  }
}
