package dev.davit.hook.csi;

import dev.davit.api.data.Data;
import dev.davit.api.files.StateFiles;
import dev.davit.wire.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A folder of small JSON files, each written whole and durably. They hold no secrets. */
record DataFiles(Path folder) {
  private static final int FORMAT = 1;
  private static final String SUFFIX = ".json";
  private static final Logger LOG = LoggerFactory.getLogger(DataFiles.class);

  List<Data> readAll() throws IOException {
    List<Data> all = new ArrayList<>();
    for (String name : files().names().stream().filter(it -> it.endsWith(SUFFIX)).toList()) {
      Optional<Data> data = files().read(name).flatMap(Json::readObject);
      if (data.isEmpty()) {
        LOG.warn("{} is damaged, and is left out", folder.resolve(name));
      } else if (data.get().number("format") > FORMAT) {
        throw new IOException(folder.resolve(name) + " was written by a later version");
      } else {
        all.add(data.get().with("format", null));
      }
    }
    return all;
  }

  void write(String name, Data data) throws IOException {
    files().write(name + SUFFIX, Json.write(data.with("format", FORMAT)));
  }

  void delete(String name) throws IOException {
    files().delete(name + SUFFIX);
  }

  private StateFiles files() {
    return StateFiles.in(folder);
  }
}
