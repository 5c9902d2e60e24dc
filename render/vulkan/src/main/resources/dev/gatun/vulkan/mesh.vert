layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 cornerNormal;
layout(location = 2) in vec3 cornerColour;

layout(location = 0) out vec3 fromEye;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec3 colour;
layout(location = 3) flat out vec3 finish;  // Glow, roughness, and whether it is a planet.

#ifdef TEXTURED
layout(location = 3) in vec2 cornerTexCoord;
layout(location = 4) out vec2 texCoord;
#endif

void main() {
  int cell = firstCell(gl_InstanceIndex);
  int number = cells[cell + 10 * ROWS];
  vec4 rotation = vec4(columns(cell, 3), intBitsToFloat(cells[cell + 6 * ROWS]));
  vec3 size = abs(columns(cell, 7));
  Material material = materials[max(number, 0)];

  fromEye = columns(cell, 0) - eye + rotate(rotation, corner * size);
  // The same direction as dividing by the size, but a flattened mesh keeps its normals.
  normal = rotate(rotation, cornerNormal * size.yzx * size.zxy);
  colour = cornerColour * material.colour.rgb;
#ifdef TEXTURED
  texCoord = cornerTexCoord;
#endif
  finish = vec3(material.colour.a, material.finish.x, float(number) == planetMaterial ? 1.0 : 0.0);
  gl_Position = number < 0 ? CLIPPED : project(unrotate(facing, fromEye));
}
