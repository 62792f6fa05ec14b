package dev.davit.cli.console;

import java.util.ArrayList;
import java.util.List;

/** Rows in aligned columns. A cell is any object, or {@link Style.Styled} for a colour. */
public final class Table {
  private final List<List<Object>> rows = new ArrayList<>();
  private final String separator;
  private final int headerRows;

  private Table(String separator, int headerRows) {
    this.separator = separator;
    this.headerRows = headerRows;
  }

  public static Table of(String... headers) {
    Table table = new Table("  ", 1);
    table.rows.add(List.of((Object[]) headers));
    return table;
  }

  /** For rows of a name and a value, shown as {@code name = value}. */
  public static Table ofFields() {
    return new Table(" = ", 0);
  }

  public Table row(Object... cells) {
    rows.add(List.of(cells));
    return this;
  }

  /** Drops the column with this header, unless it is wanted. Call it after the last row. */
  public Table keepColumn(String header, boolean wanted) {
    int column = rows.getFirst().indexOf(header);
    for (int row = 0; !wanted && row < rows.size(); row++) {
      List<Object> cells = new ArrayList<>(rows.get(row));
      cells.remove(column);
      rows.set(row, cells);
    }
    return this;
  }

  public boolean isEmpty() {
    return rows.size() == headerRows;
  }

  List<String> lines(Output output) {
    int[] widths = new int[rows.isEmpty() ? 0 : rows.getFirst().size()];
    for (List<Object> row : rows) {
      for (int column = 0; column < row.size(); column++) {
        widths[column] = Math.max(widths[column], width(row.get(column)));
      }
    }
    List<String> lines = new ArrayList<>();
    for (List<Object> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < row.size(); column++) {
        Object cell = row.get(column);
        line.append(output.render(filled(cell)));
        if (column < row.size() - 1) {
          line.repeat(' ', widths[column] - width(cell)).append(separator);
        }
      }
      lines.add(line.toString());
    }
    return lines;
  }

  /** A gap would shift the columns for a script that splits at spaces. */
  private static Object filled(Object cell) {
    return cell.toString().isEmpty() ? "<none>" : cell;
  }

  private static int width(Object cell) {
    return Text.width(Text.visible(filled(cell).toString()));
  }
}
