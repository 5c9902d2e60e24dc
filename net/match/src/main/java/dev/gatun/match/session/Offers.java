package dev.gatun.match.session;

import dev.gatun.ecs.math.Numbers;
import dev.gatun.match.MatchSettings;
import dev.gatun.match.Mode;
import dev.gatun.match.connection.PeerText;
import dev.gatun.rollback.engine.MatchOptions;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import java.util.Map;
import java.util.TreeMap;

/** Match settings as an OFFER carries them. */
public final class Offers {
  public static final int MAX_TEXT_BYTES = 256;

  private Offers() {}

  public static Packet write(Packet packet, MatchSettings settings) {
    packet.put(settings.game()).put(settings.mode()).put(settings.players());
    packet.putLong(settings.seed()).put(settings.entities() + 1L);
    packet.put(settings.numbers()).put(settings.options().size());
    settings.options().forEach((name, value) -> packet.put(name).put(value));
    return packet;
  }

  public static MatchSettings read(Packet packet) {
    String game = PeerText.printable(packet.text(MAX_TEXT_BYTES));
    Mode mode = packet.oneOf(Mode.values());
    int players = packet.upTo(Integer.MAX_VALUE);
    long seed = packet.getLong();
    int entities = packet.upTo(Integer.MAX_VALUE) - 1;
    Numbers.Mode numbers = packet.oneOf(Numbers.Mode.values());
    Map<String, String> options = new TreeMap<>();
    for (int count = packet.upTo(MatchOptions.MAX_OPTIONS); count > 0; count--) {
      options.put(packet.text(MAX_TEXT_BYTES), packet.text(MAX_TEXT_BYTES));
    }
    try {
      return new MatchSettings(game, mode, players, seed, entities, numbers, options);
    } catch (IllegalArgumentException impossible) {
      throw new Malformed("impossible settings: " + impossible.getMessage());
    }
  }
}
