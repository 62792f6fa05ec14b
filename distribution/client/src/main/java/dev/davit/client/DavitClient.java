package dev.davit.client;

import dev.davit.tls.ClientTls;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * A client of one agent. It is immutable, may be shared among threads, and needs no closing. Calls
 * block, and throw {@link DavitException} when they fail. A write is never repeated.
 */
public final class DavitClient {
  private final Transport transport;
  private final String namespace;
  private final String region;
  private final Duration timeout;

  private DavitClient(Transport transport, String namespace, String region, Duration timeout) {
    this.transport = transport;
    this.namespace = namespace;
    this.region = region;
    this.timeout = timeout;
  }

  /** Starts from {@code http://127.0.0.1:4646}, with no token. */
  public static Builder builder() {
    return new Builder();
  }

  /** A client set up by {@link Builder#environment this process's environment}. */
  public static DavitClient fromEnvironment() {
    return builder().environment(System.getenv()).build();
  }

  /** The agent's address. */
  public URI address() {
    return transport.address;
  }

  /** The namespace of the calls. If it is empty, the agent takes {@code default}. */
  public String namespace() {
    return namespace;
  }

  /** A client for another namespace. For lists, {@code *} means all of them. */
  public DavitClient inNamespace(String namespace) {
    return new DavitClient(transport, namespace, region, timeout);
  }

  /** The calls about jobs. */
  public Jobs jobs() {
    return new Jobs(this);
  }

  /** The calls about allocations: their state, logs and files, and commands in them. */
  public Allocations allocations() {
    return new Allocations(this);
  }

  /** The calls about deployments. */
  public Deployments deployments() {
    return new Deployments(this);
  }

  /** The calls about evaluations. */
  public Evaluations evaluations() {
    return new Evaluations(this);
  }

  /** The calls about nodes. */
  public Nodes nodes() {
    return new Nodes(this);
  }

  /** The calls about node pools. */
  public NodePools nodePools() {
    return new NodePools(this);
  }

  /** The calls about namespaces. */
  public Namespaces namespaces() {
    return new Namespaces(this);
  }

  /** The calls about the built-in service registry. */
  public Services services() {
    return new Services(this);
  }

  /** The calls about variables. */
  public Variables variables() {
    return new Variables(this);
  }

  /** The calls about CSI volumes. */
  public Volumes volumes() {
    return new Volumes(this);
  }

  /** The calls about tokens. */
  public Tokens tokens() {
    return new Tokens(this);
  }

  /**
   * Opens the stream of changes. The caller closes it.
   *
   * @param index where to start, as far as the agent remembers; see {@link Event#index}
   * @param topics such as {@code Allocation} or {@code Job:web}; none means all
   */
  public EventStream events(long index, String... topics) {
    return new EventStream(
        get("event", "stream")
            .query("index", index)
            .query("topic", List.of(topics))
            .timeout(Frames.SILENCE)
            .stream());
  }

  /** Removes now the ended jobs, allocations and other records that would be removed with age. */
  public void collectGarbage() {
    put("system", "gc").send();
  }

  /** A read of the path under {@code /v1} that has these segments. Each is escaped. */
  public Request get(String... segments) {
    return request("GET", segments);
  }

  /** A write, with a path as for {@link #get}. */
  public Request put(String... segments) {
    return request("PUT", segments);
  }

  /** A write, with a path as for {@link #get}. */
  public Request post(String... segments) {
    return request("POST", segments);
  }

  /** A removal, with a path as for {@link #get}. */
  public Request delete(String... segments) {
    return request("DELETE", segments);
  }

  private Request request(String method, String... segments) {
    return new Request(transport, timeout, method, segments)
        .query("namespace", namespace)
        .query("region", region);
  }

  /** The settings of a client. A later call overrides an earlier one. */
  public static final class Builder {
    private String address = "http://127.0.0.1:4646";
    private String token = "";
    private String namespace = "";
    private String region = "";
    private Duration timeout = Duration.ofMinutes(1);
    private @Nullable Path caCertificate;
    private @Nullable Path clientCertificate;
    private @Nullable Path clientKey;
    private String tlsServerName = "";
    private boolean tlsSkipVerify;
    private @Nullable SSLContext sslContext;

    private Builder() {}

    /**
     * Takes each of {@code ADDR}, {@code TOKEN}, {@code NAMESPACE}, {@code REGION}, {@code CACERT},
     * {@code CLIENT_CERT}, {@code CLIENT_KEY}, {@code TLS_SERVER_NAME} and {@code SKIP_VERIFY} that
     * is set, with the prefix {@code DAVIT_} or else {@code NOMAD_}.
     */
    public Builder environment(Map<String, String> variables) {
      for (String prefix : List.of("NOMAD_", "DAVIT_")) {
        for (Map.Entry<String, String> variable : variables.entrySet()) {
          if (variable.getKey().startsWith(prefix) && !variable.getValue().isEmpty()) {
            set(variable.getKey().substring(prefix.length()), variable.getValue());
          }
        }
      }
      return this;
    }

    private void set(String variable, String value) {
      switch (variable) {
        case "ADDR" -> address = value;
        case "TOKEN" -> token = value;
        case "NAMESPACE" -> namespace = value;
        case "REGION" -> region = value;
        case "CACERT" -> caCertificate = Path.of(value);
        case "CLIENT_CERT" -> clientCertificate = Path.of(value);
        case "CLIENT_KEY" -> clientKey = Path.of(value);
        case "TLS_SERVER_NAME" -> tlsServerName = value;
        case "SKIP_VERIFY" -> tlsSkipVerify = value.equals("1") || value.equalsIgnoreCase("true");
        default -> {}
      }
    }

    /** The agent's URL, such as {@code https://davit.example.com:4646}. */
    public Builder address(String address) {
      this.address = address;
      return this;
    }

    /** The secret of a token. */
    public Builder token(String token) {
      this.token = token;
      return this;
    }

    /** The namespace of the calls. */
    public Builder namespace(String namespace) {
      this.namespace = namespace;
      return this;
    }

    /** The region that the agent must be in. */
    public Builder region(String region) {
      this.region = region;
      return this;
    }

    /** How long the agent may be silent, unless a call is meant to wait. A minute by default. */
    public Builder timeout(Duration timeout) {
      this.timeout = timeout;
      return this;
    }

    /** Trusts the authorities in this PEM file, and not the system's. */
    public Builder caCertificate(Path file) {
      this.caCertificate = file;
      return this;
    }

    /** Shows the agent the certificate in this PEM file. It needs {@link #clientKey}. */
    public Builder clientCertificate(Path file) {
      this.clientCertificate = file;
      return this;
    }

    /** The PEM file with the client certificate's key, unencrypted. */
    public Builder clientKey(Path file) {
      this.clientKey = file;
      return this;
    }

    /** Expects this DNS name in the agent's certificate, in place of the address's host. */
    public Builder tlsServerName(String name) {
      this.tlsServerName = name;
      return this;
    }

    /** Accepts any certificate, and so lets whoever is on the way take the token. */
    public Builder tlsSkipVerify(boolean skip) {
      this.tlsSkipVerify = skip;
      return this;
    }

    /** Uses this context in place of all the other TLS settings. */
    public Builder sslContext(SSLContext context) {
      this.sslContext = context;
      return this;
    }

    /**
     * Makes the client, without contacting the agent.
     *
     * @throws DavitException if a setting is malformed or a TLS file cannot be used
     */
    public DavitClient build() {
      URI uri = parseAddress();
      String secret = token.strip();
      for (int i = 0; i < secret.length(); i++) {
        if (secret.charAt(i) < ' ' || secret.charAt(i) > '~') {
          throw new DavitException("the token has a character that no token has", null);
        }
      }
      SSLContext tls = uri.getScheme().equals("https") ? tls() : null;
      return new DavitClient(new Transport(uri, secret, tls), namespace, region, timeout);
    }

    private SSLContext tls() {
      if (sslContext != null) {
        return sslContext;
      }
      if ((clientCertificate == null) != (clientKey == null)) {
        throw new DavitException("a client certificate and its key go together", null);
      }
      List<Path> authorities = caCertificate == null ? List.of() : List.of(caCertificate);
      try {
        return new ClientTls(
                authorities, clientCertificate, clientKey, tlsServerName, tlsSkipVerify)
            .context();
      } catch (IOException e) {
        throw new DavitException("cannot set up TLS: " + e.getMessage(), e);
      }
    }

    private URI parseAddress() {
      String text = address.strip();
      while (text.endsWith("/")) {
        text = text.substring(0, text.length() - 1);
      }
      String mistake = "the address \"" + address + "\" is not like http://HOST:PORT";
      try {
        URI uri = new URI(text);
        if (uri.getRawUserInfo() != null) {
          throw new DavitException("the address may not hold a user or password", null);
        }
        if (!("http".equals(uri.getScheme()) || "https".equals(uri.getScheme()))
            || uri.getHost() == null
            || uri.getPort() > 0xffff
            || uri.getRawQuery() != null
            || uri.getRawFragment() != null) {
          throw new DavitException(mistake, null);
        }
        return uri;
      } catch (URISyntaxException e) {
        throw new DavitException(mistake, e);
      }
    }
  }
}
