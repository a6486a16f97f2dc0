// Keeps the edits and the step in the browser's storage, and offers them again after the program
// was restarted or another experiment was opened.

import { command } from './api.js';
import { byId, counted, notify } from './dom.js';

const ITEM = 'termitune.work';
const MOST_RECORDS = 50;
// In milliseconds, while only the step changes.
const STORING_GAP = 1000;
// In bytes: well within what the program takes in one request.
const BATCH_SIZE = 8000;

const load = () => JSON.parse(localStorage.getItem(ITEM)) || [];
const changesIn = ({ edits }) => edits.filter(edit => !('seed' in edit)).length;

/** Puts a record in the place of that of the same opening. The oldest without changes go first. */
function store(record, opening = record.opening) {
  const records = [record, ...load().filter(other => other.opening !== opening)].filter(Boolean);
  if (records.length > MOST_RECORDS) records.splice(records.map(changesIn).lastIndexOf(0), 1);
  localStorage.setItem(ITEM, JSON.stringify(records));
}

function batchesOf(edits) {
  const batches = [[]];
  for (const edit of edits) {
    const last = batches[batches.length - 1];
    if (last.length && new Blob([JSON.stringify([...last, edit])]).size > BATCH_SIZE) {
      batches.push([edit]);
    } else {
      last.push(edit);
    }
  }
  return batches;
}

export class Keeper {
  constructor() {
    byId('restore').onclick = () => this.restore(this.offered);
    byId('discard').onclick = () => this.forget(this.offered);
    addEventListener('storage', () => this.record && this.offer());
  }

  showWork({ viewer, opening, edits, own, shipped, replayed }) {
    const name = shipped || (replayed >= 0 ? `evaluation ${replayed} of ${own}` : own);
    const before = this.record;
    this.record = { name, viewer, opening, edits };
    this.storedAt = -Infinity;
    const news = [];
    if (before && before.viewer !== viewer) news.push('termitune was restarted.');
    if (before && before.name !== name && changesIn(before)) {
      news.push(`Your changes to ${before.name} are kept, and offered when you open it again.`);
    }
    this.offer();
    if (news.length && !(this.offered && before.name === name)) {
      notify(news.join(' '), { lasting: true, problem: false });
    }
  }

  show({ state: { step, limit, playing } }) {
    Object.assign(this.record, { step, limit });
    if (playing && performance.now() < this.storedAt + STORING_GAP) return;
    this.storedAt = performance.now();
    store(this.record);
  }

  /** A run without changes is worth an offer only if a restart has just ended it. */
  offer() {
    const { name, viewer, opening } = this.record;
    const earlier = load().filter(other => other.name === name && other.opening !== opening);
    this.offered = earlier.find((other, i) =>
      changesIn(other) || (i === 0 && other.viewer !== viewer && other.step > 0 &&
        other.step < other.limit));
    byId('offer').hidden = !this.offered;
    if (!this.offered) return;
    const changes = changesIn(this.offered);
    byId('offer-text').textContent =
      `${this.offered.viewer === viewer ? '' : 'termitune was restarted. '}You left ${name} at ` +
      `step ${this.offered.step}${changes ? `, with ${counted(changes, 'change')}` : ''}.`;
  }

  forget({ opening }) {
    store(undefined, opening);
    this.offer();
  }

  async restore(record) {
    // What it replaces is offered in its turn.
    const replaced = changesIn(this.record) && { ...this.record, opening: -Date.now() };
    if (replaced) store(replaced);
    let kept = 0;
    for (const edits of batchesOf(record.edits)) {
      if (!await command('restore', { kept, edits })) {
        if (replaced && kept === 0) this.forget(replaced);
        return;
      }
      kept += edits.length;
    }
    await command('pace', { limit: record.limit });
    await command('seek', { step: record.step });
    this.forget(record);
  }
}
