// Small helpers for the page. Text always goes in as text.

export const byId = id => document.getElementById(id);

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Shows a value in a field, unless the user is typing there. */
export function fill(input, value) {
  if (document.activeElement !== input || input.tagName === 'SELECT') input.value = value;
}

/** A whole number as people type it; anything else stays text, for the server to refuse. */
export function typedNumber(input) {
  const text = input.value.trim();
  return /^\d{1,3}([, ]\d{3})+$|^\d+$/.test(text) ? Number(text.replace(/\D/g, '')) : text;
}

export function short(number) {
  if (!Number.isFinite(number)) return '–';
  return Math.abs(number) >= 100 ? number.toFixed(0) : String(Number(number.toPrecision(3)));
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

let noticeTimer;

/** Shows a problem for a few seconds. */
export function notify(message) {
  const notice = byId('notice');
  notice.textContent = message.replace(/^the /, 'The ');
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => { notice.hidden = true; }, 6000);
}
