// Captured views. They lie in the browser's database, so a reload loses none and all tabs see them.

function done(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(new Error(`Captured views: ${request.error.message}`));
  });
}

const opening = indexedDB.open('termitune');
opening.onupgradeneeded = () => opening.result.createObjectStore('views', { autoIncrement: true });
const database = done(opening);

async function views(mode) {
  return (await database).transaction('views', mode).objectStore('views');
}

export const countViews = async () => done((await views()).count());
export const discardViews = async () => done((await views('readwrite')).clear());

/** A map from file names to pictures. Each take after the first has a folder. */
export async function allViews() {
  const all = await done((await views()).getAll());
  return new Map(all.map(({ take, name, picture }) =>
    [take > 1 ? `take-${take}/${name}` : name, picture]));
}

/** A new run, or going back in one, starts a new take, so that no view replaces another. */
export async function addView({ run, step, state_hash: hash }, name, picture) {
  const last = (await done((await views()).openCursor(null, 'prev')))?.value;
  // A page that is reloaded just after a capture is asked for the same view again.
  if (last?.run === run && last.step === step && last.hash === hash) return;
  const take = last?.run === run && step > last.step ? last.take : (last?.take || 0) + 1;
  await done((await views('readwrite')).add({ run, step, hash, take, name, picture }));
}
