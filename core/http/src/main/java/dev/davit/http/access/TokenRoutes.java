package dev.davit.http.access;

import dev.davit.api.data.Data;
import dev.davit.api.data.Durations;
import dev.davit.api.http.ApiException;
import dev.davit.api.http.Reply;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.http.server.Identity;
import dev.davit.http.wire.Shape;
import dev.davit.store.AccessToken;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.eclipse.jetty.http.HttpStatus;

/** Makes, lists and revokes tokens, on Nomad's paths. */
public record TokenRoutes(Tokens tokens, boolean enabled) implements RouteProvider {
  private static final int LONGEST_NAME = 256;
  private static final Duration LONGEST_LIFE = Duration.ofDays(36_500);

  @Override
  public List<Route> routes() {
    String one = "/v1/acl/token/{id}";
    return List.of(
        Route.put(
            "/v1/acl/bootstrap",
            Role.PUBLIC,
            "Say where the first token is",
            ifEnabled(TokenRoutes::bootstrap)),
        Route.get(
            "/v1/acl/policies",
            Role.READ,
            "List the roles, as policies",
            ifEnabled(_ -> Reply.json(Grant.policies()))),
        Route.get(
            "/v1/acl/policy/{id}",
            Role.READ,
            "Show a role, as a policy",
            ifEnabled(call -> Reply.json(Grant.policy(call.path("id"))))),
        Route.put("/v1/acl/token", Role.ADMIN, "Create a token", ifEnabled(this::create)),
        Route.get("/v1/acl/tokens", Role.ADMIN, "List tokens", ifEnabled(this::list))
            .paged()
            .taking("prefix"),
        Route.get(
            "/v1/acl/token/self", Role.READ, "Show the caller's token", ifEnabled(this::self)),
        Route.get(one, Role.ADMIN, "Show a token", ifEnabled(call -> show(call.path("id")))),
        Route.delete(
            one,
            Role.ADMIN,
            "Revoke a token",
            ifEnabled(call -> Reply.empty().withIndex(tokens.revoke(call.path("id"))))));
  }

  private Route.Handler ifEnabled(Route.Handler handler) {
    return only(enabled, handler);
  }

  static Route.Handler only(boolean enabled, Route.Handler handler) {
    return call -> {
      if (!enabled) {
        throw ApiException.badRequest("ACL support disabled");
      }
      return handler.handle(call);
    };
  }

  private static Reply bootstrap(Request call) {
    return Reply.text(
            "ACL bootstrap already done: Davit does it at its first start, and keeps the token in"
                + " admin.token in its data folder")
        .withStatus(HttpStatus.BAD_REQUEST_400);
  }

  private Reply create(Request call) {
    // Go's clients send a creation time, of the year 1. With one region, every token is global.
    Data body =
        call.bodyWith(
            "Name",
            "Role",
            "Namespaces",
            "Type",
            "Policies",
            "ExpirationTTL",
            "CreateTime",
            "Global");
    String name = body.text("Name");
    if (name.length() > LONGEST_NAME) {
      throw ApiException.badRequest("a token's name has at most " + LONGEST_NAME + " characters");
    }
    Grant grant = Grant.read(call, body);
    Tokens.Issued issued = tokens.issue(name, grant.role(), grant.namespaces(), life(body));
    return Reply.json(json(issued.token()).and("SecretID", issued.secret()))
        .withIndex(issued.token().createIndex())
        .withHeader("Cache-Control", "no-store");
  }

  private static Optional<Duration> life(Data body) {
    String field = "ExpirationTTL";
    Optional<Duration> life =
        body.get(field) instanceof String text
            ? Durations.parse(text.isEmpty() ? "0s" : text)
            : Optional.of(body.duration(field));
    if (life.isEmpty() || life.get().isNegative() || life.get().compareTo(LONGEST_LIFE) > 0) {
      throw ApiException.badRequest("field \"" + field + "\" must be a duration such as 8h");
    }
    return life.filter(Duration::isPositive);
  }

  private Reply list(Request call) {
    State state = tokens.store().state();
    List<Stored<AccessToken>> found =
        state.all(Table.TOKENS).stream()
            .filter(token -> token.value().accessor().startsWith(call.text("prefix", "")))
            .sorted(Comparator.comparing(token -> token.value().accessor()))
            .toList();
    return Reply.json(
            call.page(found, token -> token.value().accessor()).stream().map(TokenRoutes::json))
        .withIndex(state.revision(Table.TOKENS));
  }

  private Reply self(Request call) {
    Identity caller = (Identity) call.caller();
    return caller.accessor().isEmpty()
        ? Reply.json(
            Grant.json(caller.role().name(), caller.namespaces())
                .and("AccessorID", "")
                .and("Name", caller.name()))
        : show(caller.accessor());
  }

  private Reply show(String accessor) {
    Stored<AccessToken> token = Tokens.find(tokens.store().state(), accessor);
    return Reply.json(json(token)).withIndex(token.modifyIndex());
  }

  static Shape json(Stored<AccessToken> stored) {
    AccessToken token = stored.value();
    return Grant.json(token.role(), token.namespaces())
        .and("AccessorID", token.accessor())
        .and("Name", token.name())
        .and("CreateTime", token.created())
        .and("ExpirationTime", token.expires())
        .and("CreateIndex", stored.createIndex())
        .and("ModifyIndex", stored.modifyIndex());
  }
}
