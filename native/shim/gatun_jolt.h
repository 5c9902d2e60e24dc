/*
 * Gatun's C interface over Jolt. The Java bindings are generated from this file, so run
 * native/regenerate-bindings after any change to it.
 *
 * One thread at a time may use a world. No C++ exception leaves a function: one that fails returns
 * a negative status, and gj_last_error then gives the cause.
 */
#ifndef GATUN_JOLT_H
#define GATUN_JOLT_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

enum { GJ_OK = 0, GJ_BAD_INPUT = -1, GJ_OVER_LIMIT = -2, GJ_FAULT = -3 };

/*
 * A state's version stands for its layout, and for the results that it gives when stepped. A new
 * world has the latest, and a restored one has whichever it was given.
 */
enum { GJ_OLDEST_STATE_VERSION = 2, GJ_STATE_VERSION = 3 };

/* In the order of the Java enums. */
enum { GJ_STATIC, GJ_KINEMATIC, GJ_DYNAMIC };
enum { GJ_BOX, GJ_SPHERE, GJ_CAPSULE, GJ_HULL, GJ_MESH, GJ_RAY };
enum { GJ_FIXED, GJ_HINGE, GJ_DISTANCE };

/*
 * A table describes chunks of entities. Each chunk is a run of 64-bit words: its number of rows,
 * the address of its handles, and then the address of each column, or 0 where it has none.
 */
enum { GJ_TABLE_ROWS, GJ_TABLE_ENTITY, GJ_TABLE_COLUMNS };

enum {
  GJ_BODY_MOTION = GJ_TABLE_COLUMNS,         /* uint8 */
  GJ_BODY_SHAPE,                             /* uint8 */
  GJ_BODY_HALF_SIZE,                         /* 3 floats */
  GJ_BODY_RADIUS = GJ_BODY_HALF_SIZE + 3,    /* float */
  GJ_BODY_HALF_LENGTH,                       /* float */
  GJ_BODY_GEOMETRY,                          /* int32 */
  GJ_BODY_MASS,                              /* float */
  GJ_BODY_FRICTION,                          /* float */
  GJ_BODY_RESTITUTION,                       /* float */
  GJ_BODY_LINEAR_DAMPING,                    /* float */
  GJ_BODY_ANGULAR_DAMPING,                   /* float */
  GJ_BODY_LAYER,                             /* int32 */
  GJ_BODY_IGNORED_LAYERS,                    /* int32 */
  GJ_BODY_SENSOR,                            /* uint8 */
  GJ_BODY_CONTINUOUS,                        /* uint8 */
  GJ_BODY_REPORTS_CONTACTS,                  /* uint8 */
  GJ_BODY_POSE,                              /* 7 floats: position, rotation */
  GJ_BODY_VELOCITY = GJ_BODY_POSE + 7,       /* 6 floats: linear, angular */
  GJ_BODY_FORCES = GJ_BODY_VELOCITY + 6,     /* 6 floats: force, torque */
  GJ_BODY_IMPULSES = GJ_BODY_FORCES + 6,     /* 9 floats: linear, angular, through the origin */
  GJ_BODY_WORDS = GJ_BODY_IMPULSES + 9
};

enum {
  GJ_JOINT_KIND = GJ_TABLE_COLUMNS,          /* uint8 */
  GJ_JOINT_FIRST,                            /* uint64 */
  GJ_JOINT_SECOND,                           /* uint64 */
  GJ_JOINT_FIRST_ANCHOR,                     /* 3 floats */
  GJ_JOINT_SECOND_ANCHOR = GJ_JOINT_FIRST_ANCHOR + 3, /* 3 floats */
  GJ_JOINT_AXIS = GJ_JOINT_SECOND_ANCHOR + 3, /* 3 floats */
  GJ_JOINT_MIN = GJ_JOINT_AXIS + 3,          /* float */
  GJ_JOINT_MAX,                              /* float */
  GJ_JOINT_COLLIDE,                          /* uint8 */
  GJ_JOINT_WORDS
};

typedef struct gj_settings {
  int32_t max_bodies;
  int32_t max_joints;
  int32_t max_contacts;
  float gravity_x, gravity_y, gravity_z;
} gj_settings;

/* Rows that gj_publish will write, in some neighbouring columns of one chunk of the body table. */
typedef struct gj_run {
  int32_t chunk;
  int32_t first_column;
  int32_t columns;
  int32_t first_row;
  int32_t rows;
} gj_run;

/* The start or end of a touch, for one body that reports contacts. */
typedef struct gj_contact {
  uint64_t entity;
  uint64_t other;
  int32_t ended;
  float speed;
  float point_x, point_y, point_z;
  float normal_x, normal_y, normal_z;
} gj_contact;

typedef struct gj_cast {
  uint64_t ignored_entity;
  int32_t layers;
  int32_t with_sensors;
  int32_t shape;
  int32_t geometry;
  float half_x, half_y, half_z;
  float radius;
  float half_length;
  float from_x, from_y, from_z;
  float rotation_x, rotation_y, rotation_z, rotation_w;
  float along_x, along_y, along_z;
} gj_cast;

typedef struct gj_hit {
  uint64_t entity;
  float fraction;
  float point_x, point_y, point_z;
  float normal_x, normal_y, normal_z;
} gj_hit;

/* The first 15 hex digits of the SHA-256 of the header that the library was built from. */
int64_t gj_header_hash(void);

/* Checks that the Jolt in this process is the expected deterministic build, and sets it up. */
int32_t gj_initialize(void);

/* Names Jolt's version and features, in the low 48 bits. */
int64_t gj_build_id(void);

/* The blocks of native memory that all worlds hold. */
int64_t gj_live_allocations(void);

/* Copies the cause of this thread's last failure, with a closing zero. */
void gj_last_error(char *out, int32_t capacity);

typedef struct gj_world gj_world;

/* Returns null if it fails. */
gj_world *gj_create(const gj_settings *settings);
void gj_destroy(gj_world *world);

/* Geometry that bodies and casts name by its key. Points and vertices are three floats each. */
int32_t gj_add_hull(gj_world *world, int32_t key, const float *points, int32_t point_count);
int32_t gj_add_mesh(gj_world *world, int32_t key, const float *vertices, int32_t vertex_count,
                    const int32_t *corners, int32_t corner_count);

/*
 * Makes Jolt's bodies and constraints match the tables, and advances them. It writes no column, but
 * returns the number of runs that gj_publish will write: at most three for each body.
 */
int32_t gj_step(gj_world *world, const uint64_t *bodies, int32_t body_chunks,
                const uint64_t *joints, int32_t joint_chunks, float seconds, gj_run *runs);

/* Writes the runs of the last step to its columns, and returns the number of its contacts. */
int32_t gj_publish(gj_world *world, const uint64_t *bodies);

/* Copies some of the last step's contacts, and returns how many. */
int32_t gj_read_contacts(gj_world *world, int32_t first, gj_contact *out, int32_t capacity);

/* Returns the number of hits: at most one for each body, nearest first. */
int32_t gj_run_cast(gj_world *world, const gj_cast *cast, gj_hit *hits);

/* Returns 1 or 0. */
int32_t gj_is_awake(gj_world *world, uint64_t entity);
int32_t gj_awake_count(gj_world *world);

/* The most that gj_save returns. */
int64_t gj_max_state_bytes(gj_world *world);

/* Returns the length of the state. If that is more than the capacity, the bytes are incomplete. */
int32_t gj_save(gj_world *world, uint8_t *out, int32_t capacity);

/*
 * Replaces all bodies, constraints and contacts with those of a state from the same build of Jolt.
 * Versions 2 and 3 have one layout, so a state of either may be restored as the other.
 */
int32_t gj_restore(gj_world *world, int32_t version, const uint8_t *saved, int32_t length);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
