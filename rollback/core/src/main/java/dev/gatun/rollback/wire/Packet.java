package dev.gatun.rollback.wire;

import dev.gatun.rollback.Transport;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/**
 * A reused buffer that one packet is written to or read from. Numbers are stop-bit encoded. Every
 * read is checked, and throws only {@link Malformed}.
 */
public final class Packet {

  /** Beyond any tick, and small enough that sums of ticks cannot overflow. */
  public static final long NO_TICK = 1L << 40;

  /** The version of docs/protocol.md, with which every connection begins. */
  public static final int PROTOCOL_VERSION = 2;

  private static final List<PacketKind> KINDS = List.of(PacketKind.values());

  private byte[] array;
  private final ByteBuffer view;
  private final ByteBuffer littleEndian;
  private final InputSpans.Reader spans = new InputSpans.Reader(this);
  private int size;
  private int position;

  /** An empty packet with room for any message. */
  public Packet() {
    this(Transport.MAX_MESSAGE_BYTES);
  }

  /** An empty packet with room for this many bytes. */
  public Packet(int capacity) {
    array = new byte[capacity];
    view = ByteBuffer.wrap(array);
    littleEndian = ByteBuffer.wrap(array).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Starts to write a new packet. */
  public Packet begin(PacketKind kind) {
    open(0);
    return put(KINDS.indexOf(kind) + 1L);
  }

  /** Writes a number that is not negative. */
  public Packet put(long number) {
    for (; (number & ~0x7FL) != 0; number >>>= 7) {
      array[size++] = (byte) (number | 0x80);
    }
    array[size++] = (byte) number;
    return this;
  }

  /** Writes a constant's ordinal. */
  @SuppressWarnings("EnumOrdinal") // The protocol fixes the order.
  public Packet put(Enum<?> constant) {
    return put(constant.ordinal());
  }

  /** Writes a flag. */
  public Packet put(boolean flag) {
    return put(flag ? 1 : 0);
  }

  /** Writes a length, and then text as UTF-8. */
  public Packet put(String text) {
    byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
    return put(utf8, 0, utf8.length);
  }

  /** Writes a length, and then that many bytes. */
  public Packet put(byte[] source, int offset, int length) {
    put(length);
    System.arraycopy(source, offset, array, extend(length), length);
    return this;
  }

  /** Writes four bytes. */
  public Packet putInt(int bits) {
    littleEndian.putInt(extend(Integer.BYTES), bits);
    return this;
  }

  /** Writes eight bytes. */
  public Packet putLong(long bits) {
    littleEndian.putLong(extend(Long.BYTES), bits);
    return this;
  }

  /** Appends bytes for the caller to fill, and returns where in {@link #array} they begin. */
  public int extend(int length) {
    size += length;
    return size - length;
  }

  /** The bytes written so far. */
  public int size() {
    return size;
  }

  /** Takes back what was written after the first {@code size} bytes. */
  public void truncate(int size) {
    this.size = size;
  }

  /** What was written, for a transport. */
  public ByteBuffer written() {
    return view.clear().limit(size());
  }

  /** Takes the transport's next arrival, to be read. */
  public Transport.Arrival receive(Transport transport) {
    Transport.Arrival arrival = transport.receive(view.clear());
    open(view.position());
    return arrival;
  }

  /** Starts to read the first {@code size} bytes of {@link #array}. */
  public void open(int size) {
    this.size = size;
    position = 0;
  }

  /**
   * Starts to read numbers and bytes from another array. The packet cannot be written after that.
   */
  public void wrap(byte[] bytes, int offset, int length) {
    array = bytes;
    position = offset;
    size = offset + length;
  }

  /** Reads the first byte. */
  public PacketKind kind() {
    return KINDS.get((int) number(1, KINDS.size()) - 1);
  }

  /** Reads a number, which must be in this range. */
  public long number(long least, long most) {
    long number = stopBit();
    if (number < least || number > most) {
      throw new Malformed("a number is missing or out of range");
    }
    return number;
  }

  /** Returns -1 for a number that is cut short or has over 63 bits. */
  private long stopBit() {
    long number = 0;
    for (int shift = 0; shift < Long.SIZE - 1 && hasMore(); shift += 7) {
      byte next = array[position++];
      number |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return number;
      }
    }
    return -1;
  }

  /** Reads a number from 0 to {@code most}. */
  public int upTo(int most) {
    return (int) number(0, most);
  }

  /** Reads one of an enum's constants. */
  public <E extends Enum<E>> E oneOf(E[] values) {
    return values[upTo(values.length - 1)];
  }

  /** Starts to read the rest as spans of commands. */
  public InputSpans.Reader spans() {
    spans.ticks = 0;
    return spans;
  }

  /** Reads a tick. */
  public long tick() {
    return number(0, NO_TICK);
  }

  /** Reads a flag. */
  public boolean flag() {
    return upTo(1) == 1;
  }

  /** Reads four bytes. */
  public int getInt() {
    return littleEndian.getInt(skip(Integer.BYTES));
  }

  /** Reads eight bytes. */
  public long getLong() {
    return littleEndian.getLong(skip(Long.BYTES));
  }

  /** Passes over bytes, and returns where in {@link #array} they begin. */
  public int skip(int length) {
    if (size - position < length) {
      throw new Malformed("a packet is too short");
    }
    position += length;
    return position - length;
  }

  /** The packet's own bytes. */
  public byte[] array() {
    return array;
  }

  /** Reads a length, and copies that many bytes. */
  public byte[] bytes(int mostBytes) {
    int length = upTo(mostBytes);
    int offset = skip(length);
    return Arrays.copyOfRange(array, offset, offset + length);
  }

  /** Reads text as it was sent. */
  public String text(int mostBytes) {
    return new String(bytes(mostBytes), StandardCharsets.UTF_8);
  }

  /** Reads the rest as text. */
  public String rest() {
    int length = size - position;
    return new String(array, skip(length), length, StandardCharsets.UTF_8);
  }

  /** Whether any bytes are unread. */
  public boolean hasMore() {
    return position < size;
  }

  /** Checks that all was read. */
  public void end() {
    if (hasMore()) {
      throw new Malformed("a packet is too long");
    }
  }
}
