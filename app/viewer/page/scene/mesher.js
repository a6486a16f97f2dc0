// The soil's surface in one chunk, as surface nets: a vertex in each cell that the surface passes
// through, and a quad across each lattice edge that it cuts.

const LEVEL = 127.5;

const clamp = (value, most) => Math.min(Math.max(value, 0), most);

/** The chunk and a rim of one point around it, which repeats the world's outermost points. */
function copyWithRim(soil, [nx, ny, nz], origin, span) {
  const points = new Uint8Array(span ** 3);
  let index = 0;
  for (let k = 0; k < span; k++) {
    for (let j = 0; j < span; j++) {
      const row = (clamp(origin[2] + k - 1, nz - 1) * ny + clamp(origin[1] + j - 1, ny - 1)) * nx;
      for (let i = 0; i < span; i++) points[index++] = soil[row + clamp(origin[0] + i - 1, nx - 1)];
    }
  }
  return points;
}

/** The mean of the places where the surface cuts a cell's edges, from its lowest corner. */
function meanCrossing(points, cell, strides) {
  const sum = [0, 0, 0];
  let count = 0;
  for (let axis = 0; axis < 3; axis++) {
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    for (let edge = 0; edge < 4; edge++) {
      const start = cell + (edge & 1) * strides[u] + (edge >> 1) * strides[v];
      const from = points[start] - LEVEL;
      const to = points[start + strides[axis]] - LEVEL;
      if (from * to > 0) continue;
      sum[axis] += from / (from - to);
      sum[u] += edge & 1;
      sum[v] += edge >> 1;
      count++;
    }
  }
  return sum.map(part => part / count);
}

/** Gives the positions of the vertices, and the indices of triangles that face the air. */
export function meshChunk(soil, size, origin, side) {
  const span = side + 2;
  const strides = [1, span, span * span];
  const points = copyWithRim(soil, size, origin, span);
  const vertices = new Int32Array(points.length).fill(-1);
  const positions = [];
  const indices = [];

  function vertexOf(cell) {
    if (vertices[cell] < 0) {
      vertices[cell] = positions.length / 3;
      meanCrossing(points, cell, strides).forEach((within, axis) => {
        const corner = origin[axis] + Math.floor(cell / strides[axis]) % span - 1;
        positions.push(clamp(corner + within, size[axis] - 1));
      });
    }
    return vertices[cell];
  }

  function addQuad(point, axis) {
    const [u, v] = [strides[(axis + 1) % 3], strides[(axis + 2) % 3]];
    const [a, b, c, d] = [point - u - v, point - v, point, point - u].map(vertexOf);
    if (points[point] > LEVEL) indices.push(a, b, c, a, c, d);
    else indices.push(a, c, b, a, d, c);
  }

  const [ni, nj, nk] = size.map((length, axis) => Math.min(side, length - origin[axis]));
  for (let k = 1; k <= nk; k++) {
    for (let j = 1; j <= nj; j++) {
      for (let i = 1; i <= ni; i++) {
        const point = i + (j + k * span) * span;
        for (let axis = 0; axis < 3; axis++) {
          if ((points[point] ^ points[point + strides[axis]]) & 128) addQuad(point, axis);
        }
      }
    }
  }
  return { positions: new Float32Array(positions), indices };
}
