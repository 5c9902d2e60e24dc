layout(location = 0) in vec3 fromEye;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 tint;
layout(location = 3) flat in vec3 finish;

#ifdef TEXTURED
layout(location = 4) in vec2 texCoord;
layout(set = 1, binding = 0) uniform sampler2D image;
#endif

layout(location = 0) out vec4 pixel;

vec3 colour;

// Lambert, and a Blinn-Phong highlight.
vec3 reflected(vec3 n, vec3 toEye, vec3 toLight) {
  float gloss = 1.0 - finish.y;
  float highlight = gloss * gloss * pow(max(dot(n, normalize(toEye + toLight)), 1e-4), exp2(2.0 + 6.0 * gloss));
  return (colour + highlight) * max(dot(n, toLight), 0.0);
}

void main() {
  colour = tint;
#ifdef TEXTURED
  vec4 texel = texture(image, texCoord);
  if (texel.a < alphaCutoff) discard;
  colour *= texel.rgb;
#endif
  if (unlit > 0.0) {
    pixel = vec4(develop(colour * (1.0 + finish.x)), 1.0);
    return;
  }
  vec3 n = normalize(gl_FrontFacing ? normal : -normal);
  vec3 toEye = parallel > 0.0 ? rotate(facing, vec3(0.0, 0.0, 1.0)) : -normalize(fromEye);
  bool planet = finish.z > 0.0;
  vec3 light = colour * (finish.x + (planet ? vec3(0.02) : ambient * (0.75 + 0.25 * n.y)));
  light += (planet ? vec3(1.0) : sunColour) * reflected(n, toEye, sunDirection);
  for (int i = 0; i < int(lightCount); i++) {
    vec3 toLight = lights[i].place.xyz - eye - fromEye;
    float distance = max(length(toLight), 1e-4);
    float fade = max(0.0, 1.0 - distance / max(lights[i].place.w, 1e-4));
    if (fade > 0.0) light += lights[i].colour.rgb * fade * fade * reflected(n, toEye, toLight / distance);
  }
  if (planet && parallel == 0.0) light = throughAir(light, -toEye, length(fromEye) / airRadius);
  pixel = vec4(develop(light), 1.0);
}
