// Small helpers for the page. Text always goes in as text.

export const byId = id => document.getElementById(id);

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Whether a field holds text that has not been entered yet. */
export const isTyping = input => input.dataset?.typing !== undefined;

document.addEventListener('input', ({ target }) => {
  if (target.matches('input:not([type]), textarea')) target.dataset.typing = '';
});
for (const type of ['change', 'focusout']) {
  document.addEventListener(type, ({ target }) => delete target.dataset.typing, true);
}

/** Shows a value in a field, unless the user is typing there. */
export function fill(input, value) {
  input.dataset.shown = value;
  if (!isTyping(input) && input.value !== String(value)) input.value = value;
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** A whole number as people type it; anything else stays text, for the server to refuse. */
export function typedNumber(input) {
  const text = input.value.trim();
  return /^\d{1,3}([, ]\d{3})+$|^\d+$/.test(text) ? Number(text.replace(/\D/g, '')) : text;
}

export function short(number, digits = 3) {
  if (!Number.isFinite(number)) return '–';
  const whole = Math.abs(number) >= 10 ** (digits - 1) && Math.abs(number) < 1e9;
  if (whole) return number.toFixed(0);
  const rounded = Number(number.toPrecision(digits));
  const long = rounded !== 0 && (Math.abs(rounded) < 1e-4 || Math.abs(rounded) >= 1e9);
  return long ? rounded.toExponential() : String(rounded);
}

/** The significant digits that tell apart values which lie between these two. */
export function digitsFor(low, high) {
  const size = Math.max(Math.abs(low), Math.abs(high));
  return high > low ? Math.min(3 + Math.max(Math.ceil(Math.log10(size / (high - low))), 0), 15) : 4;
}

export const cssColour = rgb => `#${rgb.toString(16).padStart(6, '0')}`;

/** The canvas's context, cleared and measured in CSS pixels. */
export function penFor(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext('2d');
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = `10px ${getComputedStyle(canvas).fontFamily}`;
  pen.lineJoin = 'round';
  return { pen, width, height };
}

/** Strokes a line through points [x, y], and lifts the pen where y is no number. */
export function strokeLine(pen, points, colour) {
  pen.beginPath();
  let down = false;
  for (const [x, y] of points) {
    if (Number.isFinite(y)) pen[down ? 'lineTo' : 'moveTo'](x, y);
    down = Number.isFinite(y);
  }
  pen.strokeStyle = colour;
  pen.lineWidth = 1.6;
  pen.stroke();
}

export function download(blob, name) {
  const link = make('a', { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

const NOTICE_MILLISECONDS = 8000;
let noticed;
let noticeTimer;

/** Says whether there was one to close. */
export function closeNotice() {
  return !byId('notice').hidden && (byId('notice').hidden = true);
}

/** Shows a message for a few seconds, or if it is lasting until the user closes it. */
export function notify(message, { lasting = false, problem = true } = {}) {
  const notice = byId('notice');
  noticed = message;
  notice.textContent = message.replace(/^the /, 'The ');
  notice.classList.toggle('problem', problem);
  notice.hidden = false;
  clearTimeout(noticeTimer);
  if (!lasting) noticeTimer = setTimeout(closeNotice, NOTICE_MILLISECONDS);
}

/** Closes a message that is no longer true, if it still shows. */
export function withdraw(message) {
  if (message && message === noticed) closeNotice();
}
