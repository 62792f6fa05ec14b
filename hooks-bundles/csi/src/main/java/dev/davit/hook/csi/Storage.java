package dev.davit.hook.csi;

import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import java.io.IOException;

/** The parts of a started csi hook. */
final class Storage implements AutoCloseable {
  final PluginContext context;
  final Settings settings;
  final Catalog catalog;
  final Endpoints endpoints;
  final Attachments attachments;
  final Attacher attacher;
  final Releaser releaser;
  final Administration administration;
  final Controllers controllers;
  private final Janitor janitor;

  Storage(PluginContext context) throws IOException, PluginException {
    this.context = context;
    settings = Settings.of(context.settings());
    Folders folders = new Folders(context.stateDirectory());
    Workers workers = new Workers(context);
    catalog = new Catalog(context.records(), context.cluster());
    endpoints = new Endpoints(context, settings, folders, catalog, workers);
    controllers = new Controllers(context, catalog, endpoints);
    attachments = new Attachments(folders.attachments());
    Turns turns = new Turns();
    releaser =
        new Releaser(
            settings, folders, catalog, endpoints, controllers, attachments, workers, turns);
    attacher = new Attacher(folders, catalog, endpoints, controllers, attachments, releaser, turns);
    administration = new Administration(context, settings, catalog, controllers);
    janitor = new Janitor(context, settings, catalog, controllers, attachments, releaser, workers);
  }

  /** Starts the background work, once the node has recovered. */
  void begin() {
    releaser.resume();
    endpoints.watchAll(janitor::begin);
  }

  /** A request from the csi-plugin hook, or from another node. */
  Data answer(Data request) throws IOException, InterruptedException, PluginException {
    return switch (request.text("request")) {
      case Controllers.CALL -> controllers.answer(request);
      case PluginTasks.ADD -> endpoints.add(request.block("endpoint"));
      case PluginTasks.PROBE -> endpoints.probe(request.text("key"));
      case PluginTasks.REMOVE -> {
        endpoints.remove(request.text("key"));
        yield Data.EMPTY;
      }
      default -> throw PluginException.fatal("csi knows no request " + request.text("request"));
    };
  }

  @Override
  public void close() {
    endpoints.close();
  }
}
