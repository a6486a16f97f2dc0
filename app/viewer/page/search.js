// The progress of a search, if the program was given its folder, and replaying its evaluations.

import { command, get } from './api.js';
import { byId, counted, digitsFor, make, short, typedNumber } from './dom.js';
import { SearchChart } from './search-chart.js';

const POLL_GAP = 2000;

// In place of an evaluation's id.
const [BEST, OWN_VALUES, NOTHING] = [-1, -2, -3];

async function replay(id) {
  if (await command('replay', id === undefined ? {} : { id })) command('play');
}

function describeValidation({ validation, state }, digits) {
  if (!validation) return '';
  const { mean, seeds, failures, breaks } = validation;
  return `The recommendation's mean fitness on ${counted(seeds, 'unseen seed')} ` +
    `${state === 'finished' ? '' : 'so far '}is ${short(mean, digits)}` +
    `${failures ? `; it failed on ${failures} more` : ''}${breaks ? '; it breaks a limit' : ''}. `;
}

function describeReplayed(replayed, { state, outdated }) {
  if (replayed === OWN_VALUES) return "the experiment's own values";
  if (replayed === NOTHING) return 'a shipped experiment, which is no part of this search';
  if (replayed !== BEST) return `evaluation ${replayed}${outdated ? ' of an earlier search' : ''}`;
  if (outdated) return 'an earlier guess, not the present recommendation';
  return state === 'finished' ? 'the recommendation' : 'the best guess so far';
}

export class Search {
  constructor() {
    this.chart = new SearchChart(byId('search-chart'), replay);
    for (const tab of byId('tabs').children) tab.onclick = () => this.chooseTab(tab.dataset.tab);
    byId('replay-best').onclick = () => replay();
    byId('replay-id').onchange = ({ target }) => target.value && replay(typedNumber(target));
    setInterval(() => this.look(), POLL_GAP);
  }

  showWork(work) {
    const restarted = work.viewer !== this.work?.viewer;
    const reopened = work.opening !== this.work?.opening;
    this.work = work;
    if (restarted) {
      this.rows = [];
      this.search = undefined;
      byId('tabs').hidden = !('replayed' in work);
      this.chooseTab('replayed' in work ? 'search' : 'settings');
    }
    if (reopened && this.search) this.search.outdated = false;
    if (reopened) this.look();
  }

  show({ state: { seed } }) {
    this.seed = seed;
    if (this.search) this.describe();
  }

  chooseTab(name) {
    for (const button of byId('tabs').children) {
      button.setAttribute('aria-pressed', button.dataset.tab === name);
      byId(button.dataset.tab).hidden = button.dataset.tab !== name;
    }
    if (this.search) this.draw();
  }

  async look() {
    const { work, rows } = this;
    if (!work || !('replayed' in work)) return;
    const first = rows.length;
    // The loop that asks for frames tells the user if the program is gone.
    const { search, viewer } = await get('search', { first }).catch(() => ({}));
    const overtaken = rows !== this.rows || first !== rows.length;
    if (!search || viewer !== this.work.viewer || overtaken) return;
    if (first > 0 && search.epoch !== this.search.epoch) {
      this.rows = [];
      return this.look();
    }
    const { id, generation, seed, fitness } = search.evaluations;
    id.forEach((_, i) =>
      rows.push({ id: id[i], generation: generation[i], seed: seed[i], fitness: fitness[i] }));
    const changed = JSON.stringify(search) !== JSON.stringify(this.search);
    this.search = search;
    const listed = search.ranking.best.map(run => run.fitness);
    this.digits = digitsFor(Math.min(...listed), Math.max(...listed));
    if (changed) this.draw();
  }

  describe() {
    const { search, rows, work } = this;
    const failed = rows.filter(row => row.fitness === null).length;
    const others = [work.edits.some(edit => !('seed' in edit)) && 'with your changes',
      this.seed !== work.seed && `on seed ${this.seed} in place of ${work.seed}`].filter(Boolean);
    byId('search-state').replaceChildren(make('strong', {}, `The search is ${search.state}`),
      `: ${rows.length}${search.budget ? ` of ${search.budget}` : ''} evaluations` +
      `${failed ? `, of which ${failed} gave no fitness` : ''}. ` +
      describeValidation(search, this.digits) +
      `You see ${describeReplayed(work.replayed, search)}` +
      `${others.length ? `, but ${others.join(' and ')}` : ''}.`);
  }

  listRow({ row, fitness, breaks }) {
    const { id, generation, seed } = this.rows[row];
    const texts =
      [id, generation, seed, short(fitness, this.digits) + (breaks ? ', breaks a limit' : '')];
    return make('tr', {
      className: id === this.work.replayed ? 'chosen' : '',
      tabIndex: 0,
      onclick: () => replay(id),
      onkeydown: event => { if (event.key === 'Enter') replay(id); },
    }, ...texts.map(text => make('td', {}, text)));
  }

  draw() {
    const { state, budget, recommended, ranking, generations, scenarios } = this.search;
    const total = Math.max(Number(budget), this.rows.length, 1);
    this.describe();
    byId('search-progress').value = state === 'finished' ? 1 : this.rows.length / total;
    byId('replay-best').disabled = !recommended;
    byId('search-breaking').hidden = ranking.breaking.length === 0;
    byId('search-caption').textContent =
      `The best evaluations${scenarios > 1 ? `, each over its ${scenarios} scenarios` : ''}`;
    byId('search-rows').replaceChildren(...ranking.best.map(run => this.listRow(run)));
    byId('search-command').textContent = this.search.command;
    this.chart.draw(this.rows, total, ranking, generations, this.work.replayed);
  }
}
