// Starts Pyodide with our packages, afresh or from a snapshot of its memory.
//
// Snapshots use Pyodide's private options. They do not hold the compiled extensions' code, so
// every start links those before Python's first instruction: they then lie at the same addresses.

const ENVIRONMENT = { PYDANTIC_DISABLE_PLUGINS: "1" }; // looking for them reads every package
const TAR_BLOCK = 512;

export const MAIN = "scorekeeper.hosts.offline.browser.main";

/**
 * `snapshot` is a promise of what `takeSnapshot` gave, or of nothing. Rejects if it does not fit.
 * `forSnapshot` makes an interpreter for `takeSnapshot` alone.
 */
export async function startPython(site, { snapshot, forSnapshot = false } = {}) {
  Object.defineProperty(navigator, "userAgent", { value: site.userAgent, configurable: true });
  const folder = new URL(`../${site.python}/`, import.meta.url);
  const archives = [new URL("libraries.bin", folder), new URL("scorekeeper.bin", import.meta.url)];
  const files = Promise.all(archives.map((url) => fetch(url).then(unpack))).then((all) => all.flat());
  const extensions = files.then((all) =>
    Promise.all(
      all
        .filter(([path]) => path.endsWith(".so"))
        .map(async ([path, code]) => [`${site.packages}/${path}`, await WebAssembly.compile(code)]),
    ),
  );

  // Pyodide only logs these failures, and then waits for ever.
  let fail;
  const failed = new Promise((resolve, reject) => (fail = reject));
  extensions.catch(fail);
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...parts) =>
    instantiate(...parts).catch((error) => (fail(error), Promise.reject(error)));

  async function beforePython(module, saved) {
    install(module.FS, site, await files);
    for (const [path, code] of await extensions) {
      const flags = { loadAsync: true, nodelete: true };
      module.preloadedWasm[path] = await module.loadWebAssemblyModule(code, flags, path, {});
    }
    if (saved?.heapSize > module.HEAP8.length) module.growMemory(saved.heapSize);
  }

  async function load() {
    const [{ loadPyodide }, { default: createModule }, saved] = await Promise.all([
      import(new URL("pyodide.mjs", folder)),
      import(new URL("pyodide.asm.mjs", folder)),
      snapshot,
    ]);
    const pyodide = await loadPyodide({
      indexURL: folder.href,
      lockFileContents: site.lock,
      args: ["-B"],
      env: { ...ENVIRONMENT },
      _makeSnapshot: forSnapshot,
      _loadSnapshot: saved?.memory,
      createPyodideModule(settings) {
        settings.preRun.push((module) => {
          module.addRunDependency("scorekeeper");
          beforePython(module, saved)
            .then(() => module.removeRunDependency("scorekeeper"))
            .catch(fail);
        });
        return createModule(settings);
      },
    });
    if (saved && saved.tableSize !== pyodide._module.wasmTable.length) {
      throw new Error("The snapshot was made with other functions.");
    }
    // All that the start imports is there to stay. `main.py` turns the collector on again.
    pyodide.runPython("import gc; gc.disable()");
    return pyodide;
  }

  return Promise.race([load(), failed]);
}

/** The memory of a Python that has imported the app and has seen no game. */
export async function takeSnapshot(site) {
  const pyodide = await startPython(site, { forSnapshot: true });
  pyodide.runPython(`from ${MAIN} import prepare_snapshot; prepare_snapshot()`);
  const words = new Uint32Array(pyodide.makeMemorySnapshot().buffer);
  const used = words.findLastIndex(Boolean) + 1; // the rest is zeros, as new memory is
  const { HEAP8, wasmTable } = pyodide._module;
  const memory = new Uint8Array(words.buffer, 0, 4 * used);
  return { memory, heapSize: HEAP8.length, tableSize: wasmTable.length };
}

/** The paths and contents in an archive of `files.py`, which the browser inflates natively. */
export async function unpack(response) {
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  const inflated = response.body.pipeThrough(new DecompressionStream("gzip"));
  const tar = new Uint8Array(await new Response(inflated).arrayBuffer());
  const decoder = new TextDecoder();
  const field = (at, length) => decoder.decode(tar.subarray(at, at + length)).split("\0")[0];
  const files = [];
  for (let at = 0; tar[at]; ) {
    const size = parseInt(field(at + 124, 12), 8);
    const name = [field(at + 345, 155), field(at, 100)].filter(Boolean).join("/");
    files.push([name, tar.subarray(at + TAR_BLOCK, at + TAR_BLOCK + size)]);
    at += TAR_BLOCK + Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
  }
  return files;
}

export function install(FS, site, files) {
  const folders = new Set(files.map(([path]) => path.slice(0, path.lastIndexOf("/") + 1)));
  for (const folder of folders) FS.mkdirTree(`${site.packages}/${folder}`);
  for (const [path, bytes] of files) FS.writeFile(`${site.packages}/${path}`, bytes, { canOwn: true });
}
