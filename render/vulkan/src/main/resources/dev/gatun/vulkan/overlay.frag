layout(std430, binding = 3) readonly buffer Atlas { uint coverage[]; };

layout(location = 0) in vec2 texel;
layout(location = 1) in vec4 colour;
layout(location = 0) out vec4 pixel;

float coverageAt(vec2 place) {
  ivec2 size = ivec2(eye.z, parallel);
  ivec2 at = clamp(ivec2(place), ivec2(0), size - 1);
  int index = at.y * size.x + at.x;
  return unpackUnorm4x8(coverage[index >> 2])[index & 3];
}

void main() {
  // A magnified pixel takes each texel by the area that it covers, so strokes stay even at any scale.
  vec2 reach = fwidth(texel);
  reach = mix(max(reach, 1e-3), vec2(1e-3), step(0.99, reach));
  vec2 low = texel - 0.5 * reach;
  vec2 share = clamp((low + reach - floor(low) - 1.0) / reach, 0.0, 1.0);
  float upper = mix(coverageAt(low), coverageAt(low + vec2(1.0, 0.0)), share.x);
  float lower = mix(coverageAt(low + vec2(0.0, 1.0)), coverageAt(low + 1.0), share.x);
  float alpha = colour.a * mix(upper, lower, share.y);
  pixel = vec4(colour.rgb * alpha, alpha);
}
