// What all shaders share. ShaderData and DrawCommands write these blocks.

struct Material {
  vec4 colour;  // Linear rgb, and the glow.
  vec4 finish;  // Roughness, and a billboard's hollow.
};

struct Light {
  vec4 place;  // Position, and range.
  vec4 colour;
};

layout(std430, binding = 0) readonly buffer Instances { int cells[]; };
layout(std430, binding = 1) readonly buffer Materials { Material materials[]; };
layout(std430, binding = 2) readonly buffer Environment {
  vec3 sunDirection; float exposure;
  vec3 sunColour;    float lightCount;
  vec3 ambient;      float skySamples;
  vec3 zenith;       float hasStars;
  vec3 horizon;      float planetMaterial;
  vec4 starRotation;
  Light lights[];
};

// The overlay uses only the first four floats: the picture's size, and its atlas's.
layout(push_constant) uniform Camera {
  vec3 eye;      float parallel;
  vec4 facing;
  vec2 halfView; float viewPixels; float airRadius;
  vec3 eyeInAir; float airHeight;  // From the planet's centre, in its radii.
  float alphaCutoff; float unlit;  // Of the surface that is being drawn.
};

const float NEAR = 0.05;
const float PARALLEL_DEPTH = 8000.0;

vec3 rotate(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }
vec3 unrotate(vec4 q, vec3 v) { return rotate(vec4(-q.xyz, q.w), v); }

int firstCell(int instance) { return instance / ROWS * ROWS * COLUMNS + instance % ROWS; }
vec3 columns(int cell, int column) {
  int at = cell + column * ROWS;
  return intBitsToFloat(ivec3(cells[at], cells[at + ROWS], cells[at + 2 * ROWS]));
}

// Depth is reversed and has no far plane, so a float holds both a pebble and a moon.
vec4 project(vec3 inView) {
  vec2 xy = vec2(inView.x, -inView.y) / halfView;
  return parallel > 0.0 ? vec4(xy, 0.5 + inView.z / PARALLEL_DEPTH, 1.0) : vec4(xy, NEAR, -inView.z);
}

const vec4 CLIPPED = vec4(0.0, 0.0, -1.0, 1.0);

// Leaves all but the brightest colours alone. Those bend toward 1, and then toward white.
vec3 develop(vec3 light) {
  light *= exposure;
  float peak = max(light.r, max(light.g, light.b));
  if (peak <= 0.8) return light;
  float bent = 1.0 - 0.04 / (peak - 0.6);
  return mix(light * bent / peak, vec3(bent), 1.0 - 1.0 / (1.0 + 0.15 * (peak - bent)));
}

// Single Rayleigh scattering along a ray from the eye, with the depths of Daylight.java.
vec3 throughAir(vec3 behind, vec3 ray, float reach) {
  const vec3 DEPTH = vec3(0.046, 0.108, 0.265);
  float top = 1.0 + 6.0 * airHeight;
  float middle = -dot(eyeInAir, ray);
  vec3 nearest = eyeInAir + ray * middle;
  float chord = top * top - dot(nearest, nearest);
  if (airHeight == 0.0 || chord <= 0.0) return behind;
  float from = max(0.0, middle - sqrt(chord));
  float stride = max(0.0, min(reach, middle + sqrt(chord)) - from) / skySamples;
  float crossed = 0.0;
  vec3 scattered = vec3(0.0);
  for (float i = 0.5; i < skySamples; i++) {
    vec3 point = eyeInAir + ray * (from + stride * i);
    float radius = length(point);
    float density = exp(-max(0.0, radius - 1.0) / airHeight);
    float sine = dot(point, sunDirection) / radius;
    // Chapman's function for the air toward the sun, which grows without bound in the planet's shadow.
    float grazing = sqrt(1.5708 / airHeight);
    float towardSun = density * grazing / ((grazing - 1.0) * max(sine, 0.0) + 1.0) * exp(min(20.0, sine * min(sine, 0.0) / airHeight - 6.0 * min(sine, 0.0)));
    float here = density * stride / airHeight;
    scattered += here * exp(-DEPTH * (crossed + 0.5 * here + towardSun));
    crossed += here;
  }
  float cosine = dot(ray, sunDirection);
  return behind * exp(-DEPTH * crossed) + scattered * DEPTH * 0.75 * (1.0 + cosine * cosine);
}
