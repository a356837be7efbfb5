// Keeps the snapshot of Python's memory on the device. It lies in the cache of the app's own
// folder, so it goes when that build does. No failure here is worse than a slower start.

const MOST_ATTEMPTS = 3;

export function snapshotsOf(site, name) {
  const url = new URL("snapshot", import.meta.url);
  const cacheName = `${name} ${site.app}`;
  // Pyodide sets itself up by what the browser can do, which an update may change.
  const stamp = encodeURIComponent(`${site.python} ${site.userAgent}`);

  /** What is kept for this build and this browser: a snapshot's facts, or a count of attempts. */
  async function stored() {
    const response = await caches.match(url, { cacheName });
    if (response?.headers.get("stamp") !== stamp) return { facts: { attempts: 0 } };
    return { response, facts: JSON.parse(response.headers.get("facts")) };
  }

  async function put(body, facts) {
    const headers = { stamp, facts: JSON.stringify(facts) };
    await (await caches.open(cacheName)).put(url, new Response(body, { headers }));
  }

  const actions = {
    /**
     * True if a snapshot should be made now. The attempt is noted first: it doubles the page's
     * memory, and a phone that kills the page for that must not do so at every start.
     */
    async beginAttempt() {
      const { facts } = await stored();
      if (facts.digest || facts.attempts >= MOST_ATTEMPTS) return false;
      await put("", { attempts: facts.attempts + 1 });
      return true;
    },

    /** The snapshot, if there is one and it is whole. */
    async load() {
      const { response, facts } = await stored();
      if (!facts.digest) return;
      const memory = await response.arrayBuffer().catch(() => new ArrayBuffer());
      if ((await digest(memory)) === facts.digest) return { ...facts, memory: new Uint8Array(memory) };
      await (await caches.open(cacheName)).delete(url);
    },

    save: async ({ memory, ...facts }) => put(memory, { ...facts, digest: await digest(memory) }),

    /** Frees the snapshot's room, and makes no other for this build in this browser. */
    async giveUp() {
      await (await caches.open(cacheName)).delete(url);
      await put("", { attempts: MOST_ATTEMPTS });
    },
  };
  const quietly = (action) => (value) => action(value).catch((error) => console.warn(error));
  return Object.fromEntries(Object.entries(actions).map(([key, action]) => [key, quietly(action)]));
}

async function digest(bytes) {
  return new Uint32Array(await crypto.subtle.digest("SHA-256", bytes)).join("-");
}
