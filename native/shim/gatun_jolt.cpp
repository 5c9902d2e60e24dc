// The boundary: sets Jolt up, and turns whatever is thrown into a status.
#include "world.h"

#include <Jolt/Core/Factory.h>
#include <Jolt/RegisterTypes.h>

#include <atomic>
#include <cstdlib>
#include <mutex>
#include <new>

#ifndef JPH_CROSS_PLATFORM_DETERMINISTIC
#error "Gatun needs a Jolt that was built with CROSS_PLATFORM_DETERMINISTIC."
#endif
#if JPH_VERSION_MAJOR != 5 || JPH_VERSION_MINOR != 5 || defined(JPH_DOUBLE_PRECISION)
#error "saved_state.cpp knows the layout of Jolt 5.5 in single precision."
#endif

using namespace gatun;

namespace {

thread_local char lastError[sizeof Failure::message];
std::atomic<int64_t> liveAllocations{0};

// Jolt tests no allocation for null.
void *counted(void *block) {
  if (block == nullptr) throw std::bad_alloc();
  liveAllocations.fetch_add(1, std::memory_order_relaxed);
  return block;
}

void *uncounted(void *block) {
  if (block != nullptr) liveAllocations.fetch_sub(1, std::memory_order_relaxed);
  return block;
}

void setUpJolt() {
  Allocate = [](size_t bytes) { return counted(malloc(bytes)); };
  Reallocate = [](void *block, size_t, size_t bytes) {
    bool fresh = block == nullptr;
    void *moved = realloc(block, bytes);
    return fresh || moved == nullptr ? counted(moved) : moved;
  };
  Free = [](void *block) { free(uncounted(block)); };
#ifdef _WIN32
  AlignedAllocate = [](size_t bytes, size_t alignment) { return counted(_aligned_malloc(bytes, alignment)); };
  AlignedFree = [](void *block) { _aligned_free(uncounted(block)); };
#else
  AlignedAllocate = [](size_t bytes, size_t alignment) {
    void *block;
    return counted(posix_memalign(&block, max(alignment, sizeof block), bytes) == 0 ? block : nullptr);
  };
  AlignedFree = Free;
#endif
  Factory::sInstance = new Factory();
  RegisterTypes();
}

template <class Work>
int32_t guarded(gj_world *world, Work work) noexcept {
  const char *cause = "an unknown C++ exception";
  auto fault = [&] {
    snprintf(lastError, sizeof lastError, "Physics stopped after %s. Close it, and build a new world.", cause);
    if (world != nullptr) world->broken = true;
    return GJ_FAULT;
  };
  try {
    if (world == nullptr || !world->broken) return work();
    cause = "an earlier fault";
    return fault();
  } catch (const Failure &failure) {
    memcpy(lastError, failure.message, sizeof lastError);
    return failure.status;
  } catch (const std::bad_alloc &) {
    cause = "native memory ran out";
    return fault();
  } catch (const std::exception &exception) {
    cause = exception.what();
    return fault();
  } catch (...) {
    return fault();
  }
}

}  // namespace

int64_t gj_header_hash(void) { return GJ_HEADER_HASH; }

int32_t gj_initialize(void) {
  return guarded(nullptr, [] {
    // The id holds the version and every feature that changes results, determinism among them.
    if (!VerifyJoltVersionID()) {
      fail(GJ_FAULT, "The Jolt library in this process is not the cross-platform deterministic build of %d.%d.%d.",
           JPH_VERSION_MAJOR, JPH_VERSION_MINOR, JPH_VERSION_PATCH);
    }
    static std::once_flag once;
    std::call_once(once, setUpJolt);
    return GJ_OK;
  });
}

int64_t gj_build_id(void) { return JPH_VERSION_ID; }

int64_t gj_live_allocations(void) { return liveAllocations.load(); }

void gj_last_error(char *out, int32_t capacity) { snprintf(out, capacity, "%s", lastError); }

gj_world *gj_create(const gj_settings *settings) {
  gj_world *world = nullptr;
  guarded(nullptr, [&] {
    world = new gj_world(*settings);
    return GJ_OK;
  });
  return world;
}

void gj_destroy(gj_world *world) {
  // A broken world may still hold Jolt's locks, so it is left as it is.
  if (world->broken) return;
  guarded(nullptr, [&] {
    delete world;
    return GJ_OK;
  });
}

int32_t gj_add_hull(gj_world *world, int32_t key, const float *points, int32_t point_count) {
  return guarded(world, [&] {
    world->shapes.addHull(key, points, point_count);
    return GJ_OK;
  });
}

int32_t gj_add_mesh(gj_world *world, int32_t key, const float *vertices, int32_t vertex_count,
                    const int32_t *corners, int32_t corner_count) {
  return guarded(world, [&] {
    world->shapes.addMesh(key, vertices, vertex_count, corners, corner_count);
    return GJ_OK;
  });
}

int32_t gj_step(gj_world *world, const uint64_t *bodies, int32_t body_chunks, const uint64_t *joints,
                int32_t joint_chunks, float seconds, gj_run *runs) {
  return guarded(world, [&] {
    return world->step({bodies, body_chunks, GJ_BODY_WORDS}, {joints, joint_chunks, GJ_JOINT_WORDS}, seconds, runs);
  });
}

int32_t gj_publish(gj_world *world, const uint64_t *bodies) {
  return guarded(world, [&] {
    world->columns.publish(bodies);
    return int32_t(world->contacts.reports().size());
  });
}

int32_t gj_read_contacts(gj_world *world, int32_t first, gj_contact *out, int32_t capacity) {
  return guarded(world, [&] {
    const Array<gj_contact> &all = world->contacts.reports();
    int32_t count = Clamp(int32_t(all.size()) - first, 0, capacity);
    std::copy_n(all.begin() + first, count, out);
    return count;
  });
}

int32_t gj_run_cast(gj_world *world, const gj_cast *cast, gj_hit *hits) {
  return guarded(world, [&] { return world->cast(gj_cast(*cast), hits); });
}

int32_t gj_is_awake(gj_world *world, uint64_t entity) {
  return guarded(world, [&] {
    uint32 slot = world->bodies.slotOf(entity);
    return int32_t(slot != Bodies::kNoSlot && world->bodies[slot].body->IsActive());
  });
}

int32_t gj_awake_count(gj_world *world) {
  return guarded(world, [&] { return int32_t(world->system.GetNumActiveBodies(EBodyType::RigidBody)); });
}

int64_t gj_max_state_bytes(gj_world *world) { return world->maxStateBytes(); }

int32_t gj_save(gj_world *world, uint8_t *out, int32_t capacity) {
  return guarded(world, [&] {
    Writer writer(out, capacity);
    world->save(writer);
    return int32_t(writer.length());
  });
}

int32_t gj_restore(gj_world *world, int32_t version, const uint8_t *saved, int32_t length) {
  return guarded(world, [&] {
    Reader reader(saved, length);
    world->restore(version, reader);
    return GJ_OK;
  });
}
