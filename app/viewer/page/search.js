// The progress of a search, if the program was given its folder, and replaying its evaluations.

import { command, get } from './api.js';
import { byId, make, short, typedNumber } from './dom.js';
import { SearchChart } from './search-chart.js';

const POLL_GAP = 2000;
const LISTED = 20;

const scored = [];
let count = 0;
let search;
let chart;

async function replay(id) {
  if (!await command('replay', id === undefined ? {} : { id })) return;
  search.replayed = id === undefined ? -1 : id;
  show();
  command('play');
}

function listRow({ id, generation, seed, fitness }) {
  const cells = [id, generation, seed, fitness.toFixed(4)].map(text => make('td', {}, text));
  return make('tr', {
    className: id === search.replayed ? 'chosen' : '',
    tabIndex: 0,
    onclick: () => replay(id),
    onkeydown: event => { if (event.key === 'Enter') replay(id); },
  }, ...cells);
}

function describe({ state, budget, validation, replayed }) {
  const shown = { '-1': 'the recommendation', '-2': "the experiment's own values" };
  const verdict = validation
    ? `The recommendation's mean fitness on ${validation.seeds} unseen seeds is ` +
      `${short(validation.mean)}. `
    : '';
  return [make('strong', {}, `The search is ${state}`),
    `: ${count}${budget ? ` of ${budget}` : ''} evaluations. ${verdict}` +
    `You see ${shown[replayed] || `evaluation ${replayed}`}.`];
}

function show() {
  const total = Math.max(Number(search.budget), count, 1);
  byId('search-state').replaceChildren(...describe(search));
  byId('search-progress').value = search.state === 'finished' ? 1 : count / total;
  byId('replay-best').disabled = !search.recommended;
  const best = [...scored].sort((a, b) => b.fitness - a.fitness).slice(0, LISTED);
  byId('search-rows').replaceChildren(...best.map(listRow));
  chart.draw(scored, total, search.generations, search.replayed);
}

function chooseTab(name) {
  for (const button of byId('tabs').children) {
    button.setAttribute('aria-pressed', button.dataset.tab === name);
    byId(button.dataset.tab).hidden = button.dataset.tab !== name;
  }
  if (name === 'search') show();
}

function setUp() {
  chart = new SearchChart(byId('search-chart'), replay);
  byId('tabs').hidden = false;
  for (const button of byId('tabs').children) button.onclick = () => chooseTab(button.dataset.tab);
  byId('replay-best').onclick = () => replay();
  byId('replay-id').onchange = ({ target }) => target.value && replay(typedNumber(target));
  chooseTab('search');
}

async function look() {
  const before = JSON.stringify(search);
  search = (await get('search', { first: count })).search;
  if (!search) return;
  const { id, generation, seed, fitness } = search.evaluations;
  id.forEach((_, i) => {
    if (fitness[i] === null) return;
    scored.push({ id: id[i], generation: generation[i], seed: seed[i], fitness: fitness[i] });
  });
  count += id.length;
  if (!chart) setUp();
  else if (JSON.stringify(search) !== before) show();
}

export async function watchSearch() {
  // The loop that asks for frames tells the user if the program is gone.
  await look().catch(() => {});
  if (search !== null) setTimeout(watchSearch, POLL_GAP);
}
