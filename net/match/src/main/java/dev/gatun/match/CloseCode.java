package dev.gatun.match;

/**
 * Why a connection ended. The text beside a code is for people, and may change. A later release may
 * add codes.
 */
public enum CloseCode {
  /** One end left in good order. */
  LEFT,
  /** The host removed the guest. */
  KICKED,
  /** The other end could not be reached, or was silent for too long. */
  UNREACHABLE,
  /** The ends run versions of Gatun with different protocols. */
  OTHER_VERSION,
  /** A guest of a match dialled a replicating server, or the reverse. */
  OTHER_SERVER_KIND,
  /** The join token is wrong. */
  WRONG_TOKEN,
  /** The host has no such seat, or no room for one more. */
  FULL,
  /** The games differ in version, schema, assets, starting state or replication. */
  OTHER_GAME,
  /** One end sent bytes that break the protocol. */
  PROTOCOL_ERROR,
  /** The guest sent more than it is allowed. */
  FLOOD,
  /** The guest did not keep up with the host. */
  TOO_SLOW,
  /** The guest's state diverged from the host's. */
  DESYNC,
  /** The host cannot go on serving, as when its journal has failed. */
  HOST_FAILED,
  /** Another connection has shown this guest's seat key, and taken its place. */
  REPLACED
}
