// Requests to the program. A refusal is thrown as an Error with the program's message.

import { notify } from './dom.js';

/** Gets an event `command` after each request that may have changed something. */
export const commands = new EventTarget();

async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error('termitune does not answer. If you start it again, this page goes on.');
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

export async function get(name, values = {}) {
  return (await request(`api/${name}?${new URLSearchParams(values)}`)).json();
}

export async function getExport(file) {
  return (await request(`export/${file}`)).blob();
}

/** The frame's head, in which each part is {kind, index, buffer}. */
export async function getFrame(values) {
  const bytes = await (await request(`api/frame?${new URLSearchParams(values)}`)).arrayBuffer();
  let offset = new Uint8Array(bytes).indexOf(10) + 1;
  const frame = JSON.parse(new TextDecoder().decode(bytes.slice(0, offset)));
  frame.parts = frame.parts.map(([kind, index, length]) => {
    offset += length;
    return { kind, index, buffer: bytes.slice(offset - length, offset) };
  });
  return frame;
}

let queue = Promise.resolve();

/** Commands go one at a time, so that a value typed just before a click on Play comes first. */
export function post(name, values = {}) {
  const result = queue.then(async () => {
    const response = await request(`api/${name}`, { method: 'POST', body: JSON.stringify(values) });
    const answer = await response.json();
    commands.dispatchEvent(new Event('command'));
    if (answer.error) throw new Error(answer.error);
    return answer;
  });
  queue = result.catch(() => {});
  return result;
}

/** As `post`, but shows a refusal to the user and gives undefined. */
export const command = (name, values) => post(name, values).catch(error => notify(error.message));
