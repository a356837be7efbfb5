// What only the page can do for `browser/device.py`: install, persist, stay awake, share.

const VIDEO_SCRIPT = "assets/packages/wakelock_plus/assets/no_sleep.js";
const TOAST_SECONDS = 5;

const add = (parent, tag, properties) =>
  parent.appendChild(Object.assign(document.createElement(tag), properties));

export function deviceOf(changed) {
  const state = {
    installOffer: isInstalled() ? null : whereToInstall(),
    storageRisk: usualRisk(),
    offline: "downloading",
  };
  const set = (news) => changed(JSON.stringify(Object.assign(state, news)));
  set({});

  let prompt;
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    prompt = event;
    set({ installOffer: "prompt" });
  });
  addEventListener("appinstalled", () => {
    set({ installOffer: null });
    persist(); // browsers grant to an installed app what they refused to a page
  });

  async function persist() {
    const granted = await navigator.storage?.persist?.().catch(() => false);
    if (!granted && !state.storageRisk) set({ storageRisk: "evictable" });
    if (granted && state.storageRisk === "evictable") set({ storageRisk: null });
  }

  let awake = false;
  let lock = Promise.resolve();
  let video;
  function holdLock() {
    if (!hasWakeLock()) {
      // A playing video also keeps the screen on. Flet's client has a script for that.
      if (awake) video ??= add(document.head, "script", { src: VIDEO_SCRIPT });
      return void globalThis.Wakelock?.toggle(awake).catch(() => {});
    }
    lock = lock
      .then(async (held) => {
        if (!awake) return held?.release();
        return held && !held.released ? held : navigator.wakeLock.request("screen");
      })
      .catch(() => {}); // refused on a low battery, or while hidden
  }
  // The browser lets go whenever the page is hidden, and Safari grants it only after a tap.
  document.addEventListener("visibilitychange", holdLock);
  addEventListener("pointerup", holdLock, { capture: true });

  return {
    setOffline: (offline) => set({ offline }),
    keepAwake(wanted) {
      awake = wanted;
      holdLock();
    },
    async install() {
      await prompt?.prompt();
      set({ installOffer: null }); // a prompt serves once
    },
    wrote(outcome) {
      if (outcome === "refused") set({ storageRisk: "refused" });
      if (outcome !== "changed") return;
      // Asked once there is something to keep, since Firefox puts the question to the user.
      if (state.storageRisk === "refused") set({ storageRisk: usualRisk() });
      persist();
    },
  };
}

function hasWakeLock() {
  // In a home-screen app, the lock does nothing before iOS 18.4. An iPad gives Safari's version.
  const version = /(?:CPU (?:iPhone )?OS |Version\/)(\d+)[._](\d+)/.exec(navigator.userAgent);
  const tooOld = version && version[1] * 100 + Number(version[2]) < 1804;
  if (navigator.standalone && tooOld) delete Navigator.prototype.wakeLock; // the script looks too
  return "wakeLock" in navigator;
}

const isApple = () => navigator.vendor.startsWith("Apple");
const isInstalled = () => navigator.standalone || matchMedia("(display-mode: standalone)").matches;

/** Apple's engine erases a site's data after seven days without a visit, unless it is installed. */
const usualRisk = () => (isApple() && !isInstalled() ? "expires" : null);

/** For the browsers that have no prompt of their own. */
function whereToInstall() {
  if (/iPhone|iPad|iPod/.test(SITE.userAgent)) return "home_screen";
  if (isApple()) return "dock";
  return /Android.*Firefox/.test(SITE.userAgent) ? "menu" : null;
}

/** A bar over the app, with Reload, and with a way to close it if `later` names one. */
export function offerReload(text, { reload = () => location.reload(), later } = {}) {
  document.getElementById("reload")?.remove();
  const bar = add(document.body, "div", { id: "reload", role: "alert" });
  add(bar, "p", { textContent: text });
  add(bar, "button", { textContent: startup.texts.reload, onclick: reload });
  if (later) add(bar, "button", { textContent: later, onclick: () => bar.remove() });
}

/** Says something over the app for a few seconds. Taps go through it. */
export function toast(text) {
  const element = add(document.body, "p", { id: "toast", role: "status", textContent: text });
  setTimeout(() => element.remove(), 1000 * TOAST_SECONDS);
}

/** Hands a file to the user: by the share sheet where there is one, else as a download. */
export async function deliver(file, texts) {
  if (!navigator.canShare?.({ files: [shareable(file)] }) || !isShared(file)) return download(file);
  // A computer's share sheet has no way to save, so there the user chooses.
  const computer = matchMedia("(pointer: fine) and (min-width: 900px)").matches;
  if (!computer) {
    const outcome = await share(file);
    // Making the file outlasted the tap that allowed a share: it takes another tap.
    if (outcome !== "NotAllowedError") return settled(outcome, file);
  }
  return offer(file, texts);
}

// Chrome says that it can share any file, then refuses all but a few kinds.
const isShared = (file) => isApple() || /\.(pdf|csv|png|txt|json)$/.test(file.name);

/** Chrome refuses JSON and takes text. The app reads a file by its content, whatever its name. */
function shareable(file) {
  if (isApple() || !file.name.endsWith(".json")) return file;
  return new File([file], `${file.name}.txt`, { type: "text/plain" });
}

function share(file) {
  return navigator.share({ files: [shareable(file)] }).then(
    () => "shared",
    (error) => error.name,
  );
}

function settled(outcome, file) {
  return outcome === "shared" || (outcome !== "AbortError" && download(file));
}

function download(file) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 120000);
  return true;
}

function offer(file, texts) {
  const dialog = add(document.body, "dialog", { id: "file-ready", ariaLabel: file.name });
  add(dialog, "p", { textContent: file.name });
  return new Promise((resolve) => {
    const choices = [
      [texts.share, async () => settled(await share(file), file)],
      [texts.download, () => download(file)],
      [texts.cancel, () => false],
    ];
    for (const [textContent, choice] of choices) {
      add(dialog, "button", { textContent, onclick: () => (resolve(choice()), dialog.close()) });
    }
    dialog.onclose = () => (dialog.remove(), resolve(false));
    dialog.showModal();
  });
}
