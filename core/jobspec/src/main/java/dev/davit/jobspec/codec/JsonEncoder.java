package dev.davit.jobspec.codec;

import dev.davit.api.data.Data;
import dev.davit.jobspec.schema.CredentialSchema;
import dev.davit.jobspec.schema.Field;
import dev.davit.jobspec.schema.JobSchema;
import dev.davit.jobspec.schema.ResourceSchema;
import dev.davit.jobspec.schema.Shape;
import dev.davit.jobspec.schema.TaskSchema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a job's data as Nomad's JSON, by the schema. */
public final class JsonEncoder {
  private JsonEncoder() {}

  public static Map<String, @Nullable Object> job(Data job) {
    Map<String, @Nullable Object> json = object(JobSchema.JOB, job);
    ServerFields.addZeros(json);
    json.put("ParentID", job.text("parent_id"));
    json.put("Dispatched", job.flag("dispatched"));
    json.put("Payload", job.text("payload").isEmpty() ? null : job.text("payload"));
    json.put("DispatchIdempotencyToken", job.get("idempotency_token"));
    return json;
  }

  private static Map<String, @Nullable Object> object(Shape shape, Data data) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    for (Field field : shape.fields()) {
      if (ResourceSchema.isNetwork(shape) && field.name().equals("port")) {
        ports(json, field, data.blocks("port"));
      } else if (shape.equals(TaskSchema.TASK) && field.name().equals("identity")) {
        identities(json, field, data.blocks("identity"));
      } else if (!field.json().isEmpty()) {
        json.put(field.json(), data.has(field.name()) ? value(field, data) : absent(field));
      }
    }
    return json;
  }

  private static @Nullable Object value(Field field, Data owner) {
    String key = field.name();
    return switch (field.kind()) {
      case TEXT, NUMBER, FLAG, DURATION -> owner.get(key);
      case TEXTS, NUMBERS -> new ArrayList<>(owner.list(key, Object.class));
      case TEXT_MAP, TEXTS_MAP, OPAQUE -> owner.block(key).toMap();
      case BLOCK -> object(field.shape(), owner.block(key));
      case BLOCKS -> list(field, owner.blocks(key));
      case KEYED_BLOCKS -> {
        Map<String, Object> keyed = new LinkedHashMap<>();
        owner
            .blocks(key)
            .forEach(block -> keyed.put(block.text("name"), object(field.shape(), block)));
        yield keyed;
      }
    };
  }

  private static @Nullable Object absent(Field field) {
    if (field.keepsZero()) {
      return null;
    }
    return switch (field.kind()) {
      case TEXT -> "";
      case NUMBER, DURATION -> 0L;
      case FLAG -> false;
      default -> null;
    };
  }

  private static @Nullable List<Object> list(Field field, List<Data> blocks) {
    List<Object> list = new ArrayList<>();
    blocks.forEach(block -> list.add(object(field.shape(), block)));
    return list.isEmpty() ? null : list;
  }

  private static void ports(Map<String, @Nullable Object> json, Field field, List<Data> ports) {
    json.put(
        field.jsonAlias(),
        list(field, ports.stream().filter(port -> port.number("static") > 0).toList()));
    json.put(
        field.json(),
        list(field, ports.stream().filter(port -> port.number("static") <= 0).toList()));
  }

  private static void identities(Map<String, @Nullable Object> json, Field field, List<Data> all) {
    boolean hasDefault =
        !all.isEmpty() && CredentialSchema.isDefaultIdentity(all.getFirst().text("name"));
    json.put(field.jsonAlias(), hasDefault ? object(field.shape(), all.getFirst()) : null);
    json.put(field.json(), list(field, all.subList(hasDefault ? 1 : 0, all.size())));
  }
}
