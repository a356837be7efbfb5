// Answers the worker's questions, and keeps the app on the device. Its globals are boot.js's.

import { deliver, deviceOf, offerReload, toast } from "./device.js";
import { progressBar } from "./progress.js";
import { snapshotsOf } from "./snapshots.js";

const tell = (kind, value) => python.worker.postMessage({ kind, value });
const frame = () => new Promise(requestAnimationFrame);
const snapshots = snapshotsOf(SITE, NAME);
const FOLDERS = [SITE.flutter, SITE.python, SITE.app];

function answerWorker() {
  const device = deviceOf((state) => tell("state", state));
  const progress = progressBar(startup.texts);
  const actions = {
    ...device,
    wrote(outcome) {
      device.wrote(outcome);
      if (outcome === "full") snapshots.giveUp(); // the games need its room more
      if (outcome === "lost") offerReload(startup.texts.storageLost, { reload: () => tell("reloading") });
    },
    remember: (totals) => notes.set("totals", totals),
    speak(language) {
      notes.set("language", language);
      startup.speak(language);
    },
    deliver: (name, bytes, type) => deliver(new File([bytes], name, { type }), startup.texts),
    download: (path) => fetch(new URL(path, ROOT)).then((response) => response.blob()),
    font: (name) => keptFont(name).catch(() => false),
    failed: startup.fail,
    async opened() {
      performance.mark("sent");
      tabNotes.set("start", "finished");
      // Flutter draws what it was just sent in its next frame. A hidden tab has no frames.
      if (!document.hidden) await frame().then(frame);
      python.drawn();
      performance.mark("drawn");
      python.worker.onerror = crashed;
      // Flutter does not recover from a trap in its WebAssembly.
      addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && crashed());
      // Not before: the cache's downloads would slow those that the first screen waits for.
      keepOffline(progress.flutterBuild(), device.setOffline);
    },
  };

  python.hear = async ({ kind, value }) => {
    if (kind === "downloaded") progress.downloaded(...value);
    if (kind === "step") progress.step(value);
    if (kind === "snapshot") performance.mark("from snapshot");
    if (kind === "failed") startup.fail(value);
    if (kind === "crashed") crashed();
    if (kind === "unsaved") {
      tabNotes.set("unsaved", value);
      location.reload();
    }
    if (kind === "question") {
      let result;
      try {
        result = await actions[value.action](...value.values);
      } finally {
        tell("answer", { id: value.id, result });
      }
    }
  };
  watchLinks((link) => tell("link", link));
  python.early.splice(0).forEach(python.hear);
  document.addEventListener("visibilitychange", () => document.hidden || tell("visible"));
}

function crashed() {
  startup.fail("crashed"); // in case the loading screen is still up
  offerReload(startup.texts.crashed);
}

/** Installs the service worker, has it look for a newer build now and then, and reports. */
function keepOffline(flutterBuild, report) {
  let workers;
  try {
    workers = navigator.serviceWorker;
  } catch {
    // All storage is blocked.
  }
  if (!workers) return report("unavailable");
  let complete = false;

  async function check() {
    const { active } = await workers.ready;
    const { port1, port2 } = new MessageChannel();
    active.postMessage(FOLDERS, [port2]);
    const { data } = await new Promise((resolve) => (port1.onmessage = resolve));
    if (complete) return;
    complete = data;
    report(complete ? "ready" : "downloading");
    if (!complete) return;
    if (!notes.get("announced")) toast(startup.texts.offlineReady);
    notes.set("announced", "yes");
    if (await snapshots.beginAttempt()) await takeSnapshot();
    performance.mark("kept");
  }

  /** Another tab may run the newer build, and leave the games in a format that this one lacks. */
  async function offerUpdate() {
    if (!workers.controller) return;
    const newestPage = await (await fetch(ROOT)).text();
    if (FOLDERS.every((folder) => newestPage.includes(folder))) return;
    offerReload(startup.texts.updated, { later: startup.texts.later });
  }
  workers.addEventListener("controllerchange", offerUpdate);

  function register() {
    if (!complete) check();
    offerUpdate();
    workers
      .register(new URL(`service-worker.js?flutter=${flutterBuild}`, ROOT), { updateViaCache: "none" })
      .then((registration) => registration.installing || registration.update())
      .catch((error) => {
        // Any other failure is a lack of network or of room, and the next call tries again.
        const refused = ["SecurityError", "NotSupportedError"].includes(error.name);
        if (refused && !workers.controller) report("unavailable");
      });
  }
  // An installed app is seldom loaded afresh: it is brought back to the front.
  document.addEventListener("visibilitychange", () => document.hidden || register());
  addEventListener("online", register);
  register();
}

/** In a worker of its own, so that the game does not wait and none of it is in the snapshot. */
async function takeSnapshot() {
  const worker = newWorker();
  worker.postMessage({ kind: "snapshot", value: { site: SITE, name: NAME } });
  await new Promise((resolve) => (worker.onmessage = worker.onerror = resolve));
  worker.terminate();
}

if (python.worker) answerWorker();

/**
 * A font's address and content, from the cache that the service worker reads. It is put there
 * from here, because on a first visit a name may need it before that worker is in charge.
 */
async function keptFont(name) {
  const url = new URL(`${SITE.fonts}/${name}`, ROOT).href;
  const cache = await self.caches?.open(`scorekeeper ${ROOT.pathname} ${SITE.fonts}`).catch(() => {});
  let response = await cache?.match(url, { ignoreVary: true });
  if (!response) {
    response = await fetch(url);
    // Some hosts, and the portals of public networks, answer anything with a page.
    if (!response.ok || /html/.test(response.headers.get("Content-Type"))) throw new Error(url);
    await cache?.put(url, response.clone()).catch(() => {});
  }
  return { url, content: await response.blob() };
}
