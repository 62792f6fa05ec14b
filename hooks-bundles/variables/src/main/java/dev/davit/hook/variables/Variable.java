package dev.davit.hook.variables;

import dev.davit.api.data.Data;
import dev.davit.api.records.Entry;
import java.util.Map;
import java.util.TreeMap;

/** A variable as it was read. Its times are Unix nanoseconds. */
record Variable(
    Address address,
    Map<String, String> items,
    long createIndex,
    long modifyIndex,
    long createTime,
    long modifyTime) {
  static Variable of(Entry entry) {
    Data value = entry.value();
    return new Variable(
        Address.ofKey(entry.key()),
        new TreeMap<>(value.textMap("items")),
        entry.createIndex(),
        entry.modifyIndex(),
        value.number("created"),
        value.number("modified"));
  }

  /** What a failed check-and-set shows of a variable that is not there. */
  static Variable absent(Address address) {
    return new Variable(address, Map.of(), 0, 0, 0, 0);
  }

  Data toStored() {
    return Data.builder()
        .put("items", items)
        .put("created", createTime)
        .put("modified", modifyTime)
        .build();
  }

  /** All but the items, under the API's names. */
  Data metadata() {
    return Data.builder()
        .put("Namespace", address.namespace())
        .put("Path", address.path())
        .put("CreateIndex", createIndex)
        .put("ModifyIndex", modifyIndex)
        .put("CreateTime", createTime)
        .put("ModifyTime", modifyTime)
        .build();
  }

  Data whole() {
    return metadata().with("Items", items.isEmpty() ? null : items);
  }

  @Override
  public String toString() {
    return "Variable " + address.key();
  }
}
