package dev.gatun.verify.flow;

import dev.gatun.verify.bytecode.Classes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Bounds the work of a check, counted in steps and the values that they take in. A library that
 * goes over, such as a JSON parser in {@code define}, is not read at all, and a call to it is
 * unknown code. If the game's own code does, fewer of its objects are told apart.
 */
final class WorkLimit {
  private static final long MAX_LIBRARY_WORK = 300_000;

  private static final long MAX_PRECISE_WORK = 1_000_000;
  private static final long MAX_WORK = 200_000_000;

  private final String ownDomain;
  private final Set<String> tooLarge = new HashSet<>();
  private final Map<String, Long> spent = new HashMap<>();
  private final Map<String, String> libraries = new HashMap<>();

  private boolean isCoarse;

  WorkLimit(Class<?> game) {
    ownDomain = prefix(game.getPackageName(), 2);
  }

  /** Counts work in a class. If that is too much, the analysis must begin again. */
  boolean overspends(String type, long work) {
    String library = libraryOf(type);
    if (tooLarge.contains(library)) {
      return false; // Only the lambdas that it has already made are still read.
    }
    long total = spent.merge(library, work, Long::sum);
    if (total <= (!library.isEmpty() ? MAX_LIBRARY_WORK : isCoarse ? MAX_WORK : MAX_PRECISE_WORK)) {
      return false;
    }
    if (!library.isEmpty()) {
      tooLarge.add(library);
    } else if (!isCoarse) {
      isCoarse = true;
    } else {
      throw new IllegalArgumentException(
          "The game is too large to check at once. Check its systems in groups, each as a Game of its own.");
    }
    spent.clear();
    return true;
  }

  /** Whether the short-lived objects of one class are all taken as one. */
  boolean isCoarse() {
    return isCoarse;
  }

  boolean isTooLarge(String type) {
    return tooLarge.contains(libraryOf(type));
  }

  /** The first three parts of the package's name, or nothing for the game's own code. */
  private String libraryOf(String type) {
    return libraries.computeIfAbsent(
        type,
        _ -> {
          String name = Classes.packageOf(type);
          return (name + ".").startsWith(ownDomain + ".") ? "" : prefix(name, 3);
        });
  }

  private static String prefix(String name, int parts) {
    return Stream.of(name.split("\\.", -1)).limit(parts).collect(Collectors.joining("."));
  }
}
