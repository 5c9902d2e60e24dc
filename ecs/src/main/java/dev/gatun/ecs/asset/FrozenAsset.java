package dev.gatun.ecs.asset;

import dev.gatun.ecs.AssetType;
import dev.gatun.memory.kernel.SplitMix;
import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Constructor;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A deep, read-only copy of an asset, and the digest of all that is in it. */
public final class FrozenAsset {
  private static final int MAX_DEPTH = 64;

  final AssetType<?> type;
  final String name;
  final Object value;
  long digest;

  /** Copies {@code original}, or says which part of it cannot be made immutable. */
  public FrozenAsset(AssetType<?> type, String name, Record original) {
    this.type = type;
    this.name = Objects.requireNonNull(name, "name");
    value = copy(type.recordClass().cast(original), type + "/" + name, 0);
  }

  private Object copy(@Nullable Object original, String path, int depth) {
    if (depth > MAX_DEPTH) {
      throw refuse(path, "nests more than " + MAX_DEPTH + " deep. Refer to other assets by name");
    }
    if (original == null) {
      throw refuse(path, "is null. Give it a value, such as an empty list");
    }
    digest = SplitMix.key(digest, kindOf(original));
    switch (original) {
      case Record record -> {
        return copyRecord(record, path, depth);
      }
      case List<?> list -> {
        add(list.size());
        return list.stream().map(each -> copy(each, path + "[]", depth + 1)).toList();
      }
      case MemorySegment segment -> {
        return copySegment(segment);
      }
      case String text -> digest = SplitMix.key(digest, text);
      case Enum<?> constant -> digest = SplitMix.key(digest, constant.name());
      case Boolean flag -> add(flag ? 1 : 0);
      case Character character -> add(character);
      case Float number -> add(Float.floatToIntBits(number));
      case Double number -> add(Double.doubleToLongBits(number));
      case Byte _, Short _, Integer _, Long _ -> add(((Number) original).longValue());

      default ->
          throw refuse(
              path,
              "is a "
                  + original.getClass().getSimpleName()
                  + ", which cannot be kept immutable. Use a primitive, a String, an enum, a record, a List or a MemorySegment");
    }
    return original;
  }

  /** Part of the digest, because a field of an interface type may hold values of several. */
  private static String kindOf(Object value) {
    return switch (value) {
      case List<?> _ -> "List";
      case MemorySegment _ -> "MemorySegment";
      case Enum<?> constant -> constant.getDeclaringClass().getSimpleName();
      default -> value.getClass().getSimpleName();
    };
  }

  private Object copyRecord(Record record, String path, int depth) {
    RecordComponent[] parts = record.getClass().getRecordComponents();
    Object[] values = new Object[parts.length];
    try {
      boolean copied = false;
      for (int i = 0; i < parts.length; i++) {
        Method accessor = parts[i].getAccessor();
        accessor.setAccessible(true);
        Object part = accessor.invoke(record);
        digest = SplitMix.key(digest, parts[i].getName());
        values[i] = copy(part, path + "." + parts[i].getName(), depth + 1);
        if (part instanceof List && !parts[i].getType().isAssignableFrom(List.class)) {
          throw refuse(
              path + "." + parts[i].getName(),
              "is declared as "
                  + parts[i].getType().getSimpleName()
                  + ", which cannot be kept immutable. Declare it as a List");
        }
        copied |= part instanceof Record || part instanceof List || part instanceof MemorySegment;
      }
      if (!copied) {
        return record;
      }
      Constructor<?> constructor =
          record
              .getClass()
              .getDeclaredConstructor(
                  Stream.of(parts).map(RecordComponent::getType).toArray(Class<?>[]::new));
      constructor.setAccessible(true);
      return constructor.newInstance(values);
    } catch (InaccessibleObjectException closed) {
      throw refuse(
          path,
          "cannot be read. Add \"opens "
              + record.getClass().getPackageName()
              + " to dev.gatun.ecs;\" to your module");
    } catch (ReflectiveOperationException failure) {
      throw new IllegalArgumentException(
          "The asset " + path + " cannot be copied: its record threw " + failure.getCause() + ".",
          failure);
    }
  }

  /** Into longs, so that reads of any width are aligned. */
  private MemorySegment copySegment(MemorySegment original) {
    long[] words = new long[Math.toIntExact(Math.ceilDiv(original.byteSize(), Long.BYTES))];
    MemorySegment copy = MemorySegment.ofArray(words).copyFrom(original);
    add(original.byteSize());
    for (long at = 0; at < copy.byteSize(); at += Long.BYTES) {
      add(copy.get(Pages.LONG, at));
    }
    return copy.asSlice(0, original.byteSize()).asReadOnly();
  }

  private void add(long bits) {
    digest = SplitMix.key(digest, bits);
  }

  private static IllegalArgumentException refuse(String path, String reason) {
    return new IllegalArgumentException("The asset " + path + " " + reason + ".");
  }
}
