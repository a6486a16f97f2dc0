// One parameter in the settings panel, made from its row of the parameter table.

import { post } from './api.js';
import { fill, isTyping, make } from './dom.js';
import { explain } from './tooltip.js';

export const keyOf = param => `${param.section}.${param.name}`;

function limitsOf({ type, min, max, unit }) {
  const forms = { point: 'x y z, where z may be ground+1.', name: 'A name.',
    formula: 'A formula; Enter applies it. `termitune list formulas` names what it may use.' };
  const each = 'x y z, each';
  const kinds = { int: 'A whole number', real: 'A number', size: each, vector: each };
  if (!kinds[type]) return forms[type] || '';
  const range = (min === null ? '' : ` from ${min}`) + (max === null ? '' : ` up to ${max}`);
  return `${kinds[type]}${range}.${unit ? ` Unit: ${unit}.` : ''}`;
}

function effectOf({ editable, live }) {
  if (!editable) return 'It can be set only in the experiment file.';
  return live ? 'A change applies at once.' : 'A change needs a reset.';
}

function makeInput({ type, choices }) {
  if (type === 'choice') {
    return make('select', {}, ...choices.split(' ').map(word => make('option', {}, word)));
  }
  const tag = type === 'formula' ? 'textarea' : 'input';
  return make(tag, { spellcheck: false, autocomplete: 'off' });
}

function describeChanges(events) {
  const steps = edit => events.filter(event => event.edit === edit).map(event => event.step);
  const [edited, timed] = [steps(true), steps(false)];
  return [edited.length && `Applied at step ${edited.join(', ')}.`,
    timed.length && `The experiment sets it at step ${timed.join(', ')}.`]
    .filter(Boolean).join(' ');
}

export class Field {
  constructor(param) {
    this.key = keyOf(param);
    this.param = param;
    this.input = makeInput(param);
    Object.assign(this.input, { id: this.key, disabled: !param.editable });
    if (!['int', 'real', 'choice', 'name'].includes(param.type)) this.input.dataset.words = '';
    this.input.onchange = () => { this.sending = this.send(); };
    this.input.onkeydown = event => this.press(event);
    this.message = make('p', { role: 'status' });
    const label = make('label', { htmlFor: this.key }, param.name);
    this.element = make('div', { className: 'field' }, label, this.input, this.message);
    explain(this.element, () => [this.key, param.help,
      `${limitsOf(param)} Default: ${param.default || 'none'}. ${effectOf(param)}`,
      this.element.classList.contains('changed') && `It was ${this.param.first || 'empty'}.`]);
  }

  press(event) {
    if (event.key === 'Escape' && (this.refused || isTyping(this.input))) {
      event.preventDefault();
      this.revert();
    }
    if (event.key !== 'Enter' || this.param.type !== 'formula') return;
    // A formula is one line, however it wraps. Leaving the box sends it, once.
    event.preventDefault();
    this.input.blur();
    this.input.focus();
  }

  /** Puts the cursor where a message says that the formula's mistake is. */
  pointAt(message) {
    const column = Number(message.match(/column (\d+) of the formula/)?.[1]);
    const place = this.input.value.search(/\S|$/) + column - 1;
    if (column && document.activeElement === this.input) this.input.setSelectionRange(place, place);
  }

  get refused() {
    return this.element.classList.contains('bad');
  }

  /** A refused value stays, with its message, until the user mends it or takes it back. */
  show(param, { edits, events }) {
    const own = events.filter(({ key }) => `${key}.`.startsWith(`${this.key}.`));
    const edited = edits.some(({ set }) => set && this.key in set);
    this.param = param;
    this.note = param.waiting ? 'Press Reset to apply this.' : describeChanges(own);
    this.element.classList.toggle('changed', edited && param.value !== param.first);
    if (this.refused) return;
    fill(this.input, param.value);
    this.message.textContent = this.note;
  }

  async send() {
    const value = this.input.value.trim().replaceAll('\n', ' ');
    try {
      await post('set', { key: this.key, value });
      this.element.classList.remove('bad');
      // So that the space bar plays.
      if ('words' in this.input.dataset && !isTyping(this.input)) this.input.blur();
    } catch (error) {
      this.element.classList.add('bad');
      this.message.textContent = error.message;
      this.pointAt(error.message);
    }
  }

  revert() {
    this.element.classList.remove('bad');
    delete this.input.dataset.typing;
    this.input.value = this.param.value;
    this.message.textContent = this.note;
  }

  matches(words) {
    const text = `${this.key} ${this.param.help}`.toLowerCase();
    return words.every(word => text.includes(word));
  }
}
