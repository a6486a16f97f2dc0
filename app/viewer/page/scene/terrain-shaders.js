// The soil's surface, the faces where the world ends or is cut, and the target.

import { material } from './shading.js';
import { DoubleSide } from './three.js';

const SOIL_COLOURS = `
  uniform sampler3D first, rock, paint, tint;
  uniform bool tinted;
  uniform vec3 groundColour, builtColour, dugColour, rockColour, groundCutColour, builtCutColour;

  float rockShare(vec3 place) {
    return smoothstep(0.5, 0.9, read(rock, place) / max(read(soil, place), 0.01));
  }
  vec3 covered(vec3 colour, sampler3D colours, vec3 place) {
    vec4 layer = textureLod(colours, (place + 0.5) / size, 0.0);
    vec3 own = layer.rgb / max(layer.a, 0.01);
    return mix(colour, own * own, smoothstep(0.0, 0.15, layer.a));
  }
  vec3 cutColour(vec3 place) {
    vec3 built = 0.5 * covered(2.0 * builtCutColour, paint, place);
    vec3 colour = mix(built, groundCutColour, smoothstep(0.35, 0.5, read(first, place)));
    return mix(colour, 0.5 * rockColour, rockShare(place));
  }
`;

// Shadows are worked out at the vertices from the soil itself, so they follow the cut.
const SURFACE_VERTEX = `
  varying vec3 place, facing;
  varying vec2 seen;

  float blocking(vec3 at) {
    return shown(at, 0.6) ? read(soil, at) : 0.0;
  }
  float skySeen(vec3 start) {
    float open = 0.0, total = 0.0;
    for (float ray = 0.0; ray < 20.0; ray++) {
      float z = 1.0 - (ray + 0.5) / 10.0, angle = 2.4 * ray;
      vec3 direction = vec3(sqrt(1.0 - z * z) * vec2(cos(angle), sin(angle)), z);
      float weight = max(dot(direction, facing), 0.0);
      float hidden = max(0.9 * blocking(start + 1.5 * direction),
        max(0.7 * blocking(start + 3.5 * direction), 0.45 * blocking(start + 7.0 * direction)));
      open += weight * (1.0 - hidden);
      total += weight;
    }
    return open / total;
  }
  float sunSeen(vec3 start) {
    float densest = 0.0;
    for (float along = 1.0; along < 32.0; along += 0.8 + 0.03 * along) {
      densest = max(densest, blocking(start + along * SUN));
    }
    return 1.0 - smoothstep(0.1, 0.8, densest);
  }
  void main() {
    place = position;
    vec2 apart = vec2(0.8, 0.0);
    facing = normalize(vec3(
      read(soil, place - apart.xyy) - read(soil, place + apart.xyy),
      read(soil, place - apart.yxy) - read(soil, place + apart.yxy),
      read(soil, place - apart.yyx) - read(soil, place + apart.yyx) + 1e-4));
    seen = vec2(skySeen(place + 0.5 * facing), sunSeen(place + 0.5 * facing));
    gl_Position = project(place);
  }
`;

// The inside shows only through cracks between the surface and a cut face, and fills them.
const SURFACE_FRAGMENT = `${SOIL_COLOURS}
  varying vec3 place, facing;
  varying vec2 seen;

  void main() {
    if (!shown(place, 0.02)) discard;
    if (!gl_FrontFacing) {
      gl_FragColor = display(0.6 * cutColour(place));
      return;
    }
    float gained = min(read(soil, place) + 0.1, 0.5) - read(first, place);
    vec3 colour = mix(groundColour, dugColour, smoothstep(0.12, 0.5, -gained));
    colour = mix(colour, covered(builtColour, paint, place), smoothstep(0.08, 0.47, gained));
    colour = mix(colour, rockColour, rockShare(place));
    if (tinted) colour = covered(colour, tint, place - 0.3 * normalize(facing));
    gl_FragColor = display(colour * lightOn(normalize(facing), seen.x, seen.y));
  }
`;

const FACE_VERTEX = `
  varying vec3 place;
  varying float brightness;

  void main() {
    place = mix(low, high, position + 0.5);
    brightness = dot(abs(normal), vec3(0.65, 1.0, 1.2));
    gl_Position = project(place);
  }
`;

const FACE_FRAGMENT = `${SOIL_COLOURS}
  varying vec3 place;
  varying float brightness;

  void main() {
    float density = read(soil, place);
    if (density < (gl_FrontFacing ? 0.5 : 0.7)) discard;
    float outline = 0.55 + 0.45 * smoothstep(0.54, 0.7, density);
    vec3 colour = cutColour(place) * brightness;
    gl_FragColor = display((tinted ? covered(colour, tint, place) : colour) * outline);
  }
`;

const GLASS_VERTEX = `
  varying vec3 place;

  void main() {
    place = position;
    gl_Position = project(place);
  }
`;

const GLASS_FRAGMENT = `
  uniform vec3 targetColour;
  varying vec3 place;

  void main() {
    vec3 facing = normalize(cross(dFdx(place), dFdy(place)));
    float missing = shown(place, 0.02) ? 1.0 - smoothstep(0.3, 0.5, read(soil, place)) : 0.0;
    gl_FragColor = vec4(sqrt(targetColour * lightOn(facing, 1.0, 1.0)), 0.4 * missing);
  }
`;

export const glassMaterial = uniforms =>
  material(uniforms, GLASS_VERTEX, GLASS_FRAGMENT, { transparent: true, depthWrite: false });

export const surfaceMaterial = uniforms =>
  material(uniforms, SURFACE_VERTEX, SURFACE_FRAGMENT, { side: DoubleSide });

export const faceMaterial = uniforms =>
  material(uniforms, FACE_VERTEX, FACE_FRAGMENT, { side: DoubleSide });
