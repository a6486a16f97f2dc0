// One tooltip for the page, shown while the pointer or the focus is on something.

import { byId, make } from './dom.js';

export function hideTooltip() {
  byId('tooltip').hidden = true;
}

/** Shows a title and paragraphs near the point (x, y), inside the window. */
export function showTooltip(x, y, [title, ...paragraphs]) {
  const tooltip = byId('tooltip');
  tooltip.replaceChildren(make('strong', {}, title),
    ...paragraphs.filter(Boolean).map(text => make('p', {}, text)));
  tooltip.hidden = false;
  tooltip.style.left = '0';
  tooltip.style.left = `${Math.min(x, innerWidth - tooltip.offsetWidth - 8)}px`;
  tooltip.style.top = `${Math.min(y, innerHeight - tooltip.offsetHeight - 8)}px`;
}

/** `texts` gives the title and paragraphs. */
export function explain(element, texts) {
  const show = () => {
    const box = element.getBoundingClientRect();
    showTooltip(box.right + 22, box.top - 6, texts());
  };
  element.addEventListener('pointerenter', show);
  element.addEventListener('focusin', show);
  element.addEventListener('pointerleave', hideTooltip);
  element.addEventListener('focusout', hideTooltip);
}
