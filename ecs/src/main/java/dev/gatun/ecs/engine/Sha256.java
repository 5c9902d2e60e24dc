package dev.gatun.ecs.engine;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The hash for secrets and certificates, which every Java runtime has. */
public final class Sha256 {
  private Sha256() {}

  public static byte[] of(byte[] bytes) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(bytes);
    } catch (NoSuchAlgorithmException impossible) {
      throw new AssertionError(impossible);
    }
  }
}
