// Counts bytes as they arrive. Flutter and Pyodide fetch their own files and report nothing.

const STEP = 100000;

/** Reports each file once it is whole, and with `partly` also while it comes. */
export function countDownloads(report, partly) {
  new PerformanceObserver((list) => {
    for (const { name } of list.getEntries()) report(name, Infinity);
  }).observe({ type: "resource", buffered: true });
  if (!partly) return;
  const plain = globalThis.fetch.bind(globalThis);
  globalThis.fetch = async (...request) => {
    const response = await plain(...request);
    // The caller gets the response itself: a rebuilt one would lose the browser's code cache.
    if (response.ok) count(response.clone(), report).catch(() => {});
    return response;
  };
}

async function count(response, report) {
  const reader = response.body.getReader();
  let bytes = 0;
  let reported = 0;
  for (let part; !(part = await reader.read()).done; ) {
    bytes += part.value.length;
    if (bytes - reported > STEP) report(response.url, (reported = bytes));
  }
}
