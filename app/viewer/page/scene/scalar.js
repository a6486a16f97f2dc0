// A scalar in colour: on the soil, whose shaders read `tint`, or on a plane through the air.

import { colourOf, disposeOf, latticeTexture, material, placedMesh } from './shading.js';
import { DoubleSide, PlaneGeometry, Vector3 } from './three.js';

// `across` is 1 along the axis across which the plane lies, and 0 along the others.
const VERTEX = `
  uniform vec3 across;
  uniform float plane;
  varying vec3 place;

  void main() {
    vec3 spot = across.x > 0.5 ? position.zxy : across.y > 0.5 ? position.xzy : position;
    place = mix(mix(low, high, spot + 0.5), vec3(plane), across);
    gl_Position = project(place);
  }
`;

const FRAGMENT = `
  uniform sampler3D tint;
  uniform float opacity;
  varying vec3 place;

  void main() {
    vec4 layer = textureLod(tint, (place + 0.5) / size, 0.0);
    if (layer.a < 0.01 || read(soil, place) > 0.5) discard;
    gl_FragColor = vec4(layer.rgb / layer.a, opacity);
  }
`;

/** Four bytes for each of the 256 levels, of which 0 stands for no value. */
function coloursOf(scale) {
  const bytes = new Uint8Array(4 * 256);
  for (let level = 1; level < 256; level++) {
    const place = (level - 1) / 254 * (scale.length - 1);
    const [from, to] = [scale[Math.floor(place)], scale[Math.ceil(place)]];
    const colour = colourOf(from).lerp(colourOf(to), place % 1).multiplyScalar(255);
    bytes.set([...colour.round().toArray(), 255], 4 * level);
  }
  return new Uint32Array(bytes.buffer);
}

export class Scalar {
  /** It adds the uniforms `tint` and `tinted` to `shared`. */
  constructor(world, shared) {
    this.colours = coloursOf(world.scale);
    this.tint = latticeTexture(world.scalars.length ? world.size : [1, 1, 1], 4);
    Object.assign(shared, { tint: { value: this.tint }, tinted: { value: false } });
    this.uniforms = {
      ...shared, across: { value: new Vector3() }, plane: { value: 0 }, opacity: { value: 1 },
    };
    const options = { transparent: true, depthWrite: false, side: DoubleSide };
    this.slice = placedMesh(new PlaneGeometry(),
      material(this.uniforms, VERTEX, FRAGMENT, options));
    this.hide();
  }

  dispose() {
    disposeOf(this.slice);
    this.tint.dispose();
  }

  hide() {
    this.slice.visible = this.uniforms.tinted.value = false;
  }

  paint(levels, inSoil) {
    const colours = new Uint32Array(this.tint.image.data.buffer);
    levels.forEach((level, i) => { colours[i] = this.colours[level]; });
    this.tint.needsUpdate = true;
    this.uniforms.tinted.value = inSoil;
    this.slice.visible = !inSoil;
  }

  /** Where nothing is cut away, what lies behind the plane must still show. */
  lay({ axis, place }, isCut) {
    this.uniforms.across.value.set(0, 0, 0).setComponent(axis, 1);
    this.uniforms.plane.value = place;
    this.uniforms.opacity.value = isCut ? 0.9 : 0.6;
  }
}
