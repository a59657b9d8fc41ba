package dev.inquest.symbols.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nothing is contacted here. */
class ProxiesTest {
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          https://symbols.example/a,       secure.example:3128
          http://symbols.example/a,        plain.example:80
          https://in.corp.example/a,       direct
          https://corp.example/a,          direct
          https://notcorp.example/a,       secure.example:3128
          http://127.0.0.1:8002/a,         direct
          """)
  void followsTheEnvironment(URI server, String expected) {
    var proxies =
        new Proxies(
            Map.of(
                "HTTPS_PROXY",
                "http://user:pw@secure.example:3128/",
                "all_proxy",
                "plain.example",
                "no_proxy",
                "a.example, .corp.example"));
    Proxy proxy = proxies.select(server).getFirst();
    assertThat(
            proxy.address() instanceof InetSocketAddress at
                ? at.getHostString() + ":" + at.getPort()
                : "direct")
        .isEqualTo(expected);
  }

  @Test
  void aProxyThatCannotBeUsedIsNotPassedOver() {
    assertThatThrownBy(
            () ->
                new Proxies(Map.of("https_proxy", "socks5://secret@a.example"))
                    .select(URI.create("https://b.example")))
        .hasMessageContaining("proxy")
        .hasMessageNotContaining("secret");
  }
}
