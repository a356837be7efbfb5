// Put first in the page by offline.py. It times the start, taps a button, and posts the figures.
(async () => {
  const post = (figures) => fetch("/report", { method: "POST", body: JSON.stringify(figures) });
  const until = async (condition) => {
    while (!condition()) await new Promise((resolve) => setTimeout(resolve, 20));
    return performance.now();
  };
  const buttons = () => [...document.querySelectorAll("flt-semantics [role=button]")];
  const words = () => buttons().map((one) => one.ariaLabel ?? one.textContent);
  const text = () => document.querySelector("flt-semantics-host").textContent + words();
  const ours = location.pathname === "/ours/";
  const first = location.search === "?first";
  const toThePad = location.search === "?pad";

  let totals;
  new MutationObserver((changes, observer) => {
    if (!document.querySelector("#totals:not([hidden])")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => (totals = performance.now())));
    // Half a second to see the button and reach it.
    if (toThePad) setTimeout(() => document.getElementById("main-button").click(), 500);
  }).observe(document, { subtree: true, childList: true });

  const screen = await until(() => {
    document.querySelector("flt-semantics-placeholder")?.click();
    return !document.getElementById("loading") && buttons().length;
  });
  let answer;
  if (toThePad) {
    answer = await until(() => words().includes("525 km"));
  } else if (!first) {
    const before = text();
    buttons()[words().findIndex((name) => /^(Tap|Score hand)/.test(name))].click();
    answer = await until(() => text() !== before);
  }
  const marks = performance.getEntriesByType("mark").map((mark) => [mark.name, mark.startTime]);
  await post({ screen, answer, totals, ...Object.fromEntries(marks) });

  if (ours && first) {
    // Gives the site a game under way, as another tab would.
    const bytes = new Uint8Array(await (await fetch("/store")).arrayBuffer());
    const name = await (await fetch("/store-name")).text();
    const storage = (await import(`/ours/${SITE.app}/storage.js`)).storageOf(NAME);
    const node = { contents: bytes, usedBytes: bytes.length };
    const nothing = () => {};
    const FS = { readdir: () => [name], lookupPath: () => ({ node }), isDir: nothing };
    storage.attach({ ...FS, mkdirTree: nothing, unlink: nothing, writeFile: nothing });
    await storage.pull();
    await storage.push();
    await until(() => notes.get("totals")?.includes("2,825"));
    await until(() => performance.getEntriesByName("kept").length);
  }
  // Leaving the page has the browser write out what it keeps.
  location.replace("/left.html");
})();
