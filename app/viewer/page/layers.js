// The legend, which switches castes and pheromones on and off, and the cutting plane.

import { byId, cssColour, make, short } from './dom.js';

function swatch(colour) {
  const element = make('span', { className: 'swatch' });
  element.style.background = cssColour(colour);
  return element;
}

const group = (title, rows) => (rows.length ? [make('h2', {}, title), ...rows] : []);

export class Layers {
  /** `askForFrame` is called when something is switched on of which the page may hold nothing. */
  constructor(stage, askForFrame) {
    this.stage = stage;
    this.askForFrame = askForFrame;
    this.off = new Set();
    this.pheromones = [];
    byId('home').onclick = () => stage.home();
    byId('cut-place').oninput = () => this.cut();
    byId('cut-axis').onchange = () => this.placeCut();
  }

  /** The choices are kept by name, so they outlast a reset. */
  toggle(kind, { name, colour }, shown, note) {
    const id = `show-${kind}-${name}`;
    const box = make('input', { type: 'checkbox', id, checked: !this.off.has(id) });
    shown.visible = box.checked;
    box.onchange = () => {
      this.off[box.checked ? 'delete' : 'add'](id);
      shown.visible = box.checked;
      this.stage.redraw();
      this.askForFrame();
    };
    const small = make('small', {}, note);
    return { box, small, row: make('label', {}, box, swatch(colour), name, small) };
  }

  start(world) {
    const { figures, haze, terrain } = this.stage;
    const castes = world.castes.map((caste, i) =>
      this.toggle('caste', caste, figures.castes[i], caste.count).row);
    this.pheromones = world.pheromones.map((pheromone, i) =>
      this.toggle('pheromone', pheromone, haze.volumes[i], ''));
    const soils = [['built', 'built, or carried'], ['dug', 'dug']].map(([key, text]) =>
      make('label', {}, swatch(world.colours[key]), text));
    if (world.target) {
      const target = { name: 'target', colour: world.colours.target };
      soils.push(this.toggle('soil', target, terrain.target, '').row);
    }
    byId('legend').replaceChildren(...group('Castes', castes),
      ...group('Pheromones', this.pheromones.map(({ row }) => row)), ...group('Soil', soils));
    const resized = String(this.size) !== String(world.size);
    this.size = world.size;
    if (resized) {
      this.telling = world.size.map(side => (side - 1) / 2);
      this.placeCut();
    }
  }

  show(state, parts) {
    this.telling = state.cut || this.telling;
    for (const { index, buffer } of parts.filter(part => part.kind === 'pheromone')) {
      const { small } = this.pheromones[index];
      small.textContent = short(new Float32Array(buffer, 0, 1)[0]);
      small.title = 'The concentration at which its colour is strongest';
    }
  }

  wantedPheromones() {
    return this.pheromones.reduce((bits, { box }, i) => bits + (box.checked ? 2 ** i : 0), 0);
  }

  /** Puts the cut where the program finds it most telling; a level one a little above that. */
  placeCut() {
    const axis = byId('cut-axis').value;
    const slider = byId('cut-place');
    slider.hidden = axis === '';
    if (axis !== '') {
      Object.assign(slider, { min: 1, max: this.size[axis] - 2 });
      slider.value = Math.round(this.telling[axis]) + (axis === '2' ? 3 : 0);
    }
    this.cut();
  }

  cut() {
    const axis = byId('cut-axis').value;
    const place = Number(byId('cut-place').value);
    byId('cut-place').title = `${'xyz'[axis]} = ${place}`;
    this.stage.cut = axis === '' ? null : { axis: Number(axis), place };
    this.stage.redraw();
  }
}
