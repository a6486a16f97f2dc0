// The 3-D view: the camera, the cut, and drawing whenever something has changed.

import { notify } from '../dom.js';
import { Figurines } from './figurines.js';
import { Haze } from './haze.js';
import { Scalar } from './scalar.js';
import { latticeTexture } from './shading.js';
import { Terrain } from './terrain.js';
import {
  OrbitControls, PerspectiveCamera, Raycaster, Scene, Vector3, WebGLRenderer,
} from './three.js';

const FIELD_OF_VIEW = 28;
const TOWARDS_CAMERA = new Vector3(0.36, -0.8, 0.5).normalize();

// How much of the world's height the first view holds, and how much of the view the world fills.
const HEIGHT_SHOWN = 0.6;
const FILLED = 0.94;

/** It has an event `drawn`. */
export class Stage extends EventTarget {
  constructor(canvas) {
    super();
    this.canvas = canvas;
    // Without a graphics card, drawing takes most of the page's time.
    if (new URLSearchParams(location.search).get('picture') !== 'off') this.makeRenderer();
    this.camera = new PerspectiveCamera(FIELD_OF_VIEW);
    this.camera.up.set(0, 0, 1);
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.screenSpacePanning = true;
    this.controls.addEventListener('change', () => this.redraw());
    new ResizeObserver(() => this.redraw()).observe(canvas);
  }

  makeRenderer() {
    const { canvas } = this;
    const context = canvas.getContext('webgl2', { alpha: false, antialias: true });
    if (context) this.renderer = new WebGLRenderer({ canvas, context });
    else notify('Drawing the world needs WebGL 2. Export a figure instead.', { lasting: true });
  }

  start(world) {
    const before = [this.terrain, this.figurines, this.haze, this.scalar].filter(Boolean);
    const size = new Vector3(...world.size);
    const resized = !this.shared || !this.shared.size.value.equals(size);
    this.shared = {
      soil: { value: latticeTexture(world.size) },
      size: { value: size },
      low: { value: new Vector3() },
      high: { value: new Vector3() },
    };
    this.world = world;
    this.scalar = new Scalar(world, this.shared);
    this.terrain = new Terrain(world, this.shared);
    this.figurines = new Figurines(world, this.shared);
    this.haze = new Haze(world, this.shared);
    this.scene = new Scene()
      .add(this.terrain.group, this.figurines.group, this.scalar.slice, this.haze.overlay);
    // They go after the next drawing, which so finds their shaders still compiled.
    this.retired = [...this.retired || [], ...before];
    // Once the page's other parts have taken their room.
    this.lost = this.lost || resized;
  }

  show({ parts }) {
    for (const layer of [this.terrain, this.figurines, this.haze]) layer.show(parts);
    this.redraw();
  }

  /** Stands back just far enough to see the corners of the world. */
  home() {
    const { camera, controls, canvas } = this;
    const box = this.shared.size.value.clone().multiply(new Vector3(1, 1, HEIGHT_SHOWN));
    const right = camera.up.clone().cross(TOWARDS_CAMERA).normalize();
    const up = TOWARDS_CAMERA.clone().cross(right);
    const slope = FILLED * Math.tan(FIELD_OF_VIEW * Math.PI / 360);
    const aspect = canvas.clientWidth / canvas.clientHeight;
    controls.target.set(box.x / 2, 0.45 * box.y, box.z / 4);
    const distance = Math.max(...[0, 1, 2, 3, 4, 5, 6, 7].map(i => {
      const corner = new Vector3(i & 1, i >> 1 & 1, i >> 2).multiply(box).sub(controls.target);
      const aside = Math.max(Math.abs(corner.dot(right)) / aspect, Math.abs(corner.dot(up)));
      return corner.dot(TOWARDS_CAMERA) + aside / slope;
    }));
    controls.maxDistance = 4 * distance;
    camera.position.copy(controls.target).addScaledVector(TOWARDS_CAMERA, distance);
    Object.assign(camera, { near: distance / 200, far: 8 * distance });
    controls.update();
    this.lost = false;
  }

  /** Where a place is on the canvas, in CSS pixels. */
  pixelOf(place) {
    const { x, y, z } = new Vector3(...place).project(this.camera);
    const [width, height] = this.size || [];
    return { x: (1 + x) * width / 2, y: (1 - y) * height / 2, behind: Math.abs(z) > 1 };
  }

  rayThrough(x, y) {
    const { clientWidth, clientHeight } = this.canvas;
    const caster = new Raycaster();
    caster.setFromCamera({ x: 2 * x / clientWidth - 1, y: 1 - 2 * y / clientHeight }, this.camera);
    return caster.ray;
  }

  redraw() {
    if (!this.waiting) requestAnimationFrame(() => this.waiting && this.draw());
    this.waiting = true;
  }

  /** Takes away the camera's side of the cutting plane. */
  applyCut() {
    const { low, high, size } = this.shared;
    low.value.set(0, 0, 0);
    high.value.copy(size.value).subScalar(1);
    this.scalar.lay(this.cut || { axis: 1, place: this.telling[1] }, Boolean(this.cut));
    if (!this.cut) return;
    const { axis, place } = this.cut;
    const beyond = axis === 2 || this.camera.position.getComponent(axis) > place;
    (beyond ? high : low).value.setComponent(axis, place);
  }

  render(width, height) {
    const { renderer, camera } = this;
    this.haze.prepare(renderer, camera, width, height);
    renderer.setClearColor(0xffffff, 1);
    renderer.render(this.scene, camera);
  }

  draw() {
    this.waiting = false;
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const { renderer, camera } = this;
    if (this.scene && width && height) {
      const size = [width, height, Math.min(devicePixelRatio, 2)];
      if (String(size) !== String(this.size)) renderer?.setDrawingBufferSize(...size);
      this.size = size;
      if (this.lost) this.home();
      camera.aspect = width / height;
      camera.updateProjectionMatrix();
      this.applyCut();
      const distance = camera.position.distanceTo(this.controls.target);
      this.figurines.enlarge(height / (2 * distance * Math.tan(FIELD_OF_VIEW * Math.PI / 360)));
      camera.updateMatrixWorld();
      if (renderer) this.render(width, height);
      this.dispatchEvent(new Event('drawn'));
    }
    for (const layer of (this.retired || []).splice(0)) layer.dispose();
  }

  /** The view as a PNG blob. */
  capture() {
    this.draw();
    return new Promise(resolve => this.canvas.toBlob(resolve));
  }
}
