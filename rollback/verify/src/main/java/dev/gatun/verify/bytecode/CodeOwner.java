package dev.gatun.verify.bytecode;

/** Whose code a class is, which decides how calls to it are judged. */
public enum CodeOwner {
  /** The game's own, or a library's that it uses: read. */
  GAME,
  /** Gatun's: trusted. */
  ENGINE,
  /** The JDK's: judged by a policy. */
  JDK,
  /** For drawing: refused. */
  RENDER
}
