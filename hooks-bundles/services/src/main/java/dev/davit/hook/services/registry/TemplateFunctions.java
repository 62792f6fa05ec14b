package dev.davit.hook.services.registry;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.extension.TemplateAnswer;
import dev.davit.api.extension.TemplateQuery;
import dev.davit.api.extension.TemplateValue;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code nomadService} and {@code nomadServices}. A task sees its own namespace. */
record TemplateFunctions(Catalog catalog) {
  private static final Duration LONGEST_WAIT = Duration.ofDays(1);

  /** A cluster is one region, so the region is not looked at. */
  private static final Pattern SERVICE =
      Pattern.compile("(?:(?<tag>[^@]+)\\.)?(?<name>[\\w-]+)(?:@[\\w.-]+)?");

  TemplateAnswer fetch(TemplateQuery query) throws PluginException, InterruptedException {
    String namespace = query.credentials().text("namespace");
    while (true) {
      long seen = catalog.cluster().revision();
      TemplateAnswer answer =
          TemplateAnswer.of(
              query.function().equals("nomadServices")
                  ? names(namespace, query.arguments())
                  : instances(namespace, query.arguments()));
      if (!query.previous().equals(Optional.of(answer))) {
        return answer;
      }
      catalog.cluster().awaitBeyond(seen, LONGEST_WAIT);
    }
  }

  private List<Data> names(String namespace, List<String> arguments) throws PluginException {
    if (!String.join("", arguments).matches("(@[\\w.-]+)?")) {
      throw PluginException.fatal("it takes no argument, or \"@REGION\"");
    }
    return Catalog.tagsByName(catalog.in(namespace)).entrySet().stream()
        .map(one -> Data.EMPTY.with("Name", one.getKey()).with("Tags", one.getValue()))
        .map(fields -> TemplateValue.struct(fields).data())
        .toList();
  }

  private List<Data> instances(String namespace, List<String> arguments) throws PluginException {
    boolean chooses = arguments.size() == 3 && arguments.getFirst().matches("\\d{1,9}");
    if (!chooses && arguments.size() != 1) {
      throw PluginException.fatal("it takes a service, or a count, a key and a service");
    }
    Matcher service = SERVICE.matcher(arguments.getLast());
    if (!service.matches()) {
      // Not quoted, since a template may have made it from a secret.
      throw PluginException.fatal("its service is not written as NAME or TAG.NAME");
    }
    String tag = service.group("tag");
    List<Instance> found =
        catalog.usable(namespace, service.group("name")).stream()
            .filter(instance -> tag == null || instance.tags().contains(tag))
            .toList();
    if (chooses) {
      found = Catalog.choose(found, Integer.parseInt(arguments.getFirst()), arguments.get(1));
    }
    return found.stream().map(Instance::forTemplates).toList();
  }
}
