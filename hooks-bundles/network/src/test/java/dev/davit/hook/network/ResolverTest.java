package dev.davit.hook.network;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ResolverTest {
  private static final Resolver UPSTREAM = Resolver.parse("nameserver 192.0.2.1");

  @Test
  void aStubOnTheHostsLoopbackGivesWayToItsUpstream() {
    Resolver host = Resolver.parse("# note\r\nnameserver\t127.0.0.53 ; stub\n\nsearch a b\n");

    assertThat(host.seenFromOutside(UPSTREAM).text())
        .isEqualTo("nameserver 192.0.2.1\nsearch a b\n");
  }

  @Test
  void serversThatCanBeReachedStay() {
    Resolver host = Resolver.parse("nameserver ::1\nnameserver 192.0.2.9\noptions a\noptions b");

    assertThat(host.seenFromOutside(UPSTREAM).text())
        .isEqualTo("nameserver 192.0.2.9\noptions a b\n");
  }
}
