// A small chart for the fitness, each score and each of their details.

import { byId, make, penFor, short, strokeLine } from './dom.js';
import { explain } from './tooltip.js';

/** Rows of a step and `count` values. The last is the latest reading, wherever its step lies. */
function rowsIn(parts, count) {
  const timeline = parts.find(part => part.kind === 'timeline');
  const samples = timeline && new Float32Array(timeline.buffer);
  return samples && Array.from({ length: samples.length / (1 + count) },
    (_, row) => samples.subarray(row * (1 + count), (row + 1) * (1 + count)));
}

/** The value of each column, if the frame has a new reading. */
export const latestScores = (parts, count) => rowsIn(parts, count)?.pop().subarray(1);

function makeChart(column) {
  const value = make('output');
  const canvas = make('canvas');
  const caption = make('figcaption', {}, make('span', {}, column.name.split('.').pop()), value,
    make('small', {}, column.unit || ''));
  const figure = make('figure', { className: column.detail ? 'detail' : '' }, caption, canvas);
  figure.dataset.column = column.name;
  explain(figure, () => [column.name, column.help]);
  return { column, figure, value, canvas };
}

/** Points are [step, value]. What lies after the present is drawn faintly. */
function draw({ column, canvas }, points, present, lastStep) {
  const { pen, width, height } = penFor(canvas);
  const known = [...points, present].map(point => point[1]).filter(Number.isFinite);
  const low = Math.min(0, ...known);
  const high = Math.max(column.detail ? 0 : 1, ...known) || 1;
  const left = Math.max(...[low, high].map(end => pen.measureText(short(end)).width)) + 5;
  const [top, bottom, right] = [5, height - 16, width - 1];
  for (const [end, y] of [[high, top], [low, bottom]]) {
    pen.fillStyle = '#e0dad1';
    pen.fillRect(left, y, width, 1);
    pen.fillStyle = '#6f675e';
    pen.fillText(short(end), 0, y + 3.5);
  }
  for (const [text, x, align] of
    [[0, left, 'left'], ['step', (left + right) / 2, 'center'], [lastStep, right, 'right']]) {
    pen.textAlign = align;
    pen.fillText(text, x, height - 3);
  }
  const place = ([step, value]) => [left + (right - left) * step / lastStep,
    bottom + (top - bottom) * (value - low) / (high - low)];
  const after = points.filter(([step]) => step > present[0]);
  const before = points.filter(([step]) => step < present[0]);
  strokeLine(pen, [present, ...after].map(place), '#cfc7bb');
  strokeLine(pen, [...before, present].map(place), column.detail ? '#0072b2' : '#b4530f');
}

export class Charts {
  start(world) {
    this.charts = world.columns.map(makeChart);
    byId('charts').replaceChildren(...this.charts.map(chart => chart.figure));
  }

  show({ state, parts }) {
    const rows = rowsIn(parts, this.charts.length);
    const lastStep = Math.max(state.limit, state.reached, 1);
    // Without a counted score the fitness is always 0, which says nothing.
    this.charts[0].figure.hidden = !state.outcome.some(score => score.counted);
    if (!rows && lastStep === this.lastStep) return;
    Object.assign(this, { rows: rows || this.rows, lastStep });
    this.charts.forEach((chart, i) => {
      const points = this.rows.map(row => [row[0], row[1 + i]]);
      const present = points.pop();
      chart.value.value = short(present[1], chart.column.detail ? 3 : 4);
      draw(chart, points, present, lastStep);
    });
  }
}
