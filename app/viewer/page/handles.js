// The pointer in the 3-D view: saying what it points at, dragging a source or a marker, which sets
// the parameter that places it, and dragging a link out of a marker.

import { command } from './api.js';
import { byId, notify } from './dom.js';
import { ESCAPE, onEscape } from './keys.js';
import { describeSpot } from './scene/probe.js';
import { Plane, Vector3 } from './scene/three.js';
import { hideTooltip, showTooltip } from './tooltip.js';

// In pixels: how near the pointer must be, and how far it must move to be a drag.
const REACH = 14;
const LEAST_MOVE = 4;

function adviceOn({ key, leads, leads_to: kind, help }) {
  return [help, key && 'Drag to move it; with Shift, up or down.',
    leads && `${key ? 'With Ctrl, drag' : 'Drag'} out a new ${kind}, or onto another.`];
}

export class Handles {
  constructor(stage, guide) {
    this.guide = guide;
    this.stage = stage;
    this.things = [];
    this.hint = byId('hint').textContent;
    const { canvas } = stage;
    // On the way down, so that the camera's controls are off before they hear of it.
    canvas.parentElement.addEventListener('pointerdown', event => this.grab(event), true);
    canvas.addEventListener('pointermove', event => this.move(event));
    canvas.addEventListener('pointerup', event => this.drop(event));
    canvas.addEventListener('pointercancel', () => this.release());
    canvas.addEventListener('pointerleave', () => this.say(''));
    onEscape(ESCAPE.drag, () => this.release());
  }

  start(world) {
    this.size = world.size;
  }

  show({ state }) {
    this.things = state.things;
  }

  /** The nearest of these things within reach of the pointer. */
  under({ offsetX, offsetY }, things) {
    const gap = ({ place }) => {
      const { x, y, behind } = this.stage.pixelOf(place);
      return behind ? Infinity : Math.hypot(x - offsetX, y - offsetY);
    };
    return things.filter(thing => gap(thing) < REACH).sort((a, b) => gap(a) - gap(b))[0];
  }

  handleUnder(event) {
    return this.under(event, this.things.filter(thing => thing.key || thing.leads));
  }

  grab(event) {
    const handle = event.target === this.stage.canvas && event.button === 0 &&
      this.handleUnder(event);
    if (!handle) return;
    const leading = handle.leads_to && (!handle.key || event.ctrlKey || event.metaKey);
    const { clientX, clientY, offsetX, offsetY } = event;
    const from = { clientX, clientY, offsetX, offsetY };
    this.held = { ...handle, leading, upright: event.shiftKey && !leading, from };
    this.stage.controls.enabled = false;
    this.stage.canvas.setPointerCapture(event.pointerId);
  }

  /** The parts of the held point that the drag sets, as pairs of an axis's name and a value. */
  destination({ offsetX, offsetY }) {
    const { upright, leading, level } = this.held;
    const place = new Vector3(...this.held.place);
    if (leading) place.setZ(level);
    const normal = upright
      ? this.stage.camera.position.clone().sub(place).setZ(0).normalize()
      : new Vector3(0, 0, 1);
    const plane = new Plane().setFromNormalAndCoplanarPoint(normal, place);
    this.stage.rayThrough(offsetX, offsetY).intersectPlane(plane, place);
    const axes = upright ? [2] : [0, 1, ...leading ? [2] : []];
    return axes.map(axis => ['xyz'[axis],
      Math.min(Math.max(place.getComponent(axis), 0), this.size[axis] - 1).toFixed(1)]);
  }

  /** The handle at which the held link would end, if any. */
  linkEnd(event) {
    const { leading, leads_to: kind, key } = this.held;
    return leading && this.under(event,
      this.things.filter(other => other.key?.startsWith(`${kind}.`) && other.key !== key));
  }

  drawThread({ offsetX, offsetY }) {
    const { from } = this.held;
    const ends = { x1: from.offsetX, y1: from.offsetY, x2: offsetX, y2: offsetY };
    for (const end of Object.entries(ends)) byId('thread').firstChild.setAttribute(...end);
    byId('thread').removeAttribute('hidden');
  }

  /** What has no name of its own is named by the browser's tooltip, and below the view. */
  say(words) {
    hideTooltip();
    this.stage.canvas.title = words;
    byId('hint').textContent = words ? `You point at ${words}` : this.hint;
  }

  move(event) {
    const idle = event.buttons === 0 && this.size;
    const thing = this.held ||
      (idle && (this.handleUnder(event) || this.under(event, this.things)));
    this.stage.canvas.style.cursor = thing?.key || thing?.leads ? 'move' : '';
    this.say(!thing && idle ? describeSpot(this.stage, event.offsetX, event.offsetY) : '');
    if (!thing) return;
    if (this.held) this.drawThread(event);
    const end = this.held && this.linkEnd(event);
    const texts = this.held
      ? [end ? `To ${end.name}` : this.destination(event).map(part => part.join(' = ')).join(', ')]
      : adviceOn(thing);
    showTooltip(event.clientX + 16, event.clientY + 16, [thing.title, ...texts]);
  }

  drop(event) {
    if (!this.held) return;
    const { key, title, from, leading, leads } = this.held;
    const parts = this.destination(event);
    if (Math.hypot(event.clientX - from.clientX, event.clientY - from.clientY) < LEAST_MOVE) {
      this.guide.select(this.held);
    } else if (leading && !leads) {
      notify(`Both links of ${title} are in use. Click it and clear one first.`);
    } else if (leading) {
      this.guide.lead(this.held, this.linkEnd(event) || parts.map(part => Number(part[1])));
    } else {
      const values = Object.fromEntries(parts.map(([axis, value]) => [`${key}.${axis}`, value]));
      command('set', { values });
    }
    this.release();
  }

  /** Says whether anything was held. */
  release() {
    const { held } = this;
    this.held = null;
    hideTooltip();
    byId('thread').setAttribute('hidden', '');
    this.stage.controls.enabled = true;
    return Boolean(held);
  }
}
