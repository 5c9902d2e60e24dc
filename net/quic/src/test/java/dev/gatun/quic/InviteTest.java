package dev.gatun.quic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.match.CloseCode;
import dev.gatun.match.MatchSettings;
import dev.gatun.match.Mode;
import dev.gatun.match.Session;
import dev.gatun.match.SessionBuilder;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.ImpairedTransport;
import dev.gatun.rollback.App;
import dev.gatun.rollback.CorrectingServer;
import dev.gatun.rollback.PredictingClient;
import dev.gatun.rollback.Transport;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class InviteTest {
  private static final String PIN = "00112233445566778899aabbccddeeff".repeat(2);

  @Test
  void anInviteIsOneShortWordAsDocumented() {
    // The pin's first half, 0x00112233445566778899aabbccddeeff, in base 36.
    String word = "0054v5h7phl5wc4e458l6ckxr.sesame.0123456789ab@[2001:db8::1]:7460/3";
    assertThat(new Invite("2001:db8::1", 7460, 3, PIN, "sesame", "0123456789ab")).hasToString(word);
    assertThat(Invite.parse(" games.example:7460\n"))
        .isEqualTo(new Invite("games.example", 7460, 0, "", "", ""));
    try (QuicServer server = QuicServer.listen(Rig.IDENTITY, 0)) {
      assertThat(server.invite().toString()).matches("[0-9a-z]{25}\\.[0-9a-z]{12}@127.0.0.1:\\d+");
    }
  }

  @Test
  void anyInviteSurvivesBeingWrittenAndRead() {
    SplittableRandom random = new SplittableRandom(1);
    String letters = "aZ09.@%+*-_/: 'é€";
    for (int i = 0; i < 2000; i++) {
      StringBuilder token = new StringBuilder();
      random
          .ints(random.nextInt(6), 0, letters.length())
          .forEach(n -> token.append(letters.charAt(n)));
      Invite invite =
          new Invite(
              List.of("::1", "10.0.0.1", "a-b.example", "fe80::1%eth0").get(random.nextInt(4)),
              random.nextInt(1, 65_536),
              random.nextInt(3) * 32_767,
              random.nextBoolean() ? PIN : "",
              token.toString(),
              random.nextBoolean() ? Codes.random() : "");
      assertThat(Invite.parse(invite.toString())).isEqualTo(invite);
      assertThat(invite.toString()).matches("[^-@][\\w.%+@:/\\[\\]-]*");
    }
  }

  @Test
  void aDamagedInviteIsRefusedWithoutRepeatingItsSecret() {
    String whole = new Invite("10.0.0.1", 7460, 0, PIN, "sesame", "").toString();
    for (String damaged :
        List.of("", whole.substring(1), whole.replace(":7460", ""), whole.replace("@", "%@"))) {
      assertThatThrownBy(() -> Invite.parse(damaged))
          .hasMessageContaining("Copy the whole word")
          .hasMessageNotContaining("sesame");
    }
    assertThatThrownBy(() -> Invite.parse("a:70000")).hasMessageContaining("1 to 65535");
    assertThatThrownBy(() -> Invite.parse("a:1/70000")).hasMessageContaining("0 to 65535");
  }

  /** Returns why the guest was refused, or null once it is a member. */
  private static @Nullable CloseCode join(
      SessionBuilder hosting, Transport server, Supplier<Transport> client) {
    MatchSettings settings = MatchSettings.of(NatPeer.GAME.name(), Mode.ROLLBACK, 2);
    try (Session host = hosting.host(server, System::nanoTime, settings);
        Session guest = Session.builder(NatPeer.GAME).join(client.get(), System::nanoTime)) {
      while (guest.state() == Session.State.CONNECTING) {
        host.poll();
        guest.poll();
        Rig.pause();
      }
      return guest.closeCode().orElse(null);
    }
  }

  private static Transport withNoToken(QuicServer server) {
    return QuicClient.to(server.address(), Trust.pinned(Rig.IDENTITY.pin()));
  }

  @Test
  void theSmallServerTakesOnlyAClientWithItsToken() {
    QuicServer port = QuicServer.listen(Rig.IDENTITY, 0);
    try (var server = new CorrectingServer(App.builder(NatPeer.GAME).build(), port, 0);
        var stranger =
            new PredictingClient(App.builder(NatPeer.GAME).build(), withNoToken(port), 0)) {
      assertThatThrownBy(() -> runTo(5, server, stranger)).hasMessageContaining("Dial its invite");
      assertThat(server.tick()).isZero();
      try (var friend =
          new PredictingClient(App.builder(NatPeer.GAME).build(), Rig.dial(port), 0)) {
        runTo(5, server, friend);
      }
    }
  }

  private static void runTo(long tick, CorrectingServer server, PredictingClient client) {
    for (int turns = 0; client.confirmedTick() < tick; turns++) {
      assertThat(turns).as("turns waited").isLessThan(30_000);
      server.step();
      client.step();
      Rig.pause();
    }
  }

  @Test
  void aServerDemandsItsInvitesTokenUnlessItsAuthorOpensIt() {
    SessionBuilder plain = Session.builder(NatPeer.GAME);
    QuicServer usual = QuicServer.listen(Rig.IDENTITY, 0);
    assertThat(join(plain, usual, () -> Rig.dial(usual))).isNull();
    assertThatThrownBy(usual::withoutToken).hasMessageContaining("before you host");

    QuicServer guarded = QuicServer.listen(Rig.IDENTITY, 0);
    Transport wrapped = new ImpairedTransport(guarded, Conditions.PERFECT, 1, System::nanoTime);
    assertThat(join(plain, wrapped, () -> withNoToken(guarded))).isEqualTo(CloseCode.WRONG_TOKEN);
    assertThat(guarded.invite().token()).isNotEqualTo(usual.invite().token());

    QuicServer open = QuicServer.listen(Rig.IDENTITY, 0).withoutToken();
    assertThat(join(plain, open, () -> withNoToken(open))).isNull();

    QuicServer chosen = QuicServer.listen(Rig.IDENTITY, 0);
    assertThat(join(plain.token("sesame"), chosen, () -> Rig.dial(chosen))).isNull();
    assertThat(chosen.invite().token()).isEqualTo("sesame");

    QuicServer hasty = QuicServer.listen(Rig.IDENTITY, 0);
    Invite early = hasty.invite();
    assertThatThrownBy(() -> join(plain.token("sesame"), hasty, () -> QuicClient.to(early)))
        .hasMessageContaining("after you host");
  }

  @Test
  void aWrapperThatKeepsTheTokenFromItsSessionDoesNotOpenTheServer() {
    QuicServer server = QuicServer.listen(Rig.IDENTITY, 0);
    InvocationHandler passesOnAllButTheToken =
        (_, method, arguments) -> {
          try {
            return method.isDefault() ? arguments[0] : method.invoke(server, arguments);
          } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
          }
        };
    Transport wrapper =
        (Transport)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Transport.class},
                passesOnAllButTheToken);
    assertThatThrownBy(
            () -> join(Session.builder(NatPeer.GAME), wrapper, () -> withNoToken(server)))
        .hasMessageContaining("pass settleToken on");
  }
}
