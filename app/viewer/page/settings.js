// The settings panel: the fields, nested by section, with a search box.

import { get } from './api.js';
import { byId, make } from './dom.js';
import { Field, keyOf } from './field.js';

// Milliseconds between looks at values that the experiment's own timed changes may have set.
const REFRESH_GAP = 2000;

export class Settings {
  constructor() {
    this.fields = [];
    this.groups = new Map();
    this.closed = new Set();
    this.seen = {};
    byId('filter').oninput = () => this.filter();
    byId('advanced').onchange = () => this.filter();
  }

  showWork(work) {
    if (work.opening !== this.work?.opening) this.fields = [];
    this.work = work;
  }

  async refresh(state) {
    const now = performance.now();
    const { edit, step, time } = this.seen;
    const drifted = this.work.events.some(event => event.key) && state.step !== step &&
      (!state.playing || now - time > REFRESH_GAP);
    if (state.edit === edit && !drifted) return;
    const params = await get('settings');
    this.seen = { ...state, time: now };
    if (params.map(keyOf).join() !== this.fields.map(field => field.key).join()) this.build(params);
    this.fields.forEach((field, i) => field.show(params[i], this.work));
    byId('reset').classList.toggle('wanted', params.some(param => param.waiting));
  }

  /** The first field on show whose value is refused, once all that were typed are answered. */
  async refused() {
    await Promise.all(this.fields.map(field => field.sending));
    return this.fields.find(field => field.refused && !field.element.hidden);
  }

  async revertRefused() {
    for (let field; (field = await this.refused());) field.revert();
  }

  /** A field that stays keeps what was typed in it. */
  build(params) {
    const old = new Map(this.fields.map(field => [field.key, field]));
    byId('parameters').replaceChildren();
    this.groups.clear();
    this.fields = params.map(param => {
      const field = old.get(keyOf(param));
      return field?.param.help === param.help ? field : new Field(param);
    });
    for (const field of this.fields) {
      const group = this.group(field.param.section);
      group.insertBefore(field.element, group.querySelector(':scope > details'));
    }
    this.filter();
  }

  group(section) {
    if (!section) return byId('parameters');
    if (!this.groups.has(section)) {
      const words = section.split('.');
      const summary = make('summary', {}, words.pop());
      const group = make('details', {}, summary);
      summary.onclick = () => this.closed[group.open ? 'add' : 'delete'](section);
      this.group(words.join('.')).append(group);
      this.groups.set(section, group);
    }
    return this.groups.get(section);
  }

  /** Shows only these sections, or with null all again. */
  focus(sections) {
    this.focused = sections;
    if (sections) byId('filter').value = '';
    if (sections) document.querySelector('[data-tab=settings]').click();
    this.filter();
  }

  /** A search looks at the advanced parameters too, and into closed sections. */
  filter() {
    const words = byId('filter').value.toLowerCase().split(/\s+/).filter(Boolean);
    for (const field of this.fields) {
      field.element.hidden = words.length
        ? !field.matches(words)
        : (field.param.advanced && !byId('advanced').checked) ||
          this.focused?.includes(field.param.section) === false;
    }
    for (const [section, group] of this.groups) {
      group.hidden = !group.querySelector('.field:not([hidden])');
      group.open = words.length > 0 || Boolean(this.focused) || !this.closed.has(section);
    }
    byId('nothing').hidden = this.fields.some(field => !field.element.hidden);
  }
}
