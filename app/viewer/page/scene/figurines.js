// Agents, sources and markers. The program gives their forms, and sends them in troops of one
// form, each of which is one draw call.

import { colourUniform, disposeOf, material, placedMesh } from './shading.js';
import {
  BufferAttribute, Group, InstancedBufferAttribute, InstancedBufferGeometry, setInstanceCount,
  SphereGeometry,
} from './three.js';

// The parts of a troop's bytes, each with four values for a figurine.
const BUFFERS = { place: Float32Array, heading: Int8Array, away: Int8Array, colour: Uint8Array };
const FIGURINE_BYTES = 28;

// In cells, at a scale of 1.
const AGENT_LENGTH = 1.3;
// For a caste of at most so many agents, the pixels that each should have.
const LEAST_LENGTHS = [[30, 15], [1000, 7], [Infinity, 3]];

// The fourth value of `place` is the scale, and that of `heading` the load.
const VERTEX = `
  attribute float pellet;
  attribute vec4 place, heading, away, colour;
  uniform vec3 pelletColour;
  uniform float enlargement;
  varying vec3 lit;

  void main() {
    mat3 turn = mat3(heading.xyz, cross(away.xyz, heading.xyz), away.xyz);
    float shade = max(read(soil, place.xyz + 3.0 * SUN), read(soil, place.xyz + 7.0 * SUN));
    lit = mix(colour.rgb * colour.rgb, pelletColour, pellet) *
      lightOn(normalize(turn * normal), 1.0, 1.0 - 0.7 * shade);
    bool drawn = shown(place.xyz, 0.6) && pellet <= heading.w + 0.5;
    vec3 offset = turn * position * place.w * enlargement;
    gl_Position = drawn ? project(place.xyz + offset) : vec4(2.0, 2.0, 2.0, 1.0);
  }
`;

const FRAGMENT = `
  varying vec3 lit;

  void main() {
    gl_FragColor = display(lit);
  }
`;

function geometryOf(blobs, facets) {
  const arrays = { position: [], normal: [], pellet: [] };
  const indices = [];
  for (const { centre, radii, pellet } of blobs) {
    const { attributes, index } = new SphereGeometry(1, facets, Math.round(facets * 0.6))
      .rotateZ(Math.PI / 2).scale(...radii).translate(...centre);
    indices.push(...Array.from(index.array, vertex => vertex + arrays.pellet.length));
    arrays.position.push(...attributes.position.array);
    arrays.normal.push(...attributes.normal.array);
    arrays.pellet.push(...Array(attributes.position.count).fill(Number(pellet)));
  }
  const geometry = new InstancedBufferGeometry();
  for (const [name, values] of Object.entries(arrays)) {
    const width = name === 'pellet' ? 1 : 3;
    geometry.setAttribute(name, new BufferAttribute(new Float32Array(values), width));
  }
  geometry.setIndex(indices);
  return geometry;
}

function place(mesh, blobs, bytes) {
  const count = bytes.byteLength / FIGURINE_BYTES;
  const resized = mesh.geometry.attributes.place?.count !== count;
  if (resized) {
    mesh.geometry.dispose();
    mesh.geometry = geometryOf(blobs, count > 1000 ? 5 : count > 50 ? 8 : 20);
    setInstanceCount(mesh.geometry, count);
  }
  let offset = 0;
  for (const [name, Type] of Object.entries(BUFFERS)) {
    const array = new Type(bytes, offset, 4 * count);
    offset += array.byteLength;
    if (resized) {
      mesh.geometry.setAttribute(name, new InstancedBufferAttribute(array, 4, name !== 'place'));
    }
    Object.assign(mesh.geometry.attributes[name], { array, needsUpdate: true });
  }
}

export class Figurines {
  constructor(world, shared) {
    const uniforms = { ...shared, pelletColour: colourUniform(world.colours.pellet) };
    this.forms = world.troops;
    this.troops = this.forms.map(() => placedMesh(new InstancedBufferGeometry(),
      material({ ...uniforms, enlargement: { value: 1 } }, VERTEX, FRAGMENT)));
    this.castes = this.troops.slice(this.troops.length - world.castes.length);
    this.group = new Group().add(...this.troops);
  }

  dispose() {
    disposeOf(this.group);
  }

  /** Draws agents larger than life where they would be specks: the fewer, the larger. */
  enlarge(pixelsACell) {
    for (const { geometry, material: { uniforms } } of this.castes) {
      const { count, array } = geometry.attributes.place || {};
      if (!count) continue;
      const wanted = LEAST_LENGTHS.find(([most]) => count <= most)[1];
      const times = wanted / (AGENT_LENGTH * array[3] * pixelsACell);
      uniforms.enlargement.value = Math.max(Math.round(times), 1);
    }
  }

  show(parts) {
    for (const { index, buffer } of parts.filter(part => part.kind === 'troop')) {
      place(this.troops[index], this.forms[index], buffer);
    }
  }
}
