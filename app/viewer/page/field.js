// One parameter in the settings panel, made from its row of the parameter table.

import { post } from './api.js';
import { fill, make } from './dom.js';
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
  return make(type === 'formula' ? 'textarea' : 'input', { spellcheck: false, autocomplete: 'off' });
}

export class Field {
  constructor(param) {
    this.key = keyOf(param);
    this.param = param;
    this.input = makeInput(param);
    Object.assign(this.input, { id: this.key, disabled: !param.editable });
    this.input.onchange = () => this.send();
    this.input.onkeydown = event => this.press(event);
    this.message = make('p', { role: 'status' });
    const label = make('label', { htmlFor: this.key }, param.name);
    this.element = make('div', { className: 'field' }, label, this.input, this.message);
    explain(this.element, () => [this.key, param.help,
      `${limitsOf(param)} Default: ${param.default || 'none'}. ${effectOf(param)}`]);
  }

  press(event) {
    if (event.key === 'Escape') this.revert();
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

  /** `first` is the value that the page met it with. */
  show(param, first) {
    this.param = param;
    this.element.classList.toggle('changed', param.value !== first);
    if (this.element.classList.contains('bad')) return;
    fill(this.input, param.value);
    if (param.waiting) this.message.textContent = 'Press Reset to apply this.';
    else this.message.textContent = this.applied || '';
  }

  async send() {
    const value = this.input.value.trim().replaceAll('\n', ' ');
    try {
      const { step } = await post('set', { key: this.key, value });
      this.applied = step > 0 && this.param.live ? `Applied at step ${step}.` : '';
      this.element.classList.remove('bad');
    } catch (error) {
      this.element.classList.add('bad');
      this.message.textContent = error.message;
      this.pointAt(error.message);
    }
  }

  /** Drops a refused value, and what was said of the run so far. */
  forget() {
    this.applied = '';
    this.element.classList.remove('bad');
  }

  revert() {
    this.forget();
    this.input.value = this.param.value;
    this.message.textContent = '';
  }

  matches(words) {
    const text = `${this.key} ${this.param.help}`.toLowerCase();
    return words.every(word => text.includes(word));
  }
}
