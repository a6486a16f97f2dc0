// A small chart for the fitness, each score and each of their details.

import { byId, make, penFor, short, strokeLine } from './dom.js';
import { explain } from './tooltip.js';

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

function draw({ column, canvas }, steps, values, lastStep) {
  const { pen, width, height } = penFor(canvas);
  const known = values.filter(Number.isFinite);
  const low = Math.min(0, ...known);
  const high = Math.max(column.detail ? 0 : 1, ...known) || 1;
  const left = Math.max(...[low, high].map(end => pen.measureText(short(end)).width)) + 5;
  const [top, bottom] = [5, height - 5];
  for (const [end, y] of [[high, top], [low, bottom]]) {
    pen.fillStyle = '#6f675e';
    pen.fillText(short(end), 0, y + 3.5);
    pen.fillStyle = '#e0dad1';
    pen.fillRect(left, y, width, 1);
  }
  const points = values.map((value, i) => [
    left + (width - left - 1) * steps[i] / lastStep,
    bottom + (top - bottom) * (value - low) / (high - low)]);
  strokeLine(pen, points, column.detail ? '#0072b2' : '#b4530f');
}

export class Charts {
  start(world) {
    this.charts = world.columns.map(makeChart);
    byId('charts').replaceChildren(...this.charts.map(chart => chart.figure));
  }

  show(state, parts) {
    const timeline = parts.find(part => part.kind === 'timeline');
    if (!timeline) return;
    const samples = new Float32Array(timeline.buffer);
    const width = 1 + this.charts.length;
    const series = index =>
      Array.from({ length: samples.length / width }, (_, row) => samples[row * width + index]);
    const steps = series(0);
    this.charts.forEach((chart, i) => {
      const values = series(1 + i);
      const latest = values[values.length - 1];
      const fixed = !chart.column.detail && Number.isFinite(latest);
      chart.value.value = fixed ? latest.toFixed(3) : short(latest);
      draw(chart, steps, values, Math.max(state.limit, state.step, 1));
    });
  }
}
