package dev.davit.hcl.functions;

import dev.davit.hcl.Value;
import dev.davit.hcl.ValueException;
import dev.davit.hcl.value.Budget;
import dev.davit.hcl.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** Reads RFC 4180 text with a header line into a list of objects. */
final class CsvReader {
  private final String text;
  private final Budget budget;
  private int position;

  CsvReader(String text, Budget budget) {
    this.text = text.replace("\r\n", "\n");
    this.budget = budget;
  }

  Value read() {
    List<String> header = row();
    if (header.isEmpty() || new HashSet<>(header).size() < header.size()) {
      throw new ValueException("The first line must name the columns, each once.");
    }
    List<Value> rows = new ArrayList<>();
    for (List<String> row = row(); !row.isEmpty(); row = row()) {
      if (row.size() != header.size()) {
        throw new ValueException(
            "Row "
                + (rows.size() + 1)
                + " has "
                + row.size()
                + " fields, but the header has "
                + header.size()
                + ".");
      }
      rows.add(budget.weigh(object(header, row)));
    }
    return Values.list(object(header, header).type(), rows);
  }

  private static Value object(List<String> header, List<String> row) {
    Map<String, Value> entries = new HashMap<>();
    for (int i = 0; i < header.size(); i++) {
      entries.put(header.get(i), Value.of(row.get(i)));
    }
    return Values.object(entries);
  }

  /** Empty at the end of the text. */
  private List<String> row() {
    while (text.startsWith("\n", position)) {
      position++;
    }
    List<String> fields = new ArrayList<>();
    while (fields.isEmpty() ? position < text.length() : accept(",")) {
      budget.spend(Budget.ELEMENT);
      fields.add(accept("\"") ? quoted() : until(",\n\""));
    }
    if (position < text.length() && !accept("\n")) {
      throw new ValueException("A quote is out of place at character " + (position + 1) + ".");
    }
    return fields;
  }

  private String quoted() {
    StringBuilder field = new StringBuilder(until("\""));
    while (accept("\"\"")) {
      field.append('"').append(until("\""));
    }
    if (!accept("\"")) {
      throw new ValueException("A quoted field is never closed.");
    }
    return field.toString();
  }

  private String until(String stops) {
    int start = position;
    while (position < text.length() && stops.indexOf(text.charAt(position)) < 0) {
      position++;
    }
    return text.substring(start, position);
  }

  private boolean accept(String token) {
    boolean found = text.startsWith(token, position);
    position += found ? token.length() : 0;
    return found;
  }
}
