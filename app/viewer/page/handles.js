// Dragging a source or a marker across the world, which sets the parameter that places it, and
// dragging a link out of a marker.

import { command } from './api.js';
import { byId } from './dom.js';
import { Plane, Raycaster, Vector3 } from './scene/three.js';
import { hideTooltip, showTooltip } from './tooltip.js';

// In pixels: how near the pointer must be, and how far it must move to be a drag.
const REACH = 14;
const LEAST_MOVE = 4;

function titleOf({ key, kind, name, group }) {
  return key || `${kind} ${group || name}`;
}

function adviceOn({ key, leads, leads_to: kind }) {
  return [key && 'Drag to move it; with Shift, up or down.',
    leads && `${key ? 'With Ctrl, drag' : 'Drag'} out a new ${kind}, or onto another.`];
}

export class Handles {
  constructor(stage, guide) {
    this.guide = guide;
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
    this.handles = state.handles.map(handle => ({ ...handle, title: titleOf(handle) }));
  }

  /** The pointer in the camera's coordinates, which run from -1 to 1. */
  spot({ offsetX, offsetY }) {
    const { clientWidth, clientHeight } = this.stage.canvas;
    return { x: 2 * offsetX / clientWidth - 1, y: 1 - 2 * offsetY / clientHeight };
  }

  /** The nearest of these handles within reach of the pointer. */
  under(event, handles = this.handles) {
    const { camera, canvas } = this.stage;
    const { x, y } = this.spot(event);
    const gap = ({ place }) => {
      const seen = new Vector3(...place).project(camera);
      return Math.hypot((seen.x - x) * canvas.clientWidth, (seen.y - y) * canvas.clientHeight) / 2;
    };
    return handles.filter(handle => gap(handle) < REACH).sort((a, b) => gap(a) - gap(b))[0];
  }

  grab(event) {
    const handle = event.button === 0 && this.under(event);
    if (!handle) return;
    const leading = handle.leads && (!handle.key || event.ctrlKey || event.metaKey);
    const { clientX, clientY, offsetX, offsetY } = event;
    const from = { clientX, clientY, offsetX, offsetY };
    this.held = { ...handle, leading, upright: event.shiftKey && !leading, from };
    this.stage.controls.enabled = false;
    this.stage.canvas.setPointerCapture(event.pointerId);
  }

  /** The parts of the held point that the drag sets, as pairs of an axis's name and a value. */
  destination(event) {
    const { camera } = this.stage;
    const { upright, leading, level } = this.held;
    const place = new Vector3(...this.held.place);
    if (leading) place.setZ(level);
    const normal = upright
      ? camera.position.clone().sub(place).setZ(0).normalize()
      : new Vector3(0, 0, 1);
    const caster = new Raycaster();
    caster.setFromCamera(this.spot(event), camera);
    caster.ray.intersectPlane(new Plane().setFromNormalAndCoplanarPoint(normal, place), place);
    const axes = upright ? [2] : [0, 1, ...leading ? [2] : []];
    return axes.map(axis => ['xyz'[axis],
      Math.min(Math.max(place.getComponent(axis), 0), this.size[axis] - 1).toFixed(1)]);
  }

  /** The handle at which the held link would end, if any. */
  linkEnd(event) {
    const { leading, leads_to: kind, key } = this.held;
    return leading && this.under(event,
      this.handles.filter(other => other.key?.startsWith(`${kind}.`) && other.key !== key));
  }

  drawThread(event) {
    const from = this.held?.leading && this.held.from;
    byId('thread').toggleAttribute('hidden', !from);
    if (!from) return;
    const ends = { x1: from.offsetX, y1: from.offsetY, x2: event.offsetX, y2: event.offsetY };
    for (const end of Object.entries(ends)) byId('thread').firstChild.setAttribute(...end);
  }

  move(event) {
    const handle = this.held || (event.buttons === 0 && this.under(event));
    this.stage.canvas.style.cursor = handle ? 'move' : '';
    this.drawThread(event);
    if (!handle) return hideTooltip();
    const end = this.held && this.linkEnd(event);
    const texts = this.held
      ? [end ? `To ${end.name}` : this.destination(event).map(part => part.join(' = ')).join(', ')]
      : adviceOn(handle);
    showTooltip(event.clientX + 16, event.clientY + 16, [handle.title, ...texts]);
  }

  drop(event) {
    if (!this.held) return;
    const { key, from, leading } = this.held;
    const parts = this.destination(event);
    if (Math.hypot(event.clientX - from.clientX, event.clientY - from.clientY) < LEAST_MOVE) {
      this.guide.select(this.held);
    } else if (leading) {
      this.guide.lead(this.held, this.linkEnd(event) || parts.map(part => Number(part[1])));
    } else {
      for (const [axis, value] of parts) command('set', { key: `${key}.${axis}`, value });
    }
    this.held = null;
    this.drawThread(event);
    this.stage.controls.enabled = true;
  }
}
