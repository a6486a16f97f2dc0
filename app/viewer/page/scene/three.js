// What the page uses of three.js, and the one place that knows where it lies.

export {
  BackSide, BoxBufferGeometry, BufferAttribute, BufferGeometry, Color, CustomBlending,
  DataTexture3D, DoubleSide, Group, InstancedBufferAttribute, InstancedBufferGeometry, LinearFilter,
  Mesh, OneFactor, OneMinusSrcAlphaFactor, PerspectiveCamera, Plane, PlaneBufferGeometry, Raycaster,
  RedFormat, RGBAFormat, Scene, ShaderMaterial, SphereBufferGeometry, Vector3, WebGLRenderer,
  WebGLRenderTarget,
} from '../three/build/three.module.js';
export { OrbitControls } from '../three/examples/jsm/controls/OrbitControls.js';
