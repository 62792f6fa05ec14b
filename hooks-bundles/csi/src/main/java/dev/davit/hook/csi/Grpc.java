package dev.davit.hook.csi;

import dev.davit.api.files.Directory;
import dev.davit.api.files.PinnedFolder;
import dev.davit.csi.Methods;
import io.grpc.CallOptions;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.stub.ClientCalls;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDomainSocketChannel;
import io.netty.util.internal.logging.InternalLoggerFactory;
import io.netty.util.internal.logging.JdkLoggerFactory;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** Calls plugins' Unix sockets. Each call connects anew, so a plugin's restart leaves no state. */
final class Grpc implements AutoCloseable {
  /** An error's text travels there, and may hold all that a mount program has printed. */
  private static final int LONGEST_TRAILERS = 1 << 20;

  static {
    // At the agent's finer levels, Netty would log every message, with its secrets.
    InternalLoggerFactory.setDefaultFactory(JdkLoggerFactory.INSTANCE);
  }

  private final EventLoopGroup loop =
      new MultiThreadIoEventLoopGroup(
          1, Thread.ofPlatform().name("csi-grpc").daemon().factory(), NioIoHandler.newFactory());

  byte[] call(Path socket, String method, byte[] request, Duration timeout)
      throws CallFailure, InterruptedException {
    // A socket's address holds about a hundred bytes, and a pinned folder has a short path.
    try (PinnedFolder folder = Directory.of(Objects.requireNonNull(socket.getParent())).pin("")) {
      ManagedChannel channel = connect(folder.path().resolve(socket.getFileName()));
      try {
        return ClientCalls.blockingUnaryCall(
            channel,
            Methods.unary("csi.v1." + method),
            CallOptions.DEFAULT.withDeadlineAfter(timeout),
            request);
      } finally {
        channel.shutdownNow();
      }
    } catch (IOException e) {
      throw unreachable(socket);
    } catch (StatusRuntimeException failure) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      throw explain(failure.getStatus(), socket);
    }
  }

  private ManagedChannel connect(Path socket) {
    return NettyChannelBuilder.forAddress(UnixDomainSocketAddress.of(socket))
        .channelType(NioDomainSocketChannel.class, UnixDomainSocketAddress.class)
        .eventLoopGroup(loop)
        .withOption(ChannelOption.SO_KEEPALIVE, null)
        .withOption(ChannelOption.ALLOCATOR, new UnpooledByteBufAllocator(false))
        .overrideAuthority("localhost")
        .maxInboundMetadataSize(LONGEST_TRAILERS)
        .usePlaintext()
        .disableRetry()
        .directExecutor()
        .offloadExecutor(Runnable::run)
        .build();
  }

  /** In words that stay the same from call to call, since a change becomes an event. */
  private static CallFailure explain(Status status, Path socket) {
    if (status.getCause() != null) {
      return unreachable(socket); // A plugin's own answer never has a cause.
    }
    return new CallFailure(
        status.getCode().name(),
        status.getCode() == Status.Code.DEADLINE_EXCEEDED
            ? "no answer in time"
            : Objects.requireNonNullElse(status.getDescription(), "no reason given"));
  }

  private static CallFailure unreachable(Path socket) {
    return new CallFailure(CallFailure.UNAVAILABLE, "nothing answers at " + socket);
  }

  @Override
  public void close() {
    loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly(2, TimeUnit.SECONDS);
  }
}
