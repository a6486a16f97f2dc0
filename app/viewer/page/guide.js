// Leading on from a marker: the card that stands between dragging out a link and making it, so
// that the settings at both ends can be chosen first, even while the run goes on.

import { command, get } from './api.js';
import { byId } from './dom.js';
import { ESCAPE, onEscape } from './keys.js';

const sectionOf = key => key.split('.').slice(0, -1).join('.');

function complain(problem) {
  byId('guide-problem').textContent = problem;
}

export class Guide {
  constructor(settings) {
    this.settings = settings;
    byId('guide-close').onclick = () => this.cancel();
    byId('guide-link').onclick = () => this.confirm();
    onEscape(ESCAPE.guide, () => !byId('guide').hidden && Boolean(this.cancel()));
  }

  /** The card goes if another experiment is opened, or if its new point is undone. */
  showWork({ opening, edits }) {
    const added = this.link?.added;
    const standing = edits.some(edit => edit.add === added);
    if (opening !== this.opening || (this.link?.seen && !standing)) this.close();
    else if (added && standing) this.link.seen = true;
    this.opening = opening;
  }

  open(text, sections, link) {
    this.link = link;
    complain('');
    byId('guide-text').textContent = text;
    byId('guide-link').hidden = !link;
    byId('guide-close').textContent = link ? 'Cancel' : 'Close';
    byId('guide').hidden = false;
    this.settings.focus(sections);
  }

  close() {
    this.link = undefined;
    byId('guide').hidden = true;
    this.settings.focus(null);
  }

  async confirm() {
    const { key, value } = this.link;
    const refused = await this.settings.refused();
    if (refused) complain(`${refused.key} was refused. Mend it, or press Escape in its field.`);
    else if (await command('set', { key, value })) this.close();
  }

  /** Takes back the new point, and what was set since it was dragged out. */
  async cancel() {
    const { link } = this;
    if (link) await this.settings.revertRefused();
    this.close();
    if (!link) return;
    const { edits } = await get('work');
    for (let left = edits.length - link.editsBefore; left > 0; left--) await command('undo');
  }

  /** Whether a link waits, which nothing else may then push aside. */
  isBusy() {
    if (this.link) complain('Confirm or cancel this link first.');
    return Boolean(this.link);
  }

  select(handle) {
    const section = sectionOf(handle.key || handle.leads);
    if (!this.isBusy()) this.open(`${handle.title}: the panel shows ${section}.`, [section]);
  }

  /** `end` is the handle on which the drag ended, or else a place for a new one. */
  async lead({ leads, leads_to: kind }, end) {
    if (this.isBusy()) return;
    const editsBefore = (await get('work')).edits.length;
    const name = end.name || (await command('add', { kind, at: end }))?.name;
    if (!name) return;
    const section = `${kind}.${name}`;
    this.open(`Choose the settings in the panel. Confirm then sets ${leads} to ${name}.`,
      [sectionOf(leads), section],
      { key: leads, value: name, editsBefore, added: end.name ? null : section });
  }
}
