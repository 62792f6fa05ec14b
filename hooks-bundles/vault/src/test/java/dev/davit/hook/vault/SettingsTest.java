package dev.davit.hook.vault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  @ParameterizedTest
  @CsvSource({
    "address, '', there is no default",
    "address, vault:8200, an http or https URL",
    "address, https://me:hush@vault, no user",
    "name, second, one Vault",
    "cert_file, /nowhere/a.pem, go together",
    "ca_file, /nowhere/a.pem, ca_file cannot be read",
    "check_interval, soon, check_interval must be a duration",
    "check_interval, 0s, at least 100ms",
    "task_token_ttl, -1h, at least 2s",
  })
  void wrongOnesAreRefused(String key, String value, String message) {
    assertThatThrownBy(() -> Configured.with("https://vault", Map.of(key, value)))
        .isInstanceOf(PluginException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("hush");
  }

  @Test
  void aCheckOfSubmittersThatWouldNotBeMadeIsRefused() {
    assertThatThrownBy(
            () ->
                Configured.with(
                    "https://vault", Map.of("token", "t", "allow_unauthenticated", false)))
        .hasMessageContaining("allowed_policies");
  }

  @Test
  void theEnvironmentGivesATokenButNoAddress() throws Exception {
    Map<String, String> environment =
        Map.of("VAULT_TOKEN", "outer\n", "VAULT_ADDR", "http://vault");

    assertThat(Settings.read(Data.EMPTY, environment).ownAccess().token()).isEqualTo("outer");
    assertThat(Settings.read(Data.EMPTY.with("token", "own"), environment).ownAccess().token())
        .isEqualTo("own");
    assertThat(Settings.read(Data.EMPTY, environment).address()).isEmpty();
  }
}
