// The fitness of every evaluation of a search, as dots that can be clicked.

import { digitsFor, penFor, short, strokeLine } from './dom.js';
import { hideTooltip, showTooltip } from './tooltip.js';

const MARGIN = { right: 6, top: 18, bottom: 18 };
const REACH = 12;

/** Round numbers below and above every fitness. */
function rangeOf(rows) {
  if (rows.length === 0) return [0, 1];
  const extreme = pick => rows.reduce((found, row) => pick(found, row.fitness), rows[0].fitness);
  const [least, most] = [extreme(Math.min), extreme(Math.max)];
  const unit = 10 ** Math.floor(Math.log10(most - least || Math.abs(most) || 1));
  const [low, high] = [Math.floor(least / unit), Math.ceil(most / unit)];
  return [low * unit, Math.max(high, low + 1) * unit];
}

export class SearchChart {
  constructor(canvas, onChoose) {
    this.canvas = canvas;
    this.rows = [];
    canvas.onpointerleave = hideTooltip;
    canvas.onpointermove = event => {
      const row = this.nearest(event);
      if (!row) return hideTooltip();
      showTooltip(event.clientX + 14, event.clientY + 14,
        [`Evaluation ${row.id}`,
          `fitness ${short(row.fitness, this.digits)}, generation ${row.generation}`]);
    };
    canvas.onclick = event => {
      const row = this.nearest(event);
      if (row) onChoose(row.id);
    };
  }

  nearest({ offsetX, offsetY }) {
    let [found, least] = [null, REACH];
    for (const row of this.rows) {
      const distance = Math.hypot(this.x(row.id) - offsetX, this.y(row.fitness) - offsetY);
      if (distance < least) [found, least] = [row, distance];
    }
    return found;
  }

  drawAxes(pen, count, low, high) {
    for (const fitness of [low, (low + high) / 2, high]) {
      pen.fillStyle = '#e0dad1';
      pen.fillRect(this.x(0), this.y(fitness), this.x(count) - this.x(0), 1);
      pen.fillStyle = '#6f675e';
      pen.fillText(short(fitness, this.digits), 0, this.y(fitness) + 3.5);
    }
    pen.fillText('fitness', 0, 8);
    for (const [share, text, align] of
      [[0, 0, 'left'], [0.5, 'evaluation', 'center'], [1, count, 'right']]) {
      pen.textAlign = align;
      pen.fillText(text, this.x(share * count), this.y(low) + 14);
    }
  }

  drawDots(pen, breaking) {
    pen.textAlign = 'center';
    for (const row of this.rows) {
      const [x, y] = [this.x(row.id), this.y(row.fitness)];
      pen.fillStyle = breaking.has(row) ? '#b3261e' : '#6f675e70';
      if (breaking.has(row)) pen.fillText('×', x, y + 3);
      else pen.fillRect(x - 1.5, y - 1.5, 3, 3);
    }
  }

  /** `rows` are the evaluations so far, of `count` in all. */
  draw(rows, count, { leaders, breaking }, generations, chosen) {
    const { pen, width, height } = penFor(this.canvas);
    this.rows = rows.filter(row => row.fitness !== null);
    const [low, high] = rangeOf(this.rows);
    this.digits = digitsFor(low, high);
    const left = 6 + Math.max(...[low, (low + high) / 2, high]
      .map(fitness => pen.measureText(short(fitness, this.digits)).width));
    this.x = id => left + (width - left - MARGIN.right) * id / count;
    this.y = fitness =>
      MARGIN.top + (height - MARGIN.top - MARGIN.bottom) * (high - fitness) / (high - low);
    this.drawAxes(pen, count, low, high);
    this.drawDots(pen, new Set(breaking.map(row => rows[row])));
    const place = ([id, fitness]) => [this.x(id), fitness === null ? NaN : this.y(fitness)];
    const medians = generations.median.map((median, i) => [generations.evaluations[i], median]);
    // What breaks a limit leads only for want of anything better, and is no answer.
    const bests = leaders.flatMap(({ row, fitness, breaks }, i) =>
      [row, leaders[i + 1]?.row ?? rows.length].map(at => [at, breaks ? null : fitness]));
    strokeLine(pen, medians.map(place), '#0072b2');
    strokeLine(pen, bests.map(place), '#b4530f');
    const row = this.rows.find(({ id }) => id === chosen);
    if (!row) return;
    pen.beginPath();
    pen.arc(this.x(row.id), this.y(row.fitness), 5, 0, 2 * Math.PI);
    pen.strokeStyle = '#26221e';
    pen.stroke();
  }
}
