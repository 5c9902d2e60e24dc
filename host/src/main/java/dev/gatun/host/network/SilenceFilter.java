package dev.gatun.host.network;

import dev.gatun.match.Member;
import dev.gatun.match.SessionEvent;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Thins out the news of members who keep falling silent, as a slow window does on every frame. */
final class SilenceFilter {
  private static final int QUIET_SECONDS = 30;

  /** For each peer, the match's second in which its silence was last told. */
  private final Map<Integer, Long> toldAt = new HashMap<>();

  private final Set<Integer> toldSilent = new HashSet<>();

  /** Whether an event is worth telling {@code self}, in this second of the match. */
  boolean isNews(SessionEvent event, @Nullable Member self, long second) {
    return switch (event) {
      case SessionEvent.Interrupted(Member member) -> !member.equals(self) && isDue(member, second);
      case SessionEvent.Recovered(Member member) -> toldSilent.remove(member.peer());
      case SessionEvent.Dropped(Member member, _) -> {
        toldAt.remove(member.peer());
        toldSilent.remove(member.peer());
        yield true;
      }
      default -> true;
    };
  }

  private boolean isDue(Member member, long second) {
    Long last = toldAt.get(member.peer());
    if (last != null && Math.abs(second - last) < QUIET_SECONDS) {
      return false;
    }
    toldAt.put(member.peer(), second);
    toldSilent.add(member.peer());
    return true;
  }
}
