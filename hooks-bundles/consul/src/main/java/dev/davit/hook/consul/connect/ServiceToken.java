package dev.davit.hook.consul.connect;

import dev.davit.api.data.Data;
import dev.davit.api.data.SharedKey;
import dev.davit.api.data.View;
import dev.davit.hook.consul.client.Scope;
import java.util.UUID;

/** A Consul token that acts as one service. It is a secret. */
final class ServiceToken extends View {
  static final SharedKey<ServiceToken> KEY = SharedKey.of("service-identity", ServiceToken::new);

  ServiceToken(Data data) {
    super(data);
  }

  /** Consul takes the ids from its caller, so they can be saved before the token exists. */
  static ServiceToken planned(Scope scope) {
    return new ServiceToken(
        scope
            .data()
            .with("accessor", UUID.randomUUID().toString())
            .with("secret", UUID.randomUUID().toString()));
  }

  String accessor() {
    return data().text("accessor");
  }

  String secret() {
    return data().text("secret");
  }

  Scope scope() {
    return Scope.read(data());
  }
}
