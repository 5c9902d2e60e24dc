package dev.gatun.match.guest;

import dev.gatun.replay.Snapshot;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Saves both sides of a desync, beside any earlier dump of the same tick and peer. */
final class DesyncDumps {
  private DesyncDumps() {}

  /** Returns the guest's file and the host's. If a name is taken, both get a number, from 2. */
  static List<Path> write(Path folder, String stem, Snapshot guests, Snapshot hosts)
      throws IOException {
    Files.createDirectories(folder);
    for (int number = 1; ; number++) {
      String name = number == 1 ? stem : stem + "-" + number;
      List<Path> unwritten = new ArrayList<>();
      try {
        // Creating a file claims its name, also against another process with the same folder.
        unwritten.add(Files.createFile(folder.resolve(name + "-guest.save")));
        unwritten.add(Files.createFile(folder.resolve(name + "-host.save")));
        List<Path> files = List.copyOf(unwritten);
        guests.write(files.getFirst());
        unwritten.removeFirst();
        hosts.write(files.getLast());
        unwritten.removeFirst();
        return files;
      } catch (FileAlreadyExistsException taken) {
        // Try the next number.
      } finally {
        for (Path empty : unwritten) {
          Files.deleteIfExists(empty);
        }
      }
    }
  }
}
