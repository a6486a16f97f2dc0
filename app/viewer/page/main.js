// Asks for frames while anything changes, and hands each to the parts of the page.

import { commands, get, getFrame } from './api.js';
import { Charts } from './charts.js';
import { byId, notify } from './dom.js';
import { Exports } from './exports.js';
import { Guide } from './guide.js';
import { Handles } from './handles.js';
import { Layers } from './layers.js';
import { Stage } from './scene/stage.js';
import { watchSearch } from './search.js';
import { Settings } from './settings.js';
import { Toolbar } from './toolbar.js';

// In milliseconds. Pheromones are most of a frame's bytes and change slowly.
const FRAME_GAP = 30;
const PHEROMONE_GAP = 200;
const IDLE_GAP = 1000;

const stage = new Stage(byId('view'));
const layers = new Layers(stage, () => wake());
const toolbar = new Toolbar();
const settings = new Settings();
const handles = new Handles(stage, new Guide(settings));
const charts = new Charts();
const exporter = new Exports(stage);

let last = { state: { run: 0 }, terrain: 0, timeline: 0 };
let pheromonesDue = 0;
let woken = true;
let endRest = () => {};

function wake() {
  woken = true;
  endRest();
}

function rest(milliseconds) {
  return new Promise(resolve => {
    endRest = resolve;
    setTimeout(resolve, woken ? 0 : milliseconds);
  });
}

async function showFrame(withPheromones) {
  const frame = await getFrame({
    run: last.state.run,
    terrain: last.terrain,
    timeline: last.timeline,
    pheromones: withPheromones ? layers.wantedPheromones() : 0,
  });
  const { state, world, parts } = frame;
  for (const part of [stage, layers, handles, toolbar, charts, exporter]) {
    if (world) part.start(world);
    part.show(state, parts);
  }
  last = frame;
  await settings.show(state);
  // A picture that stays, or is saved, must be of one step throughout.
  const complete = withPheromones && !(world && state.step > 0);
  if ((!state.playing || state.held) && !complete) return showFrame(true);
  if (state.held) await exporter.captureAndRelease();
}

/** Resolves once the browser has drawn, or after a while in a tab that it does not draw. */
function drawn() {
  return new Promise(resolve => {
    requestAnimationFrame(resolve);
    setTimeout(resolve, document.hidden ? 0 : IDLE_GAP);
  });
}

async function turn() {
  const start = performance.now();
  const asked = woken || last.state.playing;
  woken = false;
  if (asked || JSON.stringify(await get('state')) !== JSON.stringify(last.state)) {
    const withPheromones = !last.state.playing || start >= pheromonesDue;
    if (withPheromones) pheromonesDue = start + PHEROMONE_GAP;
    await showFrame(withPheromones);
    await drawn();
  }
  await rest(last.state.playing ? start + FRAME_GAP - performance.now() : IDLE_GAP);
}

async function follow() {
  for (;;) {
    await turn().catch(error => {
      notify(error.message);
      // The program may come back with another experiment.
      last = { state: { run: 0 }, terrain: 0, timeline: 0 };
      woken = false;
      return rest(3 * IDLE_GAP);
    });
  }
}

commands.addEventListener('command', wake);
follow();
watchSearch();
