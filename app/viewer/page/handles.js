// Dragging a source or a marker across the world, which sets the parameter that places it.

import { command } from './api.js';
import { Plane, Raycaster, Vector3 } from './scene/three.js';
import { hideTooltip, showTooltip } from './tooltip.js';

// In pixels: how near the pointer must be, and how far it must move to be a drag.
const REACH = 14;
const LEAST_MOVE = 4;

export class Handles {
  constructor(stage) {
    this.stage = stage;
    this.handles = [];
    const { canvas } = stage;
    canvas.addEventListener('pointerdown', event => this.grab(event));
    canvas.addEventListener('pointermove', event => this.move(event));
    canvas.addEventListener('pointerup', event => this.drop(event));
    canvas.addEventListener('pointerleave', hideTooltip);
  }

  start(world) {
    this.size = world.size;
  }

  show(state) {
    this.handles = state.handles;
  }

  /** The pointer in the camera's coordinates, which run from -1 to 1. */
  spot({ offsetX, offsetY }) {
    const { clientWidth, clientHeight } = this.stage.canvas;
    return { x: 2 * offsetX / clientWidth - 1, y: 1 - 2 * offsetY / clientHeight };
  }

  under(event) {
    const { camera, canvas } = this.stage;
    const { x, y } = this.spot(event);
    return this.handles.find(({ place }) => {
      const seen = new Vector3(...place).project(camera);
      const [across, up] = [(seen.x - x) * canvas.clientWidth, (seen.y - y) * canvas.clientHeight];
      return Math.hypot(across, up) / 2 < REACH;
    });
  }

  grab(event) {
    const handle = event.button === 0 && this.under(event);
    if (!handle) return;
    this.held = { ...handle, upright: event.shiftKey, from: event };
    this.stage.controls.enabled = false;
    this.stage.canvas.setPointerCapture(event.pointerId);
  }

  /** The parts of the held point that the drag sets, as pairs of an axis's name and a value. */
  destination(event) {
    const { camera } = this.stage;
    const place = new Vector3(...this.held.place);
    const normal = this.held.upright
      ? camera.position.clone().sub(place).setZ(0).normalize()
      : new Vector3(0, 0, 1);
    const caster = new Raycaster();
    caster.setFromCamera(this.spot(event), camera);
    caster.ray.intersectPlane(new Plane().setFromNormalAndCoplanarPoint(normal, place), place);
    return (this.held.upright ? [2] : [0, 1]).map(axis => ['xyz'[axis],
      Math.min(Math.max(place.getComponent(axis), 0), this.size[axis] - 1).toFixed(1)]);
  }

  move(event) {
    const handle = this.held || (event.buttons === 0 && this.under(event));
    this.stage.canvas.style.cursor = handle ? 'move' : '';
    if (!handle) return hideTooltip();
    const text = this.held
      ? this.destination(event).map(part => part.join(' = ')).join(', ')
      : 'Drag to move it; with Shift, up or down.';
    showTooltip(event.clientX + 16, event.clientY + 16, [handle.key, text]);
  }

  drop(event) {
    if (!this.held) return;
    const { key, from } = this.held;
    if (Math.hypot(event.clientX - from.clientX, event.clientY - from.clientY) >= LEAST_MOVE) {
      for (const [axis, value] of this.destination(event)) {
        command('set', { key: `${key}.${axis}`, value });
      }
    }
    this.held = null;
    this.stage.controls.enabled = true;
  }
}
