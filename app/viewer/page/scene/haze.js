// Pheromones as translucent volumes. Haze has no fine detail, so it is drawn at a low resolution
// and laid over the picture.

import { colourOf, disposeOf, latticeTexture, material, placedMesh } from './shading.js';
import {
  BackSide, BoxGeometry, CustomBlending, OneFactor, OneMinusSrcAlphaFactor,
  PlaneGeometry, Scene, WebGLRenderTarget,
} from './three.js';

const COARSENESS = 3;

// The colours are multiplied by their opacity already.
const OVER = {
  transparent: true,
  depthTest: false,
  blending: CustomBlending,
  blendSrc: OneFactor,
  blendDst: OneMinusSrcAlphaFactor,
};

const VOLUME_VERTEX = `
  varying vec3 farSide;

  void main() {
    farSide = mix(low, high, position + 0.5);
    gl_Position = project(farSide);
  }
`;

// A trail lies within a cell of the ground, so it needs a stronger colour than a gas.
const VOLUME_FRAGMENT = `
  uniform sampler3D levels;
  uniform vec3 colour;
  uniform bool trail;
  varying vec3 farSide;

  void main() {
    vec3 direction = normalize(farSide - cameraPosition);
    vec3 entries = min((low - cameraPosition) / direction, (high - cameraPosition) / direction);
    float start = max(max(entries.x, entries.y), max(entries.z, 0.0));
    float end = distance(farSide, cameraPosition);
    float stride = max(trail ? 0.7 : 1.0, (end - start) / 256.0);
    float thickness = 0.0, open = 1.0;
    for (float along = start + 0.01; along < end && open > 0.02; along += stride) {
      vec3 place = cameraPosition + along * direction;
      open = min(open, 1.0 - smoothstep(0.3, 0.9, read(soil, place)));
      float level = read(levels, place);
      thickness += open * stride * (trail ? 1.2 * level * level : 0.13 * level * level);
    }
    gl_FragColor = vec4(colour, 1.0) * (trail ? 0.8 : 0.5) * thickness / (1.0 + thickness);
  }
`;

const OVERLAY_VERTEX = `
  varying vec2 spot;

  void main() {
    spot = uv;
    gl_Position = vec4(position.xy, 0.0, 1.0);
  }
`;

const OVERLAY_FRAGMENT = `
  uniform sampler2D haze;
  varying vec2 spot;

  void main() {
    gl_FragColor = texture2D(haze, spot);
  }
`;

export class Haze {
  constructor(world, shared) {
    this.scene = new Scene();
    this.levels = world.pheromones.map(() => latticeTexture(world.size));
    this.volumes = world.pheromones.map(({ colour, trail }, i) => {
      const uniforms = {
        ...shared,
        levels: { value: this.levels[i] },
        colour: { value: colourOf(colour) },
        trail: { value: trail },
      };
      const options = { ...OVER, side: BackSide };
      return placedMesh(new BoxGeometry(),
        material(uniforms, VOLUME_VERTEX, VOLUME_FRAGMENT, options));
    });
    for (const volume of this.volumes) this.scene.add(volume);
    this.target = new WebGLRenderTarget(1, 1, { depthBuffer: false, stencilBuffer: false });
    this.overlay = placedMesh(new PlaneGeometry(2, 2),
      material({ haze: { value: this.target.texture } }, OVERLAY_VERTEX, OVERLAY_FRAGMENT, OVER));
  }

  dispose() {
    disposeOf(this.scene);
    disposeOf(this.overlay);
    for (const resource of [this.target, ...this.levels]) resource.dispose();
  }

  /** A part holds the top concentration as a float, then the levels. */
  show(parts) {
    for (const { index, buffer } of parts.filter(part => part.kind === 'pheromone')) {
      this.levels[index].image.data = new Uint8Array(buffer, Float32Array.BYTES_PER_ELEMENT);
      this.levels[index].needsUpdate = true;
    }
  }

  /** Gets the overlay ready for a view of this size. */
  prepare(renderer, camera, width, height) {
    this.overlay.visible = this.volumes.some(volume => volume.visible);
    if (!this.overlay.visible) return;
    this.target.setSize(Math.ceil(width / COARSENESS), Math.ceil(height / COARSENESS));
    renderer.setRenderTarget(this.target);
    renderer.setClearColor(0x000000, 0);
    renderer.render(this.scene, camera);
    renderer.setRenderTarget(null);
  }
}
