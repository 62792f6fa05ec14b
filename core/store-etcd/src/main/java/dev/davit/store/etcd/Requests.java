package dev.davit.store.etcd;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.data.Data;
import dev.davit.store.kv.KeyValueStore.Entry;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** The JSON of etcd's gateway, in which bytes are Base64 and 64-bit numbers are text. */
final class Requests {
  private Requests() {}

  static Data key(String key) {
    return Data.EMPTY.with("key", base64(key.getBytes(UTF_8)));
  }

  /** The keys from {@code first} on that start with a prefix, which ends in a slash. */
  static Data range(String first, String prefix) {
    String end = prefix.substring(0, prefix.length() - 1) + (char) ('/' + 1);
    return key(first).with("range_end", base64(end.getBytes(UTF_8)));
  }

  /** A lease of zero is none. */
  static Data put(String key, byte[] value, long lease) {
    return key(key).with("value", base64(value)).with("lease", Long.toString(lease));
  }

  /** For a revision of zero, holds if the key is absent. */
  static Data lastWrittenAt(String key, long revision) {
    return key(key)
        .with("target", "MOD")
        .with("result", "EQUAL")
        .with("mod_revision", Long.toString(revision));
  }

  static Data transaction(List<Data> guards, List<Data> puts, List<Data> deletes) {
    List<Data> operations = new ArrayList<>();
    puts.forEach(put -> operations.add(Data.EMPTY.with("request_put", put)));
    deletes.forEach(keys -> operations.add(Data.EMPTY.with("request_delete_range", keys)));
    return Data.of(Map.of("compare", guards, "success", operations));
  }

  /** A zero is left out of an answer. */
  static long number(Data answer, String name) {
    return answer.has(name) ? Long.parseLong(answer.text(name)) : 0;
  }

  static long revision(Data answer) {
    return number(answer.block("header"), "revision");
  }

  static List<Entry> entries(Data answer) {
    return answer.blocks("kvs").stream().map(Requests::entry).toList();
  }

  static Entry entry(Data pair) {
    Base64.Decoder decoder = Base64.getDecoder();
    return new Entry(
        new String(decoder.decode(pair.text("key")), UTF_8),
        decoder.decode(pair.text("value")),
        number(pair, "create_revision"),
        number(pair, "mod_revision"));
  }

  private static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }
}
