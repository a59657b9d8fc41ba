package dev.inquest.symbols.store;

import dev.inquest.platform.UserError;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** The proxy that the usual variables name, as curl reads them, or else the system's. */
final class Proxies extends ProxySelector {
  private final Map<String, String> environment;

  Proxies(Map<String, String> environment) {
    this.environment = environment;
  }

  @Override
  public List<Proxy> select(URI uri) {
    String host = String.valueOf(uri.getHost()).toLowerCase(Locale.ROOT);
    if (host.matches("localhost|127(?:\\.\\d+){3}|\\[::1]") || isExempt(host)) {
      return List.of(Proxy.NO_PROXY);
    }
    String named =
        StringUtils.firstNonBlank(
            variable(uri.getScheme().toLowerCase(Locale.ROOT) + "_proxy"), variable("all_proxy"));
    if (named == null) {
      return ProxySelector.getDefault().select(uri);
    }
    URI proxy = address(named.strip());
    return List.of(
        new Proxy(
            Proxy.Type.HTTP,
            InetSocketAddress.createUnresolved(
                proxy.getHost(), proxy.getPort() < 0 ? 80 : proxy.getPort())));
  }

  /** The error does not quote the value, as it may hold a password. */
  private static URI address(String named) {
    try {
      var uri = new URI(named.contains("://") ? named : "http://" + named);
      if (uri.getHost() != null && uri.getScheme().equalsIgnoreCase("http")) {
        return uri;
      }
    } catch (URISyntaxException _) {
      // Refused below.
    }
    throw new UserError("the proxy in the environment is not of the form http://host:port");
  }

  private boolean isExempt(String host) {
    return Arrays.stream(variable("no_proxy").toLowerCase(Locale.ROOT).split("[,\\s]+"))
        .map(entry -> entry.replaceFirst("^\\*?\\.", ""))
        .anyMatch(
            entry ->
                !entry.isEmpty()
                    && (entry.equals("*") || host.equals(entry) || host.endsWith("." + entry)));
  }

  private String variable(String name) {
    return environment.getOrDefault(
        name, environment.getOrDefault(name.toUpperCase(Locale.ROOT), ""));
  }

  @Override
  public void connectFailed(URI uri, SocketAddress proxy, IOException error) {}
}
