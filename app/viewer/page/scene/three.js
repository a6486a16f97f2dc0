// What the page uses of three.js, and the one place that knows where it lies. Some classes had
// other names in release 111, which Debian has.

import * as three from '../three/build/three.module.js';

export { OrbitControls } from '../three/examples/jsm/controls/OrbitControls.js';

export const {
  BackSide, BufferAttribute, BufferGeometry, CustomBlending, DoubleSide, Group,
  InstancedBufferAttribute, InstancedBufferGeometry, LinearFilter, Mesh, OneFactor,
  OneMinusSrcAlphaFactor, PerspectiveCamera, Plane, Raycaster, RedFormat, RGBAFormat, Scene,
  ShaderMaterial, Vector3, WebGLRenderer, WebGLRenderTarget,
} = three;

export const BoxGeometry = three.BoxBufferGeometry || three.BoxGeometry;
export const PlaneGeometry = three.PlaneBufferGeometry || three.PlaneGeometry;
export const SphereGeometry = three.SphereBufferGeometry || three.SphereGeometry;
export const Data3DTexture = three.Data3DTexture || three.DataTexture3D;

export function setInstanceCount(geometry, count) {
  geometry.instanceCount = geometry.maxInstancedCount = count;
}
