// Installs the service worker, and has it look for a newer build now and then.

export async function keepOffline(variant) {
  try {
    const workers = navigator.serviceWorker;
    workers.controller?.postMessage([SITE.flutter, SITE.python, SITE.app]);
    const script = new URL(`service-worker.js?flutter=${variant}`, ROOT);
    const register = () =>
      workers
        .register(script, { updateViaCache: "none" })
        .then((registration) => registration.installing || registration.update())
        .catch(() => {}); // offline, or no room: the next start tries again
    // An installed app is seldom loaded afresh: it is brought back to the front.
    document.addEventListener("visibilitychange", () => document.hidden || register());
    addEventListener("online", register);
    await register();
  } catch (error) {
    console.warn("This browser will not keep the app for offline use.", error);
  }
}
