// What the shaders share. Light and colours follow the program's own pictures.

import {
  Data3DTexture, LinearFilter, Mesh, RedFormat, RGBAFormat, ShaderMaterial, Vector3,
} from './three.js';

/** One byte or four for each lattice point, in `texture.image.data`. */
export function latticeTexture([nx, ny, nz], bytes = 1) {
  return Object.assign(new Data3DTexture(new Uint8Array(nx * ny * nz * bytes), nx, ny, nz), {
    format: bytes === 1 ? RedFormat : RGBAFormat,
    minFilter: LinearFilter,
    magFilter: LinearFilter,
    unpackAlignment: 1,
    needsUpdate: true,
  });
}

/** Not three.js's Color, whose values differ from one release to another. */
export const colourOf = rgb => new Vector3(rgb >> 16, rgb >> 8 & 255, rgb & 255).divideScalar(255);

/** Light adds linearly, so colours are squared here and rooted by `display`. */
export function colourUniform(rgb) {
  const colour = colourOf(rgb);
  return { value: colour.multiply(colour) };
}

// `low` and `high` are the corners of the part of the world that is not cut away.
const PRELUDE = `
  precision highp sampler3D;
  uniform sampler3D soil;
  uniform vec3 size, low, high;
  const vec3 SUN = vec3(-0.66, -0.36, 0.66);

  float read(sampler3D points, vec3 place) {
    return textureLod(points, (place + 0.5) / size, 0.0).r;
  }
  bool shown(vec3 place, float margin) {
    return all(greaterThan(place, low - margin)) && all(lessThan(place, high + margin));
  }
  vec3 lightOn(vec3 normal, float sky, float sun) {
    vec3 ambient = mix(vec3(0.36, 0.31, 0.27), vec3(0.46, 0.49, 0.56), 0.5 + 0.5 * normal.z);
    return ambient * (0.12 + 0.88 * sky) + vec3(0.86, 0.8, 0.7) * max(dot(normal, SUN), 0.0) * sun;
  }
  vec4 project(vec3 place) {
    return projectionMatrix * viewMatrix * vec4(place, 1.0);
  }
  vec4 display(vec3 colour) {
    return vec4(sqrt(colour), 1.0);
  }
`;

export function material(uniforms, vertexShader, fragmentShader, options = {}) {
  return new ShaderMaterial({
    uniforms,
    vertexShader: PRELUDE + vertexShader,
    fragmentShader: `uniform mat4 projectionMatrix;\n${PRELUDE}${fragmentShader}`,
    ...options,
  });
}

/** A mesh whose shader places its vertices, so that three.js cannot know its bounds. */
export function placedMesh(geometry, meshMaterial) {
  return Object.assign(new Mesh(geometry, meshMaterial), { frustumCulled: false });
}

export function disposeOf(group) {
  group.traverse(object => {
    if (!object.isMesh) return;
    object.geometry.dispose();
    object.material.dispose();
  });
}
