// The 3-D view: the camera, the cut, and drawing whenever something has changed.

import { notify } from '../dom.js';
import { Figures } from './figures.js';
import { Haze } from './haze.js';
import { latticeTexture } from './shading.js';
import { Terrain } from './terrain.js';
import { OrbitControls, PerspectiveCamera, Scene, Vector3, WebGLRenderer } from './three.js';

const FIELD_OF_VIEW = 28;
const TOWARDS_CAMERA = new Vector3(0.36, -0.8, 0.5).normalize();

export class Stage {
  constructor(canvas) {
    this.canvas = canvas;
    const context = canvas.getContext('webgl2', { alpha: false, antialias: true });
    if (context) this.renderer = new WebGLRenderer({ canvas, context });
    else notify('This browser needs WebGL 2 to draw the world. Export a figure instead.');
    this.camera = new PerspectiveCamera(FIELD_OF_VIEW);
    this.camera.up.set(0, 0, 1);
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.screenSpacePanning = true;
    this.controls.addEventListener('change', () => this.redraw());
    new ResizeObserver(() => this.redraw()).observe(canvas);
  }

  start(world) {
    const before = [this.terrain, this.figures, this.haze].filter(Boolean);
    const size = new Vector3(...world.size);
    const resized = !this.shared || !this.shared.size.value.equals(size);
    this.shared = {
      soil: { value: latticeTexture(world.size) },
      size: { value: size },
      low: { value: new Vector3() },
      high: { value: new Vector3() },
    };
    this.terrain = new Terrain(world, this.shared);
    this.figures = new Figures(world, this.shared);
    this.haze = new Haze(world, this.shared);
    this.scene = new Scene().add(this.terrain.group, this.figures.group, this.haze.overlay);
    // They go after the next drawing, which so finds their shaders still compiled.
    this.retired = [...this.retired || [], ...before];
    if (resized) this.home();
  }

  show(state, parts) {
    for (const layer of [this.terrain, this.figures, this.haze]) layer.show(parts);
    this.redraw();
  }

  home() {
    const size = this.shared.size.value;
    const narrowness = Math.max(1, 1.6 * this.canvas.clientHeight / this.canvas.clientWidth);
    const distance = 0.325 * narrowness * size.length() / Math.tan(FIELD_OF_VIEW * Math.PI / 360);
    this.controls.target.set(0.56 * size.x, 0.45 * size.y, size.z / 5);
    this.controls.maxDistance = 4 * distance;
    this.camera.position.copy(this.controls.target).addScaledVector(TOWARDS_CAMERA, distance);
    Object.assign(this.camera, { near: distance / 200, far: 8 * distance });
    this.controls.update();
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
    if (!this.cut) return;
    const { axis, place } = this.cut;
    const beyond = axis === 2 || this.camera.position.getComponent(axis) > place;
    (beyond ? high : low).value.setComponent(axis, place);
  }

  draw() {
    this.waiting = false;
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const { renderer, camera } = this;
    if (renderer && this.scene && width && height) {
      const size = [width, height, Math.min(devicePixelRatio, 2)];
      if (String(size) !== String(this.size)) renderer.setDrawingBufferSize(...size);
      this.size = size;
      camera.aspect = width / height;
      camera.updateProjectionMatrix();
      this.applyCut();
      this.haze.prepare(renderer, camera, width, height);
      renderer.setClearColor(0xffffff, 1);
      renderer.render(this.scene, camera);
    }
    for (const layer of (this.retired || []).splice(0)) layer.dispose();
  }

  /** The view as a PNG blob. */
  capture() {
    this.draw();
    return new Promise(resolve => this.canvas.toBlob(resolve));
  }
}
