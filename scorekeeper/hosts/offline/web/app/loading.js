// The loading screen: the last totals, and how far the start has got.

import { countDownloads } from "./downloads.js";

const STEPS = { python: 0.4, app: 0.4, flutter: 0.15 };
const GLANCE = `${python.name} glance`;

export function remember(glance) {
  try {
    localStorage.setItem(GLANCE, glance);
  } catch {
    // Only a courtesy.
  }
}

export async function loadingScreen(texts) {
  const received = new Map();
  const done = new Set();
  let ended = false;
  let view = null;

  // Which of its builds Flutter chose, as far as its downloads have told.
  function variant() {
    const builds = Object.entries(SITE.downloads);
    const seen = ([, files]) => Object.keys(files).filter((path) => received.has(path)).length;
    return builds.reduce((best, build) => (seen(build) > seen(best) ? build : best))[0];
  }

  function show() {
    if (ended || !view) return;
    const files = Object.entries(SITE.downloads[variant()]);
    const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
    const bytes = sum(files.map(([path, size]) => Math.min(received.get(path) ?? 0, size)));
    const fetched = bytes / sum(files.map(([, size]) => size));
    const started = sum([...done].map((step) => STEPS[step]));
    const progress = python.cached ? 0.05 + started : 0.8 * fetched + 0.2 * started;
    view.progress.value = Math.max(view.progress.value, progress);
    const doing = python.cached || fetched === 1 ? texts.starting : texts.downloading;
    if (view.doing.textContent !== doing) view.doing.textContent = doing;
  }

  const screen = {
    variant,
    downloaded(url, bytes) {
      const path = url.slice(ROOT.href.length);
      received.set(path, Math.max(received.get(path) ?? 0, bytes));
      show();
    },
    step(name) {
      done.add(name);
      show();
    },
    fail(cause) {
      console.error(cause);
      if (ended) return;
      ended = true;
      view.doing.textContent = texts.failed;
      view.progress.hidden = true;
      Object.assign(view.retry, { hidden: false, textContent: texts.retry });
    },
    end() {
      ended = true;
      python.drawn();
    },
  };

  countDownloads(screen.downloaded, !python.cached);
  flet.flutterAppLoaded.then(() => screen.step("flutter"));
  addEventListener("unhandledrejection", ({ reason }) => done.has("flutter") || screen.fail(reason));
  while (!document.getElementById("retry")) await new Promise((resolve) => setTimeout(resolve));
  const part = (id) => [id, document.getElementById(id)];
  view = Object.fromEntries(["glance", "progress", "doing", "retry"].map(part));
  showGlance(view.glance);
  show();
  return screen;
}

function showGlance(table) {
  try {
    const { caption, sides } = JSON.parse(localStorage.getItem(GLANCE));
    table.caption.textContent = caption;
    for (const [name, total, colour] of sides) {
      const row = table.tBodies[0].insertRow();
      const heading = row.appendChild(document.createElement("th"));
      heading.textContent = name;
      heading.style.borderColor = colour;
      row.insertCell().textContent = total;
    }
    table.hidden = false;
  } catch {
    // No game under way.
  }
}
