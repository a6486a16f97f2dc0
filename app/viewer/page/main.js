// Asks for frames while anything changes, and hands each to the parts of the page.

import { About } from './about.js';
import { commands, get, getFrame } from './api.js';
import { Charts } from './charts.js';
import { byId, notify, withdraw } from './dom.js';
import { Exports } from './exports.js';
import { Guide } from './guide.js';
import { Handles } from './handles.js';
import { Keeper } from './keeper.js';
import { Labels } from './labels.js';
import { Layers } from './layers.js';
import { Stage } from './scene/stage.js';
import { Search } from './search.js';
import { Settings } from './settings.js';
import { Status } from './status.js';
import { Timeline } from './timeline.js';
import { Toolbar } from './toolbar.js';

// In milliseconds. Pheromones and scalars are most of a frame's bytes and change slowly.
const FRAME_GAP = 30;
const VOLUME_GAP = 200;
const IDLE_GAP = 1000;

const NO_FRAME = { state: { run: 0 }, terrain: 0, timeline: 0 };

const stage = new Stage(byId('view'));
const layers = new Layers(stage, () => wake());
const settings = new Settings();
const guide = new Guide(settings);
const exporter = new Exports(stage);

// Each may have `start(world)` for a new run, `showWork(work)` for a new edit, and `show(frame)`.
const parts = [stage, layers, new Labels(stage), new Handles(stage, guide), guide, new Toolbar(),
  new About(), new Status(), new Timeline(), new Charts(), exporter, new Keeper(), new Search(),
  settings];

let last = NO_FRAME;
let work = {};
let volumesDue = 0;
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

async function showFrame(withVolumes) {
  const frame = await getFrame({
    run: last.state.run,
    terrain: last.terrain,
    timeline: last.timeline,
    ...withVolumes && layers.wanted(),
  });
  const { state, world } = frame;
  const news = state.edit !== work.edit && await get('work');
  // Something was edited between the two answers, so the frame is out of date.
  if (news && news.edit !== state.edit) return showFrame(withVolumes);
  work = news || work;
  for (const part of parts) {
    if (world) part.start?.(world);
    if (news) part.showWork?.(work);
    part.show?.(frame);
  }
  last = frame;
  await settings.refresh(state);
  // A picture that stays, or is saved, must be of one step throughout.
  if ((!state.playing || state.held) && (!withVolumes || world)) return showFrame(true);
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
    const withVolumes = !last.state.playing || start >= volumesDue;
    if (withVolumes) volumesDue = start + VOLUME_GAP;
    await showFrame(withVolumes);
    await drawn();
  }
  if (last.state.held) await exporter.captureAndRelease();
  await rest(last.state.playing ? start + FRAME_GAP - performance.now() : IDLE_GAP);
}

async function follow() {
  let problem;
  for (;;) {
    try {
      await turn();
      withdraw(problem);
    } catch (error) {
      notify(problem = error.message, { lasting: true });
      // The program may come back with another experiment.
      last = NO_FRAME;
      woken = false;
      await rest(IDLE_GAP);
    }
  }
}

commands.addEventListener('command', wake);
follow();
