package dev.davit.example.csi;

import com.google.protobuf.MessageLite;
import com.google.protobuf.Parser;
import dev.davit.csi.Empty;
import dev.davit.csi.Methods;
import io.grpc.Context;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.ServerCalls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Runs each call, one at a time for a volume, with the fault that is switched on for it. */
final class Dispatcher {
  private final Options options;
  private final Set<String> busyVolumes = ConcurrentHashMap.newKeySet();

  interface Handler<Q> {
    MessageLite handle(Q request) throws IOException, InterruptedException;
  }

  Dispatcher(Options options) {
    this.options = options;
  }

  Service service(String name) {
    return new Service("csi.v1." + name);
  }

  /** Collects the methods of one service. */
  final class Service {
    private final String name;
    private final ServerServiceDefinition.Builder methods;

    private Service(String name) {
      this.name = name;
      this.methods = ServerServiceDefinition.builder(name);
    }

    Service answer(String method, MessageLite always) {
      return on(method, Empty.parser(), _ -> "", _ -> always);
    }

    <Q> Service on(
        String method, Parser<Q> parser, Function<Q, String> volume, Handler<Q> handler) {
      methods.addMethod(
          Methods.unary(name + "/" + method),
          ServerCalls.asyncUnaryCall(
              (bytes, reply) -> {
                try {
                  Q request = parser.parseFrom(bytes);
                  reply.onNext(run(method, volume.apply(request), request, handler).toByteArray());
                  reply.onCompleted();
                } catch (StatusRuntimeException refusal) {
                  reply.onError(refusal);
                } catch (IOException | InterruptedException failure) {
                  reply.onError(Status.INTERNAL.withDescription(failure.toString()).asException());
                }
              }));
      return this;
    }

    ServerServiceDefinition build() {
      return methods.build();
    }
  }

  private <Q> MessageLite run(String method, String volume, Q request, Handler<Q> handler)
      throws IOException, InterruptedException {
    if (!volume.isEmpty() && !busyVolumes.add(volume)) {
      throw Status.ABORTED.withDescription("another call is under way").asRuntimeException();
    }
    try {
      if (Context.current().isCancelled()) { // Its caller's next may have overtaken it.
        throw Status.CANCELLED.asRuntimeException();
      }
      String fault = faultOf(method);
      while (fault.equals("hang")) {
        Thread.sleep(20);
        fault = faultOf(method);
      }
      if (!fault.isEmpty() && !fault.startsWith("after ")) {
        throw failure(fault);
      }
      MessageLite response = handler.handle(request);
      if (!volume.isEmpty()) {
        String line = options.node() + " " + method + " " + volume + "\n";
        Files.writeString(
            options.root().resolve("calls"),
            line,
            StandardOpenOption.CREATE,
            StandardOpenOption.APPEND);
      }
      if (!fault.isEmpty()) {
        throw failure(fault.substring("after ".length()));
      }
      return response;
    } finally {
      busyVolumes.remove(volume);
    }
  }

  private String faultOf(String method) throws IOException {
    try {
      return Files.readString(options.root().resolve("faults").resolve(method)).strip();
    } catch (NoSuchFileException _) {
      return "";
    }
  }

  private static StatusRuntimeException failure(String fault) {
    String[] words = fault.split(" ", 2);
    return Status.Code.valueOf(words[0])
        .toStatus()
        .withDescription(words.length > 1 ? words[1] : "a fault is switched on")
        .asRuntimeException();
  }
}
