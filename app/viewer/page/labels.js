// Names and handles over the 3-D view, where no soil can hide them.

import { byId, cssColour, make } from './dom.js';

// More things of one kind than this would bury the structure under their names.
const MOST_NAMED = 12;
// In pixels, about.
const LETTER_WIDTH = 7;
const LINE_HEIGHT = 17;
const GAP = 7;

const CORNERS = [[1, -1], [1, 1], [-1, -1], [-1, 1]];

export class Labels {
  constructor(stage) {
    this.stage = stage;
    this.things = [];
    stage.addEventListener('drawn', () => this.place());
    byId('show-labels').onchange = ({ target }) => { byId('labels').hidden = !target.checked; };
  }

  show({ state: { things } }) {
    const layer = byId('labels');
    const counts = {};
    for (const { kind } of things) counts[kind] = (counts[kind] || 0) + 1;
    // Of things that share a name, such as gates, the first stands for all.
    this.things = things.map((thing, i) => ({
      ...thing,
      many: counts[thing.kind] > MOST_NAMED,
      first: things.findIndex(other => other.label === thing.label) === i,
    })).filter(thing => thing.key || thing.leads || thing.first);
    while (layer.children.length > this.things.length) layer.lastChild.remove();
    while (layer.children.length < this.things.length) layer.append(make('div', {}, make('span')));
    this.things.forEach(({ label, colour, key, leads, many }, i) => {
      const element = layer.children[i];
      element.className = `${key || leads ? 'handle' : ''} ${many ? 'many' : ''}`;
      element.style.setProperty('--colour', cssColour(colour));
      element.firstChild.textContent = label;
    });
  }

  /** A name goes to the first corner of its thing that is free, or else is left to the tooltip. */
  place() {
    const taken = [];
    const isFree = ({ left, right, top }) => !taken.some(other =>
      Math.abs(other.top - top) < LINE_HEIGHT && other.left < right && left < other.right);
    this.things.forEach(({ place, label, many, key }, i) => {
      const element = byId('labels').children[i];
      const { x, y, behind } = this.stage.pixelOf(place);
      const width = LETTER_WIDTH * (label.length + 2);
      const spot = !(many && key) && CORNERS.map(([across, down]) => {
        const left = across > 0 ? x + GAP : x - GAP - width;
        return { left, right: left + width, top: down > 0 ? y + GAP : y - GAP - LINE_HEIGHT };
      }).find(isFree);
      element.hidden = behind;
      element.style.transform = `translate(${x}px, ${y}px)`;
      element.firstChild.hidden = !spot;
      if (!spot) return;
      taken.push(spot);
      element.firstChild.style.transform = `translate(${spot.left - x}px, ${spot.top - y}px)`;
    });
  }
}
