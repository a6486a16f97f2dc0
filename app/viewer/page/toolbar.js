// Play, pause, step, reset, undo, redo, the speed and the seed.

import { command } from './api.js';
import { byId, closeNotice, fill, make, short, typedNumber } from './dom.js';
import { ESCAPE, onEscape, onSpace, onUndo } from './keys.js';

const SPEEDS = [1, 5, 20, 50, 100, 200, 500, 1000, 2000];

function wordsFor({ set, add, seed }) {
  if (set) return Object.entries(set).map(pair => pair.join(' = ')).join(', ');
  return add ? `the new ${add}` : `the reset with seed ${seed}`;
}

function offerSpeeds(present) {
  const speeds = [...new Set([...SPEEDS, present || 1])].sort((a, b) => a - b);
  byId('speed').replaceChildren(...[...speeds, 0].map(value =>
    make('option', { value }, value ? `${value} step${value > 1 ? 's' : ''}/s` : 'fastest')));
  byId('speed').value = present;
}

export class Toolbar {
  constructor() {
    byId('play').onclick = () => this.toggle();
    for (const name of ['step', 'reset', 'undo', 'redo']) byId(name).onclick = () => command(name);
    byId('seed').onchange = event => command('reset', { seed: typedNumber(event.target) });
    byId('speed').onchange = event => command('pace', { speed: Number(event.target.value) });
    byId('notice').onclick = closeNotice;
    onSpace(() => this.toggle());
    onUndo(() => byId('undo').click(), () => byId('redo').click());
    onEscape(ESCAPE.notice, closeNotice);
  }

  /** At its end a run plays again from the start, with the same edits at the same steps. */
  toggle() {
    const { playing, step, limit } = this.state;
    if (!playing && step >= limit) command('seek', { step: 0 });
    command(playing ? 'pause' : 'play');
    // A second press may come before the next frame.
    this.state = { ...this.state, playing: !playing };
  }

  showWork({ edits, undone }) {
    for (const [name, list, keys] of [['Undo', edits, 'Ctrl+Z'], ['Redo', undone, 'Ctrl+Y']]) {
      const button = byId(name.toLowerCase());
      button.disabled = list.length === 0;
      button.title = list.length ? `${name} ${wordsFor(list[list.length - 1])} (${keys})` : '';
    }
  }

  show({ state }) {
    this.state = state;
    byId('play').textContent = state.playing ? 'Pause' : 'Play';
    fill(byId('seed'), state.seed);
    // Setting it would disturb an open list.
    if (state.speed !== this.speed) offerSpeeds(this.speed = state.speed);
    const cost = state.step_seconds ? `${short(1000 * state.step_seconds)} ms a step` : '';
    byId('cost').textContent = cost;
    byId('hash').textContent = state.state_hash ? `state_hash ${state.state_hash}` : '';
  }
}
