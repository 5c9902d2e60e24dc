package dev.gatun.host.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.match.Member;
import dev.gatun.match.SessionEvent;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SilenceFilterTest {
  @Test
  void anothersSilencesAreToldInPairsTwiceAMinuteAndOnesOwnNever() {
    Member self = new Member(1, "self", List.of(0));
    Member other = new Member(2, "other", List.of(1));
    SilenceFilter hiccups = new SilenceFilter();
    List<String> told = new ArrayList<>();
    for (long second = 0; second < 60; second++) {
      for (Member member : List.of(self, other)) {
        if (hiccups.isNews(new SessionEvent.Interrupted(member), self, second)) {
          told.add(second + " " + member.name() + " silent");
        }
        if (hiccups.isNews(new SessionEvent.Recovered(member), self, second)) {
          told.add(second + " " + member.name() + " heard");
        }
      }
    }
    assertThat(told)
        .containsExactly("0 other silent", "0 other heard", "30 other silent", "30 other heard");
    assertThat(hiccups.isNews(new SessionEvent.Dropped(other, "left"), self, 59)).isTrue();
    assertThat(hiccups.isNews(new SessionEvent.Interrupted(other), self, 59)).isTrue();
  }
}
