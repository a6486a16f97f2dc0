// What lies under the pointer, in the words of the legend.

import { Vector3 } from './three.js';

const SOLID = 128;
// In cells, and in pixels.
const STRIDE = 0.4;
const REACH = 7;
// Of 255: a fainter haze is hardly seen.
const VISIBLE_LEVEL = 100;

function soilAt({ rock, first, paint }, index, before, grouped) {
  if (rock.image.data[index]) return 'rock';
  const wasSolid = at => first.image.data[at] >= SOLID;
  if (wasSolid(index)) return wasSolid(before) ? 'dug ground' : 'ground';
  return grouped && paint.image.data[4 * index + 3] ? 'soil that a sub-swarm placed' : 'built soil';
}

/** The lattice points along a ray up to the first solid one, which is then `hit`. */
function march({ shared: { low, high, size }, terrain, camera }, ray) {
  const passed = [];
  const place = new Vector3();
  const middle = camera.position.distanceTo(size.value.clone().multiplyScalar(0.5));
  const radius = size.value.length() / 2;
  for (let depth = Math.max(middle - radius, 0); depth < middle + radius; depth += STRIDE) {
    ray.at(depth, place).round();
    if (!place.clone().clamp(low.value, high.value).equals(place)) continue;
    const index = place.x + size.value.x * (place.y + size.value.y * place.z);
    if (terrain.soil.image.data[index] >= SOLID) return { passed, hit: index, depth };
    passed.push(index);
  }
  return { passed, depth: Infinity };
}

function casteAt(stage, x, y, depth) {
  const eye = stage.camera.position;
  return stage.figurines.castes.findIndex(({ visible, geometry }) => {
    const places = visible && geometry.attributes.place?.array || [];
    for (let i = 0; i < places.length; i += 4) {
      const place = places.subarray(i, i + 3);
      const pixel = stage.pixelOf(place);
      const near = Math.hypot(pixel.x - x, pixel.y - y) < REACH;
      if (near && eye.distanceTo(new Vector3(...place)) < depth + 2) return true;
    }
    return false;
  });
}

/** Gives '' for the empty sky. */
export function describeSpot(stage, x, y) {
  const { world, terrain, haze } = stage;
  const { passed, hit, depth } = march(stage, stage.rayThrough(x, y));
  const caste = casteAt(stage, x, y, depth);
  if (caste >= 0) return `one of the ${world.castes[caste].name}`;
  const wanted = terrain.target.visible && passed.some(index => terrain.wanted?.[index]);
  const hazes = world.pheromones.filter((_, i) => haze.volumes[i].visible &&
    passed.some(index => haze.levels[i].image.data[index] > VISIBLE_LEVEL));
  return [wanted && 'the target', ...hazes.map(({ name }) => `the pheromone ${name}`),
    hit !== undefined && soilAt(terrain, hit, passed[passed.length - 1], world.grouped)]
    .filter(Boolean).join(' over ');
}
