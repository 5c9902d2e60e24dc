package dev.gatun.quic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class PastedInviteTest {
  private static final String PIN = "0054v5h7phl5wc4e458l6ckxr";
  private static final String TOKEN = "f81ks0d7pq2m";
  private static final List<Invite> INVITES =
      List.of(
          new Invite("10.0.0.1", 7460, 0, PIN, TOKEN, ""),
          new Invite("games.example", 7460, 3, PIN, TOKEN, "0123456789ab"),
          new Invite("10.0.0.1", 7460, 0, PIN, "sesame", ""),
          new Invite("::1", 7460, 0, PIN, TOKEN, ""));

  @Test
  void whatAChatOrAShellLeavesAroundAnInviteIsIgnored() {
    for (String form :
        List.of(
            "%s\r\n",
            "\"%s\"",
            " '%s' ",
            "“%s”.",
            "```\n%s\n```",
            "<%s>",
            "\ufeff%s\u00a0",
            "%s.",
            "./gatun join %s",
            "Join with: ./gatun join '%s' --class-path classes\n")) {
      for (Invite invite : INVITES) {
        assertThat(Invite.parse(form.formatted(invite))).as(form).isEqualTo(invite);
      }
    }
  }

  @Test
  void anInviteThatIsBrokenAcrossLinesIsRefused() {
    for (Invite invite : INVITES) {
      for (int at = 1; at < invite.toString().length(); at++) {
        String broken = new StringBuilder(invite.toString()).insert(at, '\n').toString();
        assertThatThrownBy(() -> Invite.parse(broken)).hasMessageContaining("Copy the whole word");
      }
    }
  }

  @Test
  void anInviteWithoutItsAtSignIsNotTakenForAHostName() {
    for (Invite invite : INVITES) {
      assertThatThrownBy(() -> Invite.parse(invite.toString().replace("@", "")))
          .hasMessageContaining("Copy the whole word");
    }
    Invite lookalike = new Invite(PIN + "." + TOKEN + ".example", 7460, 0, "", "", "");
    assertThat(Invite.parse(lookalike.toString())).isEqualTo(lookalike);
  }

  @Test
  void aGuestsInviteOpensNoRoom() {
    Invite guests = new Invite("127.0.0.1", 7460, 0, PIN, TOKEN, "0123456789ab");
    assertThatThrownBy(() -> QuicServer.via(Rig.IDENTITY, guests))
        .hasMessageContaining("the relay itself prints");
  }
}
