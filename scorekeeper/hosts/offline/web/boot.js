// Part of the page itself, so that Python is on its way before anything else is fetched.
startup.require(() => {
  let modules = false; // only a browser that has module workers reads their type
  const options = {
    get type() {
      modules = true;
      throw new Error("no worker is wanted");
    },
  };
  try {
    new Worker("blob:", options).terminate();
  } catch {
    // As intended.
  }
  return modules && DecompressionStream && BroadcastChannel && WebAssembly.Tag;
});

// Where all storage is blocked, merely naming these throws, and Flet's client never starts.
for (const name of ["localStorage", "sessionStorage"]) {
  try {
    void globalThis[name].length;
  } catch {
    const nothing = { length: 0, getItem: () => null, setItem() {}, removeItem() {} };
    Object.defineProperty(globalThis, name, { value: nothing });
  }
}

const ROOT = new URL("..", document.baseURI);
// Games belong to a site's path: an origin such as a GitHub Pages account holds many sites.
const NAME = `scorekeeper ${ROOT.pathname}`;

// Small things that the page keeps, between visits or between reloads, and can do without.
const [notes, tabNotes] = [localStorage, sessionStorage].map((storage) => ({
  get: (key) => storage.getItem(`${NAME} ${key}`),
  set(key, value) {
    try {
      storage.setItem(`${NAME} ${key}`, value);
    } catch {
      // No room.
    }
  },
}));

startup.speak(notes.get("language"));

// An iPad says that it is a Mac, and only a page can tell them apart. Pyodide must know, to avoid
// a crash there, and so its workers are given this name.
const isIPad = /Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;
SITE.userAgent = navigator.userAgent + (isIPad ? " iPad" : "");
const opensAtHome = ["", "#/"].includes(location.hash);

const newWorker = () => new Worker(new URL(`${SITE.app}/worker.js`, ROOT), { type: "module" });
const python = {
  worker: startup.supported && newWorker(),
  cached: false,
  drawn: shell.hold(),
  early: [], // what the worker says before page.js is there to listen
  hear: (news) => python.early.push(news),
};
try {
  python.cached = Boolean(navigator.serviceWorker.controller);
} catch {
  // No service worker on plain HTTP, nor where the browser blocks all storage.
}

if (python.worker) {
  python.worker.onerror = (event) => startup.fail(event.message);
  python.worker.postMessage({
    kind: "start",
    value: {
      site: SITE,
      name: NAME,
      locales: [...navigator.languages],
      url: location.href,
      counting: !python.cached,
      // A start that never ended may have been the snapshot's fault, so a reload does without.
      useSnapshot: tabNotes.get("start") !== "unfinished",
      unsaved: tabNotes.get("unsaved"),
    },
  });
  tabNotes.set("start", "unfinished");
  tabNotes.set("unsaved", "");

  // The three functions that Flet's client calls.
  let toFlutter;
  const ready = new Promise((resolve) => {
    python.worker.onmessage = ({ data }) => {
      if (data instanceof Uint8Array) return toFlutter(data);
      if (data.kind === "step" && data.value === "app") resolve();
      python.hear(data);
    };
  });
  globalThis.jsConnect = (id, args, onMessage) => {
    toFlutter = onMessage;
    // Flutter gets no frames until Python is ready. It would spend them on Flet's spinner, under
    // our loading screen, and with no graphics chip that costs WebKit more than Python does.
    const request = window.requestAnimationFrame;
    ready.then(() => (window.requestAnimationFrame = request));
    window.requestAnimationFrame = (draw) => (ready.then(() => request(draw)), 0);
    return ready;
  };
  globalThis.jsSend = (id, packet) => python.worker.postMessage(packet, [packet.buffer]);
  globalThis.jsDisconnect = () => {};
}
