// Leading on from a marker: the card that stands between dragging out a link and making it, so
// that the settings at both ends can be chosen first, even while the run goes on.

import { command } from './api.js';
import { byId } from './dom.js';

const sectionOf = key => key.split('.').slice(0, -1).join('.');

export class Guide {
  constructor(settings) {
    this.settings = settings;
    byId('guide-close').onclick = () => this.close();
    byId('guide-link').onclick = async () => {
      if (await command('set', this.link)) this.close();
    };
  }

  open(text, sections, link) {
    this.link = link;
    byId('guide-text').textContent = text;
    byId('guide-link').hidden = !link;
    byId('guide').hidden = false;
    this.settings.focus(sections);
  }

  close() {
    byId('guide').hidden = true;
    this.settings.focus(null);
  }

  select(handle) {
    const section = sectionOf(handle.key || handle.leads);
    this.open(`${handle.title}: the panel shows ${section}.`, [section]);
  }

  /** `end` is the handle on which the drag ended, or else a place for a new one. */
  async lead({ leads, leads_to: kind }, end) {
    const name = end.name || (await command('add', { kind, at: end }))?.name;
    if (!name) return;
    this.open(`Choose the settings in the panel. Confirm then sets ${leads} to ${name}.`,
      [sectionOf(leads), `${kind}.${name}`], { key: leads, value: name });
  }
}
