// The stage that the run is at, and how it has turned out, in words.

import { latestScores } from './charts.js';
import { byId, short } from './dom.js';

// For a run that is under way, and for one that has reached its end.
const VERDICTS = {
  met: ['Aim met', 'Succeeded'],
  partly: ['Partly there', 'Partly succeeded'],
  missed: ['Not yet', 'Failed'],
  broken: ['Not yet', 'Breaks a limit'],
  unstated: ['No pass mark', 'No pass mark'],
  unscored: ['No score', 'No score'],
  goal: ['No swarm', 'No swarm'],
};

function aimOf(outcome) {
  const counted = outcome.filter(score => score.counted);
  const aims = new Set(counted.map(score => score.aim).filter(Boolean));
  if (outcome.some(limit => limit.broken)) return 'broken';
  if (counted.length === 0) return 'unscored';
  return aims.size > 1 ? 'partly' : [...aims][0] || 'unstated';
}

export class Status {
  start({ steps, warmup, columns, castes }) {
    Object.assign(this, { steps, warmup, columns, isGoal: castes.length === 0 });
  }

  showWork({ events }) {
    this.events = [...events].sort((a, b) => a.step - b.step);
  }

  /** What happens at the step of an event. */
  wordsAt({ step }) {
    const all = this.events.filter(event => event.step === step);
    return `${step} ${all[0].words}${all.length > 1 ? `, and ${all.length - 1} more` : ''}`;
  }

  stage({ step, limit, playing, hurrying }) {
    if (hurrying) return 'Simulating up to the step that you chose.';
    if (step >= limit && step >= this.steps) return `The run has ended, after ${step} steps.`;
    if (step >= limit) return `Paused at your step limit; the run has ${this.steps} steps.`;
    if (step === 0 && !playing) return 'Press Play, or the space bar, to start.';
    const before = this.events.filter(event => event.step <= step).pop();
    const after = this.events.find(event => event.step > step && event.step < limit);
    return [step < this.warmup ? 'Warming up.' : playing ? 'Running.' : 'Paused.',
      before && `At step ${this.wordsAt(before)}.`,
      after && `Next, at step ${this.wordsAt(after)}.`].filter(Boolean).join(' ');
  }

  outcome(outcome) {
    if (this.isGoal) return 'This is a goal alone. The command termitune design finds its swarm.';
    const words = outcome.map(({ counted, words }, i) =>
      words || (counted ? `${this.columns[1 + i].name} is ${short(this.values[1 + i])}.` : ''));
    const none = 'There is no aim to meet here: watch what the swarm does.';
    return words.filter(Boolean).join(' ') || none;
  }

  show({ state, parts }) {
    this.values = latestScores(parts, this.columns.length) || this.values;
    const aim = this.isGoal ? 'goal' : aimOf(state.outcome);
    const ended = state.step >= this.steps;
    byId('verdict').textContent = VERDICTS[aim][Number(ended)];
    byId('verdict').className = ended || aim === 'met' ? aim : '';
    byId('outcome').title = byId('outcome').textContent = this.outcome(state.outcome);
    byId('phase').title = byId('phase').textContent = this.stage(state);
  }
}
