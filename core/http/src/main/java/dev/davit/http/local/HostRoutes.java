package dev.davit.http.local;

import dev.davit.api.http.Reply;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.http.wire.Shape;
import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/** What this machine as a whole uses, as Linux reports it. */
public final class HostRoutes implements RouteProvider {
  private static final String BUSY = "TotalPercent";

  private final Path dataDir;
  private final LongSupplier capacityMhz;

  /** By processor, its times when it was last asked. */
  private final Map<String, long[]> times = new ConcurrentHashMap<>();

  public HostRoutes(Path dataDir, LongSupplier capacityMhz) {
    this.capacityMhz = capacityMhz;
    this.dataDir = dataDir;
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.get("/v1/client/stats", Role.READ, "Show what this machine uses", this::stats)
            .onChosenNode());
  }

  private Reply stats(Request call) throws IOException {
    Shape disk = disk();
    List<Shape> processors = processors();
    double busy =
        processors.stream()
            .mapToDouble(it -> it.get(BUSY) instanceof Double percent ? percent : 0)
            .average()
            .orElse(0);
    String uptime = table("/proc/uptime").getFirst().getFirst();
    return Reply.json(
        Shape.of("Memory", memory())
            .and("CPU", processors)
            .and("CPUTicksConsumed", busy / 100 * capacityMhz.getAsLong())
            .and("DiskStats", List.of(disk))
            .and("AllocDirStats", disk)
            .and("Uptime", (long) Double.parseDouble(uptime))
            .and("Timestamp", Shape.nanos(Instant.now())));
  }

  private static Shape memory() throws IOException {
    Map<String, Long> bytes = new HashMap<>();
    table("/proc/meminfo").forEach(row -> bytes.put(row.get(0), Long.parseLong(row.get(1)) << 10));
    long total = bytes.getOrDefault("MemTotal:", 0L);
    long available = bytes.getOrDefault("MemAvailable:", 0L);
    return Shape.of("Total", total)
        .and("Available", available)
        .and("Used", total - available)
        .and("Free", bytes.getOrDefault("MemFree:", 0L));
  }

  /** In percent since the last call, or for the first, since the machine started. */
  private List<Shape> processors() throws IOException {
    List<Shape> processors = new ArrayList<>();
    for (List<String> row : table("/proc/stat")) {
      if (row.getFirst().matches("cpu\\d+")) {
        // User, nice, system, idle, waiting, two kinds of interrupt, and stolen.
        long[] now = row.stream().skip(1).limit(8).mapToLong(Long::parseLong).toArray();
        long[] before = Objects.requireNonNullElse(times.put(row.getFirst(), now), new long[8]);
        long[] spent = IntStream.range(0, 8).mapToLong(i -> now[i] - before[i]).toArray();
        double percent = 100.0 / Math.max(Arrays.stream(spent).sum(), 1);
        double idle = (spent[3] + spent[4]) * percent;
        double busy = Arrays.stream(spent).sum() * percent - idle;
        processors.add(
            Shape.of("CPU", row.getFirst())
                .and("User", (spent[0] + spent[1]) * percent)
                .and("System", spent[2] * percent)
                .and("Idle", idle)
                .and(BUSY, busy));
      }
    }
    return processors;
  }

  private Shape disk() throws IOException {
    FileStore disk = Files.getFileStore(dataDir);
    long used = disk.getTotalSpace() - disk.getUnallocatedSpace();
    return Shape.of("Device", disk.name())
        .and("Mountpoint", dataDir.toString())
        .and("Size", disk.getTotalSpace())
        .and("Used", used)
        .and("Available", disk.getUsableSpace())
        .and("UsedPercent", 100.0 * used / Math.max(disk.getTotalSpace(), 1));
  }

  private static List<List<String>> table(String file) throws IOException {
    return Files.readAllLines(Path.of(file)).stream()
        .map(line -> List.of(line.split("\\s+", -1)))
        .toList();
  }
}
