package dev.davit.http;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DisabledExecTest extends ServedApi {
  @Override
  boolean allowsExec() {
    return false;
  }

  @Test
  void refusesEvenAnAdmin() {
    submit("j");

    client
        .get("/v1/client/allocation/" + firstAllocation() + "/exec?command=%5B%22cat%22%5D")
        .isRefused(403, "disable_remote_exec");

    assertThat(node.requests).isEmpty();
  }
}
