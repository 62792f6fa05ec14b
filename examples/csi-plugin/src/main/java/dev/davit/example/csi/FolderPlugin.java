package dev.davit.example.csi;

import dev.davit.csi.GetPluginCapabilitiesResponse;
import dev.davit.csi.GetPluginInfoResponse;
import dev.davit.csi.PluginCapability;
import dev.davit.csi.ProbeResponse;
import io.grpc.Server;
import io.grpc.ServerServiceDefinition;
import io.grpc.netty.NettyServerBuilder;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerDomainSocketChannel;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Files;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Serves CSI on a Unix socket. The README beside the sources lists its options. */
public final class FolderPlugin implements AutoCloseable {
  private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
  private final ExecutorService calls = Executors.newCachedThreadPool();
  private final Server server;

  public FolderPlugin(String... arguments) throws IOException {
    Options options = Options.parse(arguments);
    Folders folders = new Folders(options.root());
    Dispatcher dispatcher = new Dispatcher(options);
    Files.deleteIfExists(options.socket());
    NettyServerBuilder builder =
        NettyServerBuilder.forAddress(UnixDomainSocketAddress.of(options.socket()))
            .channelType(NioServerDomainSocketChannel.class)
            .withChildOption(ChannelOption.SO_KEEPALIVE, null)
            .executor(calls)
            .bossEventLoopGroup(loop)
            .workerEventLoopGroup(loop)
            .addService(identity(options, dispatcher.service("Identity")))
            .addService(new NodeService(options, folders).bind(dispatcher.service("Node")));
    if (options.hasController()) {
      builder.addService(
          new ControllerService(options, folders).bind(dispatcher.service("Controller")));
    }
    server = builder.build().start();
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    try (FolderPlugin plugin = new FolderPlugin(arguments)) {
      plugin.server.awaitTermination();
    } catch (IllegalArgumentException mistake) {
      System.err.println(mistake.getMessage());
      System.exit(2);
    }
  }

  private static ServerServiceDefinition identity(Options options, Dispatcher.Service service) {
    var abilities = GetPluginCapabilitiesResponse.newBuilder();
    if (options.hasController()) {
      abilities.addCapabilities(ability(PluginCapability.Service.Type.CONTROLLER_SERVICE));
    }
    if (!options.zone().isEmpty()) {
      abilities.addCapabilities(
          ability(PluginCapability.Service.Type.VOLUME_ACCESSIBILITY_CONSTRAINTS));
    }
    return service
        .answer(
            "GetPluginInfo",
            GetPluginInfoResponse.newBuilder()
                .setName("folders.example")
                .setVendorVersion("1")
                .build())
        .answer("GetPluginCapabilities", abilities.build())
        .answer("Probe", ProbeResponse.getDefaultInstance())
        .build();
  }

  private static PluginCapability ability(PluginCapability.Service.Type type) {
    return PluginCapability.newBuilder()
        .setService(PluginCapability.Service.newBuilder().setType(type))
        .build();
  }

  @Override
  public void close() {
    server.shutdownNow();
    loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).syncUninterruptibly();
    calls.shutdownNow();
    calls.close();
  }
}
