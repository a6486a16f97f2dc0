// Saving files and pictures. They go through the browser, so they arrive on the user's own machine.

import { command, get, getExport } from './api.js';
import { addView, allViews, countViews, discardViews } from './captures.js';
import { byId, download, fill, notify, typedNumber } from './dom.js';
import { ESCAPE, onEscape } from './keys.js';
import { zip } from './zip.js';

// The ZIP file is put together in memory.
const MOST_CAPTURES = 2000;

const showing = promise => promise.catch(error => notify(error.message));

export class Exports {
  constructor(stage) {
    this.stage = stage;
    const menu = byId('export');
    for (const button of menu.querySelectorAll('[data-file]')) {
      button.onclick = () => showing(this.save(button.dataset.file));
    }
    byId('capture').onclick = async () => {
      const name = `${this.stem()}-view.png`;
      download(await stage.capture(), name);
    };
    byId('captures').onclick = () => showing(this.saveCaptures());
    byId('discard-captures').onclick = () => showing(discardViews().then(() => this.count()));
    byId('capture-every').onchange = event => {
      this.captureEvery(typedNumber(event.target) || 0);
      this.queueToCapture(true);
    };
    menu.ontoggle = () => showing(this.count());
    document.addEventListener('click', ({ target }) => {
      if (!menu.contains(target) || target.closest('button')) menu.open = false;
    });
    onEscape(ESCAPE.menu, () => menu.open && !(menu.open = false));
    this.queueToCapture(false);
    showing(this.count());
  }

  /** One tab captures: that in which the user last asked for it, or once that is gone another. */
  queueToCapture(steal) {
    if (this.capturing) return;
    this.queued?.abort();
    this.queued = steal ? null : new AbortController();
    const options = steal ? { steal } : { signal: this.queued.signal };
    let granted = false;
    navigator.locks.request('termitune.capture', options, () => {
      granted = this.capturing = true;
      return new Promise(() => {});
    }).catch(() => {
      if (!granted) return;
      this.capturing = false;
      this.queueToCapture(false);
    });
  }

  start(world) {
    this.name = world.name;
  }

  /** A program that was restarted knows nothing of the captures. */
  showWork({ viewer }) {
    if (viewer !== this.viewer && this.state?.hold_every) this.captureEvery(this.state.hold_every);
    this.viewer = viewer;
  }

  show({ state }) {
    this.state = state;
    fill(byId('capture-every'), state.hold_every || '');
    byId('export').classList.toggle('capturing', state.hold_every > 0);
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
    if (file.endsWith('.ini') && (await get('settings')).some(param => param.waiting)) {
      notify('The file replays this run, so it lacks the values that wait for a reset. ' +
        'To save them, reset and export again.', { lasting: true, problem: false });
    }
    if (playing && this.state.step < this.state.limit) command('play');
  }

  captureEvery(steps) {
    return command('pace', { hold_every: steps });
  }

  async captureAndRelease() {
    const { state } = this;
    if (!this.capturing) return;
    if (await countViews() >= MOST_CAPTURES) {
      if (state.playing) await command('pause');
      notify(`${MOST_CAPTURES} views are captured. Save and discard them under Export to play on.`);
      return;
    }
    await addView(state, `${this.stem(7)}.png`, await this.stage.capture());
    await this.count();
    await command('pace', { released: state.step });
  }

  async count() {
    const count = await countViews();
    byId('captures').disabled = byId('discard-captures').disabled = count === 0;
    byId('captures').lastElementChild.textContent = count ? `.zip of ${count}` : 'none yet';
  }

  async saveCaptures() {
    download(await zip(await allViews()), `${this.name}-views.zip`);
  }
}
