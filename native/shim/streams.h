// Jolt's state recorders, over the caller's memory. Neither goes past its end.
#pragma once

#include "checks.h"

#include <Jolt/Physics/StateRecorder.h>

#ifdef __GNUC__
#define GJ_UNLIKELY(condition) __builtin_expect(condition, 0)
#else
#define GJ_UNLIKELY(condition) (condition)
#endif

namespace gatun {

// Jolt moves a state in thousands of values of 4, 8 or 12 bytes. Three words that may overlap copy
// any of them, with no call and no branch on which it is.
inline void copyValue(void *to, const void *from, size_t bytes) {
  if (GJ_UNLIKELY(bytes - 4 > 8)) {
    memcpy(to, from, bytes);
    return;
  }
  size_t middle = bytes / 8 * 4, last = bytes - 4;
  uint32 a, b, c;
  memcpy(&a, from, 4);
  memcpy(&b, static_cast<const uint8 *>(from) + middle, 4);
  memcpy(&c, static_cast<const uint8 *>(from) + last, 4);
  memcpy(to, &a, 4);
  memcpy(static_cast<uint8 *>(to) + middle, &b, 4);
  memcpy(static_cast<uint8 *>(to) + last, &c, 4);
}

// Goes on counting when it is full, so that the caller learns how much room is needed.
class Writer final : public StateRecorder {
 public:
  Writer(uint8 *start, size_t capacity) : start_(start), capacity_(capacity) {}

  void WriteBytes(const void *data, size_t bytes) override {
    size_t at = length_;
    length_ = at + bytes;
    if (length_ <= capacity_) copyValue(start_ + at, data, bytes);
  }

  void ReadBytes(void *, size_t) override {}
  bool IsEOF() const override { return false; }
  bool IsFailed() const override { return false; }
  size_t length() const { return length_; }

 private:
  uint8 *start_;
  size_t capacity_;
  size_t length_ = 0;
};

[[noreturn]] inline void malformed(const char *what) {
  fail(GJ_BAD_INPUT, "The saved physics state is malformed: %s. Use a state that Physics saved.", what);
}

class Reader final : public StateRecorder {
 public:
  Reader(const uint8 *start, size_t length) : next_(start), end_(start + length) {}

  // For Jolt, through which nothing may be thrown.
  void ReadBytes(void *data, size_t bytes) override {
    if (GJ_UNLIKELY(bytes > remaining())) {
      failed_ = true;
      memset(data, 0, bytes);
      return;
    }
    next_ += bytes;
    copyValue(data, next_ - bytes, bytes);
  }

  void WriteBytes(const void *, size_t) override {}
  bool IsEOF() const override { return failed_; }
  bool IsFailed() const override { return failed_; }
  size_t remaining() const { return end_ - next_; }

  const uint8 *skip(size_t bytes) {
    if (bytes > remaining()) malformed("it ends early");
    next_ += bytes;
    return next_ - bytes;
  }

  template <class T>
  T take() {
    T value;
    memcpy(&value, skip(sizeof(T)), sizeof(T));
    return value;
  }

  // A count and that many records, of which the builder's `setting` allows `limit`.
  template <class T>
  void takeAll(Array<T> &records, uint32 limit, const char *setting) {
    uint32 count = take<uint32>();
    const uint8 *bytes = skip(size_t(count) * sizeof(T));
    if (count > limit) {
      fail(GJ_BAD_INPUT, "The saved physics state needs a %s of %u. Raise it (now %u).", setting, count, limit);
    }
    records.resize(count);
    if (count > 0) memcpy(records.data(), bytes, size_t(count) * sizeof(T));
  }

 private:
  const uint8 *next_;
  const uint8 *end_;
  bool failed_ = false;
};

}  // namespace gatun
