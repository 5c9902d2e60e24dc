package dev.gatun.ecs.storage;

/**
 * A barrier or an edit, as change queries see it. Barriers in mid-tick cut a tick into parts, which
 * are numbered from 0.
 *
 * @param firstPart the first part whose systems have run since the step before
 * @param lastPart the last of them
 * @param isLast whether a state is complete after it
 */
public record ChangeStep(int firstPart, int lastPart, boolean isLast) {
  public static final ChangeStep EDIT = new ChangeStep(0, -1, true);
  public static final ChangeStep WHOLE_TICK = new ChangeStep(0, Integer.MAX_VALUE, true);

  boolean follows(int part) {
    return firstPart <= part && part <= lastPart;
  }
}
