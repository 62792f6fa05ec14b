package dev.davit.hook.variables;

import dev.davit.api.data.Data;
import dev.davit.api.extension.TemplateValue;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Variables with the fields, methods and printed forms that templates written for Nomad expect. */
final class GoValues {
  static final Data NO_ITEMS = TemplateValue.NIL.printedAs("<nil>").data();

  private GoValues() {}

  static Data items(Variable variable) {
    Map<String, Data> items = new LinkedHashMap<>();
    List<Data> tuples = new ArrayList<>();
    variable
        .items()
        .forEach(
            (key, value) -> {
              items.put(key, item(key, value));
              tuples.add(TemplateValue.struct(Data.EMPTY.with("K", key).with("V", value)).data());
            });
    Data metadata = metadata(variable);
    Data parent =
        TemplateValue.struct(fields(variable).with("Items", items))
            .member("Metadata", metadata)
            .data();
    return TemplateValue.of(Data.of(items))
        .missingAs(item("", ""))
        .member("Keys", variable.items().keySet())
        .member("Values", variable.items().values())
        .member("Tuples", tuples)
        .member("ItemsMap", variable.items())
        .member("Metadata", metadata)
        .member("Parent", parent)
        .data();
  }

  static Data metadata(Variable variable) {
    return TemplateValue.struct(fields(variable)).printedAs(variable.address().path()).data();
  }

  private static Data item(String key, String value) {
    return TemplateValue.struct(Data.EMPTY.with("Key", key).with("Value", value))
        .printedAs(value)
        .jsonAs(value)
        .data();
  }

  private static Data fields(Variable variable) {
    return variable
        .metadata()
        .with("CreateTime", time(variable.createTime()))
        .with("ModifyTime", time(variable.modifyTime()));
  }

  private static Data time(long nanos) {
    return TemplateValue.time(Instant.EPOCH.plusNanos(nanos)).jsonAs(nanos).data();
  }
}
