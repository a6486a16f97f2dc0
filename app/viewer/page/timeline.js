// The step, its limit, and a slider that goes back and forward in the run.

import { command } from './api.js';
import { byId, fill, make, typedNumber } from './dom.js';

export class Timeline {
  constructor() {
    const slider = byId('timeline');
    byId('limit').onchange = event => command('pace', { limit: typedNumber(event.target) });
    slider.oninput = () => this.seek(Number(slider.value));
    slider.onpointerdown = () => { this.held = true; };
    for (const end of ['pointerup', 'pointercancel']) {
      addEventListener(end, () => { this.held = false; });
    }
  }

  /** A drag asks for steps faster than they can be found, so only its latest wish is sent. */
  async seek(step) {
    const busy = this.wanted !== undefined;
    this.wanted = step;
    if (busy) return;
    for (let sent; sent !== this.wanted;) await command('seek', { step: sent = this.wanted });
    this.wanted = undefined;
  }

  showWork({ events }) {
    this.events = events;
    this.end = undefined;
  }

  mark({ step, words, edit }) {
    const title = `Step ${step}: ${words}${edit ? ', by an edit in the viewer' : ''}`;
    const mark = make('button', { className: edit ? 'edit' : '', title, ariaLabel: title });
    mark.style.left = `${100 * step / this.end}%`;
    mark.onclick = () => this.seek(step);
    return mark;
  }

  show({ state: { step, limit, reached, hurrying } }) {
    const slider = byId('timeline');
    const end = Math.max(limit, reached, 1);
    if (end !== this.end) {
      slider.max = this.end = end;
      byId('events').replaceChildren(
        ...this.events.filter(event => event.step <= end).map(event => this.mark(event)));
    }
    if (!this.held && !hurrying && this.wanted === undefined) slider.value = step;
    slider.style.setProperty('--reached', `${100 * reached / end}%`);
    byId('now').value = step;
    fill(byId('limit'), limit);
  }
}
