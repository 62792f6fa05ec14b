package dev.davit.scheduler.plan;

import static dev.davit.scheduler.Samples.constraint;
import static dev.davit.scheduler.Samples.group;
import static dev.davit.scheduler.Samples.service;
import static dev.davit.scheduler.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConstraintsTest {
  @ParameterizedTest(name = "{0} {1} {2}: {3}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ${attr.kernel.name} | =                | linux               | true
          linux               | ==               | ${attr.kernel.name} | true
          ${node.pool}        | is               | default             | true
          ${meta.absent}      | =                | ${meta.absent}      | false
          ${meta.absent}      | !=               | x                   | true
          ${attr.kernel.name} | not              | linux               | false
          ${attr.kernel.name} | is_set           | ''                  | true
          ${meta.absent}      | is_set           | ''                  | false
          ${meta.absent}      | is_not_set       | ''                  | true
          ${meta.absent}      | <                | 1                   | false
          10                  | >                | 9                   | true
          10.5                | >=               | 9.75                | true
          1.0                 | <=               | 1                   | true
          10a                 | <                | 9a                  | true
          linux-5             | regexp           | ux-[0-9]            | true
          Москва              | regexp           | (?i)^[а-龥]+$       | true
          linux-5             | regexp           | ^ux                 | false
          a, b,c              | set_contains     | c, a                | true
          a,b                 | set_contains_all | a,d                 | false
          a,b                 | set_contains_any | d, b                | true
          a,b                 | set_contains_any | ab                  | false
          1.10.0              | version          | >= 1.9, < 2         | true
          v1.2                | version          | 1.2.0               | true
          1.2.3+build         | version          | = 1.2.3             | true
          1.2.3               | version          | != 1.2.3            | false
          1.9.4               | version          | ~> 1.2              | true
          1.3.0               | version          | ~> 1.2.3            | false
          2.0.0               | version          | ~> 1.2              | false
          1.2.4               | version          | ~> 1.2.3-rc1        | false
          1.3.0-beta1         | version          | >= 0.6.1            | false
          1.3.0-beta2         | version          | > 1.3.0-beta1       | true
          1.3.0               | version          | > 1.3.0-beta1       | true
          1.3.0-beta1         | semver           | >= 0.6.1            | true
          1.3.0-beta1         | semver           | >= 1.3.0            | false
          1.0.0-rc.10         | semver           | > 1.0.0-rc.9        | true
          1.0.0-1             | semver           | < 1.0.0-alpha       | true
          linux               | version          | > 1                 | false
          """)
  void operators(String left, String operator, String right, boolean holds) {
    assertThat(reasons(left, operator, right).isEmpty()).isEqualTo(holds);
  }

  @ParameterizedTest
  @CsvSource({
    "regexp, (, missing closing )",
    "regexp, ((a{999}){999}){999}, limit of its length or repetition",
    "version, > x, \"x\" is not a version",
    "semver, ~> 1, semver has no operator ~>",
    "like, 1, there is no such operator"
  })
  void aConstraintThatMakesNoSenseSaysSo(String operator, String value, String message) {
    assertThat(reasons("1", operator, value)).singleElement().asString().contains(message);
  }

  private static List<String> reasons(String left, String operator, String right) {
    World world = World.withOneNode();
    world.register(
        with(service("web", group("g", 1, 1)), "constraint", constraint(left, operator, right)));
    return world.reasons("web");
  }
}
