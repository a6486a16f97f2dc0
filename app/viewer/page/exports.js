// Saving files and pictures. They go through the browser, so they arrive on the user's own machine.

import { command, getExport } from './api.js';
import { byId, download, notify, typedNumber } from './dom.js';
import { zip } from './zip.js';

// The browser holds the captures in memory until they are saved.
const MOST_CAPTURES = 2000;

export class Exports {
  constructor(stage) {
    this.stage = stage;
    this.captures = new Map();
    const menu = byId('export');
    for (const button of menu.querySelectorAll('[data-file]')) {
      button.onclick = () => this.save(button.dataset.file).catch(error => notify(error.message));
    }
    byId('capture').onclick = async () => {
      const name = `${this.stem()}-view.png`;
      download(await stage.capture(), name);
    };
    byId('captures').onclick = () => this.saveCaptures();
    byId('capture-every').onchange = event => this.captureEvery(typedNumber(event.target) || 0);
    document.addEventListener('click', ({ target }) => {
      if (!menu.contains(target) || target.closest('button')) menu.open = false;
    });
    // A page that was open before may have left the run waiting for its pictures.
    byId('capture-every').value = '';
    this.captureEvery(0);
  }

  start(world) {
    this.name = world.name;
  }

  show(state) {
    this.state = state;
  }

  stem(digits = 0) {
    const { seed, step } = this.state;
    return `${this.name}-seed${seed}-step${String(step).padStart(digits, '0')}`;
  }

  /** It pauses first, so that the step in the file's name is the step in the file. */
  async save(file) {
    const { playing } = this.state;
    this.state = await command('pause') || this.state;
    const name = this.stem() + file.slice(file.indexOf('.'));
    download(await getExport(file), name);
    if (playing && this.state.step < this.state.limit) command('play');
  }

  captureEvery(steps) {
    return command('pace', { hold_every: steps });
  }

  async captureAndRelease() {
    const { step } = this.state;
    this.captures.set(`${this.stem(7)}.png`, await this.stage.capture());
    this.countCaptures();
    if (this.captures.size >= MOST_CAPTURES) {
      await command('pause');
      notify(`${MOST_CAPTURES} views are captured. Save them under Export, then play on.`);
    }
    await command('pace', { released: step });
  }

  countCaptures() {
    const count = this.captures.size;
    byId('captures').disabled = count === 0;
    byId('captures').lastElementChild.textContent = count ? `.zip of ${count}` : 'none yet';
  }

  async saveCaptures() {
    const files = this.captures;
    this.captures = new Map();
    this.countCaptures();
    download(await zip(files), `${this.name}-views.zip`);
  }
}
