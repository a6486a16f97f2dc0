// The legend, which switches layers on and off, the scale of a scalar, and the cutting plane.

import { byId, cssColour, make, short } from './dom.js';

function swatch(colour) {
  const element = make('span', { className: 'swatch' });
  element.style.background = cssColour(colour);
  return element;
}

export class Layers {
  /** `askForFrame` is called when something is switched on of which the page may hold nothing. */
  constructor(stage, askForFrame) {
    this.stage = stage;
    this.askForFrame = askForFrame;
    this.off = new Set();
    this.notes = new Map();
    byId('home').onclick = () => stage.home();
    byId('cut-place').oninput = () => this.cut();
    byId('cut-axis').onchange = () => this.placeCut();
    byId('scalar').onchange = () => this.chooseScalar();
    stage.addEventListener('drawn', () => this.noteCastes());
  }

  start(world) {
    const before = this.world;
    this.world = world;
    this.listed = undefined;
    this.tops = [];
    if (String(before?.size) !== String(world.size)) {
      this.telling = world.size.map(side => (side - 1) / 2);
      this.placeCut();
    }
    if (JSON.stringify(before?.scalars) !== JSON.stringify(world.scalars)) {
      byId('scalar').replaceChildren(
        ...world.scalars.map(({ name }, i) => make('option', { value: i + 1 }, name)),
        make('option', { value: 0 }, 'nothing'));
    }
    byId('scalars').hidden = world.scalars.length === 0;
    byId('scale-bar').style.background = `linear-gradient(90deg, ${world.scale.map(cssColour)})`;
    this.chooseScalar();
  }

  chooseScalar() {
    this.scalar = this.world.scalars[byId('scalar').value - 1];
    byId('scalar').title = this.scalar?.help || '';
    byId('scale').hidden = true;
    this.stage.scalar.hide();
    this.stage.redraw();
    this.askForFrame();
  }

  /** The choices are kept by name, so they outlast a reset. */
  box({ layer, name, index }) {
    const { figurines, haze, terrain } = this.stage;
    const drawn = { caste: figurines.castes, pheromone: haze.volumes, soil: [terrain.target] };
    const id = `show-${layer}-${name}`;
    const box = make('input', { type: 'checkbox', id, checked: !this.off.has(id) });
    drawn[layer][index].visible = box.checked;
    box.onchange = () => {
      this.off[box.checked ? 'delete' : 'add'](id);
      drawn[layer][index].visible = box.checked;
      this.stage.redraw();
      this.askForFrame();
    };
    return box;
  }

  row(row) {
    const note = make('small');
    this.notes.set(`${row.layer} ${row.index}`, note);
    return make('label', { title: row.help }, row.layer ? this.box(row) : make('i'),
      row.colour < 0 ? '' : swatch(row.colour), make('span', {}, row.name), note);
  }

  /** Rows for the soil that a scalar paints over, or for a target of only air, would be false. */
  isDrawn({ name, group, layer }) {
    if (layer === 'soil') return this.stage.terrain.target.children.length > 0;
    return !(this.scalar?.in_soil && group === 'Soil' && name === 'built');
  }

  list(legend) {
    const rows = legend.filter(row => this.isDrawn(row));
    if (JSON.stringify(rows) === this.listed) return;
    this.listed = JSON.stringify(rows);
    this.notes.clear();
    byId('legend').replaceChildren(...rows.flatMap((row, i) =>
      [row.group === rows[i - 1]?.group ? '' : make('h2', {}, row.group), this.row(row)]));
    this.noteCastes();
  }

  noteCastes() {
    this.world?.castes.forEach(({ count }, i) => {
      const times = this.stage.figurines.castes[i].material.uniforms.enlargement.value;
      const note = this.notes.get(`caste ${i}`) || {};
      note.textContent = times > 1 ? `${count}, at ${times}×` : count;
      note.title = times > 1 ? `Drawn at ${times} times their size; zoom in for the true one` : '';
    });
  }

  showScale({ index, buffer }) {
    if (this.world.scalars[index] !== this.scalar) return;
    const [low, high] = new Float32Array(buffer, 0, 2);
    this.stage.scalar.paint(new Uint8Array(buffer, 8), this.scalar.in_soil);
    byId('scale').hidden = false;
    byId('scale-low').textContent = short(low);
    byId('scale-high').textContent = short(high);
    byId('scale-unit').textContent =
      [this.scalar.unit, !this.scalar.in_soil && 'on one plane'].filter(Boolean).join(', ');
  }

  show({ state, parts, legend }) {
    this.stage.telling = this.telling = state.cut || this.telling;
    this.list(legend);
    for (const part of parts) {
      if (part.kind === 'pheromone') this.tops[part.index] = new Float32Array(part.buffer, 0, 1)[0];
      if (part.kind === 'scalar') this.showScale(part);
    }
    this.tops.forEach((top, i) => {
      this.notes.get(`pheromone ${i}`).textContent = top > 0 ? short(top) : 'none';
    });
  }

  /** The volumes to ask for. */
  wanted() {
    const volumes = this.stage.haze?.volumes || [];
    return {
      pheromones: volumes.reduce((bits, { visible }, i) => bits + (visible ? 2 ** i : 0), 0),
      scalar: byId('scalar').value || 0,
    };
  }

  /** Puts the cut where the program finds it most telling. */
  placeCut() {
    const axis = byId('cut-axis').value;
    const slider = byId('cut-place');
    slider.hidden = axis === '';
    if (axis !== '') {
      Object.assign(slider, { min: 1, max: this.world.size[axis] - 2 });
      slider.value = Math.round(this.telling[axis]);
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
