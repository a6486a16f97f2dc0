// Agents and sources. Each caste and each source is one draw call, however many figures it has.

import { colourUniform, disposeOf, material, placedMesh } from './shading.js';
import {
  BufferAttribute, Group, InstancedBufferAttribute, InstancedBufferGeometry, SphereBufferGeometry,
} from './three.js';

// Ellipsoids, in cells: how far ahead, how high, the half length, the radius, and 1 for a pellet.
const WORKER = [[-0.3, 0.3, 0.46, 0.27, 0], [0.3, 0.3, 0.24, 0.2, 0], [0.7, 0.4, 0.3, 0.3, 1]];
const QUEEN = [[-0.45, 0, 1.8, 0.9, 0], [1.35, 0, 0.45, 0.42, 0], [1.95, 0, 0.46, 0.44, 0]];
const POINT = [[0, 0, 0.9, 0.9, 0]];
const BEAD = [[0, 0, 0.32, 0.32, 0]];

const POSE_BYTES = 8;
const AT_REST = [127, 0, 0, 0, 0, 0, 127, 0];

// A pose is the heading and the load, then the direction away from the surface.
const VERTEX = `
  attribute float pellet;
  attribute vec3 place;
  attribute vec4 heading, away;
  uniform vec3 colour, pelletColour;
  uniform float margin;
  varying vec3 lit;

  void main() {
    vec3 left = normalize(cross(away.xyz, heading.xyz) + vec3(0.0, 1e-4, 0.0));
    mat3 turn = mat3(heading.xyz, left, cross(heading.xyz, left));
    float sky = 1.0 - 0.4 * max(read(soil, place + 3.0 * SUN), read(soil, place + 7.0 * SUN));
    lit = mix(colour, pelletColour, pellet) * lightOn(turn * normal, 1.0, 1.0) * sky;
    bool drawn = shown(place, margin) && pellet <= heading.w + 0.5;
    gl_Position = drawn ? project(place + turn * position) : vec4(2.0, 2.0, 2.0, 1.0);
  }
`;

const FRAGMENT = `
  varying vec3 lit;

  void main() {
    gl_FragColor = display(lit);
  }
`;

function shapeOf(ellipsoids, facets) {
  const arrays = { position: [], normal: [], pellet: [] };
  const indices = [];
  for (const [ahead, above, length, radius, pellet] of ellipsoids) {
    const { attributes, index } = new SphereBufferGeometry(1, facets, Math.round(facets * 0.6))
      .rotateZ(Math.PI / 2).scale(length, radius, radius).translate(ahead, 0, above);
    indices.push(...Array.from(index.array, vertex => vertex + arrays.pellet.length));
    arrays.position.push(...attributes.position.array);
    arrays.normal.push(...attributes.normal.array);
    arrays.pellet.push(...Array(attributes.position.count).fill(pellet));
  }
  const geometry = new InstancedBufferGeometry();
  for (const [name, values] of Object.entries(arrays)) {
    const width = name === 'pellet' ? 1 : 3;
    geometry.setAttribute(name, new BufferAttribute(new Float32Array(values), width));
  }
  geometry.setIndex(indices);
  return geometry;
}

/** Places the figures. Their number must stay the same. */
function pose({ geometry }, places, poses) {
  const count = places.length / 3;
  if (!geometry.attributes.place) {
    geometry.setAttribute('place', new InstancedBufferAttribute(new Float32Array(3 * count), 3));
    for (const name of ['heading', 'away']) {
      geometry.setAttribute(name, new InstancedBufferAttribute(new Int8Array(4 * count), 4, true));
    }
    geometry.maxInstancedCount = count;
  }
  const { place, heading, away } = geometry.attributes;
  place.array.set(places);
  for (let i = 0; i < 4 * count; i++) {
    const byte = (i >> 2) * POSE_BYTES + (i & 3);
    heading.array[i] = poses[byte % poses.length];
    away.array[i] = poses[(byte + 4) % poses.length];
  }
  place.needsUpdate = heading.needsUpdate = away.needsUpdate = true;
}

export class Figures {
  constructor(world, shared) {
    this.world = world;
    const pelletColour = colourUniform(world.colours.pellet);
    const figure = (shape, rgb, margin) => placedMesh(shape, material(
      { ...shared, pelletColour, colour: colourUniform(rgb), margin: { value: margin } },
      VERTEX, FRAGMENT));
    const agents = world.castes.reduce((sum, caste) => sum + caste.count, 0);
    this.castes = world.castes.map(({ colour }) =>
      figure(shapeOf(WORKER, agents > 1000 ? 5 : 7), colour, 0.01));
    this.sources = world.sources.map(({ name, line, colour }) => {
      const shape = line ? shapeOf(BEAD, 7) : shapeOf(name === 'queen' ? QUEEN : POINT, 20);
      return figure(shape, colour, 1.1);
    });
    this.group = new Group();
    for (const mesh of [...this.castes, ...this.sources]) this.group.add(mesh);
  }

  dispose() {
    disposeOf(this.group);
  }

  show(parts) {
    const bufferOf = kind => parts.find(part => part.kind === kind).buffer;
    const places = new Float32Array(bufferOf('places'));
    const poses = new Int8Array(bufferOf('poses'));
    this.world.castes.forEach(({ first, count }, i) => pose(this.castes[i],
      places.subarray(3 * first, 3 * (first + count)),
      poses.subarray(POSE_BYTES * first, POSE_BYTES * (first + count))));
    for (const { index, buffer } of parts.filter(part => part.kind === 'source')) {
      const { geometry } = this.sources[index];
      const sourcePlaces = new Float32Array(buffer);
      // A line that a change has made longer or shorter needs other buffers.
      if (geometry.attributes.place && geometry.maxInstancedCount !== sourcePlaces.length / 3) {
        geometry.dispose();
        geometry.deleteAttribute('place');
      }
      pose(this.sources[index], sourcePlaces, AT_REST);
    }
  }
}
