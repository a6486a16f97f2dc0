// Keys that work wherever the focus is.

import { isTyping } from './dom.js';

/** What Escape closes or takes back, the most fleeting first. */
export const ESCAPE = { drag: 0, menu: 1, guide: 2, notice: 3 };
const escapes = [];

/** `close` says whether it had anything to close. One press closes one thing. */
export function onEscape(rank, close) {
  escapes[rank] = close;
}

/** In a text of several words, or in one that is being typed, a key is the text's. */
const isText = target => isTyping(target) || target.matches('[type=search], [data-words]');

export function onSpace(action) {
  // Firefox presses a button when the key comes up.
  for (const type of ['keydown', 'keyup']) {
    document.addEventListener(type, event => {
      if (event.key !== ' ' || isText(event.target)) return;
      event.preventDefault();
      if (type === 'keydown' && !event.repeat) action();
    });
  }
}

export function onUndo(undo, redo) {
  document.addEventListener('keydown', event => {
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    if ((key !== 'z' && key !== 'y') || isTyping(event.target)) return;
    event.preventDefault();
    (key === 'y' || event.shiftKey ? redo : undo)();
  });
}

document.addEventListener('keydown', ({ key, target, defaultPrevented }) => {
  // The space bar plays, so Enter ticks a box.
  if (key === 'Enter' && target.type === 'checkbox') target.click();
  if (key !== 'Escape' || defaultPrevented) return;
  if (isTyping(target)) {
    target.value = target.dataset.shown ?? '';
    delete target.dataset.typing;
  } else if (!escapes.some(close => close())) {
    target.blur();
  }
});
