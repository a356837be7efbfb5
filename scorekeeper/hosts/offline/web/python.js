// Part of the page itself, so that Python is on its way before anything else is fetched.
const ROOT = new URL("..", document.baseURI);
const python = {
  worker: new Worker(new URL(`${SITE.app}/worker.js`, ROOT), { type: "module" }),
  // Games belong to a site's path: an origin such as a GitHub Pages account holds many sites.
  name: `scorekeeper ${ROOT.pathname}`,
  cached: false,
  drawn: shell.hold(),
  early: [], // what is said before page.js is there to listen
  hear: (news) => python.early.push(news),
};
try {
  python.cached = Boolean(navigator.serviceWorker.controller);
} catch {
  // No service worker on plain HTTP, nor where the browser blocks all storage.
}
python.worker.onerror = (event) => python.hear({ kind: "failed", value: event.message });
python.worker.postMessage({
  kind: "start",
  value: {
    site: SITE,
    name: python.name,
    locales: [...navigator.languages],
    url: location.href,
    counting: !python.cached,
  },
});
// A script of Flutter's that does not arrive.
addEventListener("error", ({ target }) => target.src && python.hear({ kind: "failed" }), true);

// Where all storage is blocked, merely naming these throws, and Flet's client never starts.
for (const name of ["localStorage", "sessionStorage"]) {
  try {
    void globalThis[name].length;
  } catch {
    const nothing = { length: 0, getItem: () => null, setItem() {}, removeItem() {} };
    Object.defineProperty(globalThis, name, { value: nothing });
  }
}

// The three functions that Flet's client calls.
{
  let toFlutter;
  const ready = new Promise((resolve) => {
    python.worker.onmessage = ({ data }) => {
      if (data instanceof Uint8Array) return toFlutter(data);
      if (data.kind === "step" && data.value === "app") resolve();
      python.hear(data);
    };
  });
  globalThis.jsConnect = (id, args, onMessage) => ((toFlutter = onMessage), ready);
  globalThis.jsSend = (id, packet) => python.worker.postMessage(packet, [packet.buffer]);
  globalThis.jsDisconnect = () => {};
}
