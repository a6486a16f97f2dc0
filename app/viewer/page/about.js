// What the experiment is about, and opening another.

import { command } from './api.js';
import { byId, make } from './dom.js';

export class About {
  constructor() {
    byId('experiments').onchange = async ({ target }) => {
      if (!await command('open', { name: target.value })) target.value = this.shipped;
    };
  }

  start({ name, columns }) {
    byId('name').textContent = name;
    document.title = `${name} · termitune`;
    this.scores = columns.filter(column => !column.detail).slice(1);
  }

  showWork({ opening, own, shipped, all_shipped: names, description }) {
    // Filling the menu anew at each edit would disturb it while it is open.
    if (opening === this.opening) return;
    Object.assign(this, { opening, shipped });
    byId('description').textContent = description.replaceAll('`', '');
    byId('experiments').replaceChildren(
      make('optgroup', { label: 'From the command line' }, make('option', { value: '' }, own)),
      make('optgroup', { label: 'Shipped' }, ...names.map(name => make('option', {}, name))));
    byId('experiments').value = shipped;
  }

  show({ state: { outcome } }) {
    const aim = this.scores.filter((_, i) => outcome[i].counted)
      .map(({ name, help }) => `${name}: ${help}`).join(' ');
    byId('aim').textContent = aim && `Scored by ${aim}`;
  }
}
