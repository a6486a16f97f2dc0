// Play, pause, step, reset, speed, the step limit and the seed.

import { command } from './api.js';
import { byId, fill, make, short, typedNumber } from './dom.js';

const SPEEDS = [1, 5, 20, 50, 100, 200, 500, 1000, 2000, 0];

export class Toolbar {
  constructor() {
    const toggle = () => command(this.playing ? 'pause' : 'play');
    byId('play').onclick = toggle;
    byId('step').onclick = () => command('step');
    byId('reset').onclick = () => command('reset');
    byId('limit').onchange = event => command('pace', { limit: typedNumber(event.target) });
    byId('seed').onchange = event => command('reset', { seed: typedNumber(event.target) });
    byId('speed').onchange = event => command('pace', { speed: Number(event.target.value) });
    byId('speed').append(...SPEEDS.map(value =>
      make('option', { value }, value ? `${value} step${value > 1 ? 's' : ''}/s` : 'fastest')));
    document.addEventListener('keydown', event => {
      const control = event.target.closest('input, textarea, select, button, summary, tr');
      if (event.key === ' ' && !control) {
        event.preventDefault();
        toggle();
      }
    });
  }

  start(world) {
    this.warmup = world.warmup;
    byId('name').textContent = world.name;
    document.title = `${world.name} · termitune`;
  }

  show(state) {
    this.playing = state.playing;
    byId('play').textContent = state.playing ? 'Pause' : 'Play';
    byId('now').value = state.step;
    byId('progress').value = state.step / Math.max(state.limit, 1);
    fill(byId('limit'), state.limit);
    fill(byId('seed'), state.seed);
    // Setting it would disturb an open list.
    if (state.speed !== this.speed) byId('speed').value = this.speed = state.speed;
    byId('cost').textContent = state.step ? `${short(1000 * state.step_seconds)} ms a step` : '';
    byId('hash').textContent = state.state_hash ? `state_hash ${state.state_hash}` : '';
    byId('phase').textContent = this.phase(state);
    byId('phase').hidden = !this.phase(state);
  }

  phase({ step, limit }) {
    if (step >= limit) return 'Paused at the step limit. Raise it to go on, or reset.';
    if (step > 0 && step < this.warmup) return `Warming up: building starts at step ${this.warmup}`;
    return '';
  }
}
