// The soil, kept chunk by chunk: only a chunk near a change gets a new mesh.

import { meshChunk } from './mesher.js';
import { colourUniform, disposeOf, latticeTexture, placedMesh } from './shading.js';
import { faceMaterial, glassMaterial, surfaceMaterial } from './terrain-shaders.js';
import { BoxGeometry, BufferAttribute, BufferGeometry, Group } from './three.js';

export class Terrain {
  constructor(world, shared) {
    this.size = world.size;
    this.side = world.chunk;
    this.counts = world.size.map(length => Math.ceil(length / world.chunk));
    this.soil = shared.soil.value;
    this.first = latticeTexture(world.size);
    this.rock = latticeTexture(world.size);
    this.paint = latticeTexture(world.grouped ? world.size : [1, 1, 1], 4);
    const uniforms = { ...shared };
    for (const name of ['first', 'rock', 'paint']) uniforms[name] = { value: this[name] };
    for (const [name, rgb] of Object.entries(world.colours)) {
      uniforms[`${name}Colour`] = colourUniform(rgb);
    }
    this.material = surfaceMaterial(uniforms);
    this.meshes = new Map();
    this.glass = glassMaterial(uniforms);
    this.target = new Group();
    const faces = placedMesh(new BoxGeometry(), faceMaterial(uniforms));
    this.group = new Group().add(faces, this.target);
  }

  dispose() {
    disposeOf(this.group);
    for (const texture of [this.soil, this.first, this.rock, this.paint]) texture.dispose();
  }

  show(parts) {
    const stale = new Set();
    for (const { kind, index, buffer } of parts) {
      const bytes = new Uint8Array(buffer);
      if (kind === 'chunk') {
        this.store(index, bytes, this.soil.image.data, (...at) => this.markAround(...at, stale));
      }
      if (kind === 'paint') {
        const colours = new Uint32Array(this.paint.image.data.buffer);
        this.store(index, new Uint32Array(buffer), colours, () => {});
        this.paint.needsUpdate = true;
      }
      if (kind === 'target') this.addTarget(bytes);
      if (kind === 'first' || kind === 'rock') {
        this[kind].image.data = kind === 'rock' ? bytes.map(flag => flag && 255) : bytes;
        this[kind].needsUpdate = true;
      }
    }
    if (stale.size) this.soil.needsUpdate = true;
    for (const chunk of stale) this.remesh(chunk);
  }

  originOf(chunk) {
    const [across, deep] = this.counts;
    return [chunk % across, Math.floor(chunk / across) % deep, Math.floor(chunk / across / deep)]
      .map(place => place * this.side);
  }

  /** Copies a chunk's values into the whole lattice's, and reports each point that changes. */
  store(chunk, values, lattice, onChange) {
    const [nx, ny] = this.size;
    const from = this.originOf(chunk);
    const to = from.map((start, axis) => Math.min(start + this.side, this.size[axis]));
    let next = 0;
    for (let z = from[2]; z < to[2]; z++) {
      for (let y = from[1]; y < to[1]; y++) {
        for (let x = from[0]; x < to[0]; x++, next++) {
          const index = x + (y + z * ny) * nx;
          if (lattice[index] === values[next]) continue;
          lattice[index] = values[next];
          onChange(x, y, z);
        }
      }
    }
  }

  /** Adds the chunks whose meshes depend on a point to `stale`. */
  markAround(x, y, z, stale) {
    const along = (place, axis) =>
      Math.floor(Math.min(Math.max(place, 0), this.size[axis] - 1) / this.side);
    for (let k = along(z - 1, 2); k <= along(z + 1, 2); k++) {
      for (let j = along(y - 1, 1); j <= along(y + 1, 1); j++) {
        for (let i = along(x - 1, 0); i <= along(x + 1, 0); i++) {
          stale.add(i + (j + k * this.counts[1]) * this.counts[0]);
        }
      }
    }
  }

  remesh(chunk) {
    const old = this.meshes.get(chunk);
    if (old) {
      this.group.remove(old);
      old.geometry.dispose();
      this.meshes.delete(chunk);
    }
    const mesh = this.meshOf(this.soil.image.data, chunk, this.material);
    if (!mesh) return;
    this.meshes.set(chunk, mesh);
    this.group.add(mesh);
  }

  addTarget(densities) {
    this.wanted = densities;
    for (let chunk = 0; chunk < this.counts.reduce((a, b) => a * b); chunk++) {
      const mesh = this.meshOf(densities, chunk, this.glass);
      if (mesh) this.target.add(mesh);
    }
  }

  /** Null if no surface passes through the chunk. */
  meshOf(densities, chunk, material) {
    const { positions, indices } = meshChunk(densities, this.size, this.originOf(chunk), this.side);
    if (indices.length === 0) return null;
    const geometry = new BufferGeometry();
    geometry.setAttribute('position', new BufferAttribute(positions, 3));
    geometry.setIndex(indices);
    return placedMesh(geometry, material);
  }
}
