// Runs Python. It takes the place of Flet's worker, which starts only once Flutter has.
// The page starts a second one, once for each build, to take the snapshot for later starts.

import { countDownloads } from "./progress.js";
import { MAIN, install, startPython, takeSnapshot, unpack } from "./python.js";
import { snapshotsOf } from "./snapshots.js";
import { storageOf } from "./storage.js";

const answers = new Map();
const links = [];
let questions = 0;
let state;
let onState = () => {};
let onLink = (link) => links.push(link);
let toFlet;
let storage;
let setAside;

const tell = (kind, value) => postMessage({ kind, value });

onmessage = ({ data }) => {
  if (data instanceof Uint8Array) return toFlet(data);
  const { kind, value } = data;
  if (kind === "start") start(value).catch((error) => tell("failed", String(error)));
  if (kind === "snapshot") keepSnapshot(value).finally(() => tell("done"));
  if (kind === "state") onState((state = value));
  if (kind === "link") onLink(value);
  if (kind === "visible") storage.wake();
  if (kind === "reloading") setAside().then(() => tell("unsaved", storage.unsaved()));
  if (kind === "answer") {
    answers.get(value.id)(value.result);
    answers.delete(value.id);
  }
};

/** Has `page.js` do something, and gives its result. */
function ask(action, ...values) {
  return new Promise((resolve) => {
    answers.set(++questions, resolve);
    tell("question", { id: questions, action, values });
  });
}

async function keepSnapshot({ site, name }) {
  await snapshotsOf(site, name).save(await takeSnapshot(site));
}

/** Pyodide and our main module: from the snapshot if it works, and else afresh. */
async function python(site, name, useSnapshot) {
  const snapshots = snapshotsOf(site, name);
  const snapshot = useSnapshot ? snapshots.load() : undefined;
  async function open(options) {
    const pyodide = await startPython(site, options);
    tell("step", "python");
    return [pyodide, pyodide.pyimport(MAIN)];
  }
  try {
    const opened = await open({ snapshot });
    if (await snapshot) tell("snapshot");
    return opened;
  } catch (error) {
    if (!(await snapshot)) throw error;
    console.warn("Starting without the snapshot.", error);
    const opened = await open();
    snapshots.giveUp();
    return opened;
  }
}

async function start({ site, name, locales, url, counting, useSnapshot, unsaved }) {
  if (counting) countDownloads((file, bytes) => tell("downloaded", [file, bytes]), true);
  storage = storageOf(name);
  const [[pyodide, main], pulled] = await Promise.all([
    python(site, name, useSnapshot),
    storage.recover(unsaved).then(storage.pull),
  ]);
  pyodide._api.on_fatal = () => tell("crashed");
  ask("wrote", pulled);
  storage.attach(pyodide.FS);

  const loaded = {};
  const tab = {
    url,
    address: new URL("..", location).href,
    ask,
    locales: () => locales,
    beforeReload: (action) => (setAside = action),
    watch: (listener) => (onState = listener)(state),
    watchLinks(listener) {
      onLink = listener;
      for (const link of links.splice(0)) listener(link);
    },
    // Fetched by the page: a worker begun on a first visit may stay out of the cache's reach.
    load: async (bundle) =>
      (loaded[bundle] ||= await ask("download", `${site.python}/${bundle}.bin`)
        .then((blob) => unpack(new Response(blob)))
        .then((files) => (install(pyodide.FS, site, files), true))
        .catch(() => false)),
    send(packet) {
      const bytes = packet.toJs();
      postMessage(bytes, [bytes.buffer]);
    },
  };
  toFlet = await main.start(tab, storage);
  tell("step", "app");
}
