package dev.gatun.quic;

import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javax.net.ssl.X509TrustManager;

/**
 * Which server a client believes. There is no way to trust every server. It is immutable, so any
 * thread may use it.
 */
public final class Trust {
  private final Consumer<QuicSslContextBuilder> rule;

  private Trust(Consumer<QuicSslContextBuilder> rule) {
    this.rule = rule;
  }

  /** Trusts the one certificate that has this {@link Identity#pin}, whatever the server's name. */
  public static Trust pinned(String pin) {
    return byPin(requirePin(pin)::equalsIgnoreCase);
  }

  static String requirePin(String pin) {
    if (!pin.matches("[0-9a-fA-F]{64}")) {
      throw new IllegalArgumentException(
          "A pin is 64 hex digits, not \"" + pin + "\". Copy the one that the server shows.");
    }
    return pin;
  }

  static Trust shortPinned(String shortPin) {
    return byPin(pin -> Codes.shortPin(pin).equals(shortPin));
  }

  /** Only for a guest's relay, which is trusted with nothing. */
  static Trust anybody() {
    return byPin(_ -> true);
  }

  private static Trust byPin(Predicate<String> isRight) {
    return new Trust(
        tls -> tls.trustManager(new Pin(isRight)).endpointIdentificationAlgorithm(null));
  }

  /** Trusts a certificate for the server's name, signed by an authority that the JDK trusts. */
  public static Trust system() {
    return new Trust(tls -> tls.endpointIdentificationAlgorithm("HTTPS"));
  }

  /** Trusts a certificate for the server's name, signed by one of those in a PEM file. */
  public static Trust authority(Path certificates) {
    try (InputStream in = Files.newInputStream(certificates)) {
      X509Certificate[] trusted =
          CertificateFactory.getInstance("X.509")
              .generateCertificates(in)
              .toArray(X509Certificate[]::new);
      if (trusted.length == 0) {
        throw new CertificateException("it is empty");
      }
      return new Trust(tls -> tls.trustManager(trusted).endpointIdentificationAlgorithm("HTTPS"));
    } catch (IOException | CertificateException unreadable) {
      throw new IllegalArgumentException(
          "Cannot read certificates from " + certificates + ": " + unreadable + ".", unreadable);
    }
  }

  QuicSslContext clientContext() {
    QuicSslContextBuilder tls = QuicSslContextBuilder.forClient();
    rule.accept(tls);
    return tls.applicationProtocols(QuicSocket.PROTOCOL).build();
  }

  private record Pin(Predicate<String> isRight) implements X509TrustManager {
    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type)
        throws CertificateException {
      if (chain.length == 0 || !isRight.test(Identity.pinOf(chain[0]))) {
        throw new CertificateException("the server's certificate is not the pinned one");
      }
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type)
        throws CertificateException {
      throw new CertificateException("a pin is for servers");
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return new X509Certificate[0];
    }
  }
}
