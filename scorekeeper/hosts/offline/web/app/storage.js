// Keeps the games' folder of Python's in-memory disk in IndexedDB, and has tabs take turns at it.

const FOLDER = "/games";
const LONGEST_WAIT = 15000; // a phone may suspend a tab in the middle of its turn
const BLOCK = 16384;
const HEAD = "head";
const NOTHING = { revision: null, files: {} };
const PROBLEMS = { QuotaExceededError: "full", AbortError: "busy" };

/** What `browser/storage.py` asks of the browser. */
export function storageOf(name) {
  const saved = new SavedFolder(name, FOLDER);
  const otherTabs = new BroadcastChannel(name);

  async function outcome(change) {
    try {
      return (await change) ? "changed" : "same";
    } catch (error) {
      // After a sleep, iOS may give this error until the page is reloaded. A Chromium that blocks
      // storage gives it too, but from the start.
      if (error?.name === "UnknownError" && saved.hasOpened) return "lost";
      return PROBLEMS[error?.name] ?? "refused";
    }
  }

  return {
    folder: FOLDER,
    attach: (FS) => saved.attach(FS),
    restore: () => saved.restore(),
    pull: () => outcome(saved.pull()),
    async push() {
      const result = await outcome(saved.push());
      if (result === "changed") otherTabs.postMessage(null);
      return result;
    },
    /** As text, what could not be kept since the browser lost its database. */
    unsaved: () => JSON.stringify(saved.change(), (key, value) => (value?.buffer ? [...value] : value)),
    /** Keeps what `unsaved` gave before a reload, unless another tab has written since. */
    async recover(text) {
      if (text) await outcome(saved.write(JSON.parse(text)));
    },
    follow(listener) {
      otherTabs.onmessage = () => listener();
    },
    // A tab that slept may have missed the others' word.
    wake: () => otherTabs.onmessage?.(),
    /** The function that ends the turn, or undefined if the turn never came. */
    turn: () =>
      new Promise((resolve) => {
        const unlocked = () => resolve(() => {});
        if (!navigator.locks) return unlocked();
        navigator.locks
          .request(name, { signal: AbortSignal.timeout(LONGEST_WAIT) }, () => new Promise(resolve))
          .catch((error) => (error.name === "SecurityError" ? unlocked() : resolve()));
      }),
  };
}

// Emscripten's IDBFS copies whole files and trusts their dates. This writes only the blocks that
// changed, so a tap costs little in a large store, and it can go back to what was last kept.
//
// One record, the head, gives each file's size and the revision that wrote each of its blocks.
export class SavedFolder {
  #FS;
  #folder;
  #name;
  #database = null;
  #head = NOTHING;
  #kept = new Map(); // path -> bytes, as of #head

  constructor(name, folder) {
    this.#name = name;
    this.#folder = folder;
  }

  get hasOpened() {
    return Boolean(this.#database);
  }

  attach(FS) {
    this.#FS = FS;
    this.restore();
  }

  /** Reads what other tabs wrote. True if there was anything, which `restore` then brings in. */
  async pull() {
    const blocks = [];
    let head;
    await this.#transaction("readonly", (records) => {
      records.get(HEAD).onsuccess = ({ target }) => {
        head = target.result ?? NOTHING;
        for (const [path, { stamps }] of Object.entries(head.files)) {
          stamps.forEach((stamp, index) => {
            if (stamp === this.#head.files[path]?.stamps[index]) return;
            const read = records.get([path, index]);
            read.onsuccess = () => blocks.push([path, index, read.result]);
          });
        }
      };
    });
    if (head.revision === this.#head.revision) return false;
    if (head === NOTHING) {
      // The browser cleared its storage under an open page: the next push writes it all again.
      this.#head = NOTHING;
      return false;
    }
    this.#advance(head, blocks);
    return true;
  }

  /** Keeps the folder, all of it or none. True if it had changed. */
  async push() {
    const change = this.change();
    if (JSON.stringify(change.head.files) === JSON.stringify(this.#head.files)) return false;
    await this.write(change);
    this.#advance(change.head, change.written);
    return true;
  }

  /** How the folder differs from what was last kept: its new head, and the blocks to write. */
  change() {
    const head = { revision: crypto.getRandomValues(new Uint32Array(2)).join("-"), files: {} };
    const written = [];
    for (const [path, bytes] of this.#contents()) {
      const stamps = [];
      for (let index = 0; index * BLOCK < bytes.length; index++) {
        const block = blockOf(bytes, index);
        const stamp = this.#head.files[path]?.stamps[index];
        const same = stamp && equal(block, blockOf(this.#kept.get(path), index));
        stamps.push(same ? stamp : head.revision);
        if (!same) written.push([path, index, block.slice()]);
      }
      head.files[path] = { size: bytes.length, stamps };
    }
    return { before: this.#head, head, written };
  }

  /** Rejects with an AbortError if the change no longer follows what is kept. */
  write({ before, head, written }) {
    return this.#transaction("readwrite", (records) => {
      // Tabs take turns by a lock, except on plain HTTP, where browsers offer none.
      records.get(HEAD).onsuccess = ({ target }) => {
        const { revision } = target.result ?? NOTHING;
        if (revision !== before.revision) records.transaction.abort();
        else records.put(head, HEAD);
      };
      for (const [path, { stamps }] of Object.entries(before.files)) {
        const left = head.files[path]?.stamps.length ?? 0;
        if (left < stamps.length) records.delete(IDBKeyRange.bound([path, left], [path, Infinity]));
      }
      for (const [path, index, block] of written) records.put(new Uint8Array(block), [path, index]);
    });
  }

  /** Makes the folder what was last kept. No file in it may be open. */
  restore() {
    this.#FS.mkdirTree(this.#folder);
    for (const [path] of [...this.#contents()]) this.#FS.unlink(this.#folder + path);
    for (const [path, bytes] of this.#kept) {
      this.#FS.mkdirTree(this.#folder + path.slice(0, path.lastIndexOf("/")));
      this.#FS.writeFile(this.#folder + path, bytes);
    }
  }

  #advance(head, blocks) {
    const kept = new Map();
    for (const [path, { size }] of Object.entries(head.files)) {
      kept.set(path, resized(this.#kept.get(path) ?? new Uint8Array(), size));
    }
    for (const [path, index, block] of blocks) kept.get(path).set(block, index * BLOCK);
    [this.#head, this.#kept] = [head, kept];
  }

  *#contents(under = "") {
    for (const name of this.#FS.readdir(this.#folder + under).sort()) {
      if (name === "." || name === "..") continue;
      const path = `${under}/${name}`;
      // The node's own bytes: FS.readFile would copy the whole store at every tap.
      const { mode, contents, usedBytes } = this.#FS.lookupPath(this.#folder + path).node;
      if (this.#FS.isDir(mode)) yield* this.#contents(path);
      else yield [path, new Uint8Array(contents?.buffer, contents?.byteOffset, usedBytes)];
    }
  }

  async #transaction(mode, work) {
    const begin = () => this.#database.transaction("records", mode, { durability: "strict" });
    let transaction;
    try {
      transaction = begin();
    } catch {
      // Not open yet, or closed by the browser, as Safari does to a page left in the background.
      this.#database = await opened(this.#name);
      transaction = begin();
    }
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new DOMException("", "AbortError"));
      work(transaction.objectStore("records"));
    });
  }
}

function opened(name) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => request.result.createObjectStore("records");
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
  });
}

function blockOf(bytes, index) {
  return bytes.subarray(index * BLOCK, (index + 1) * BLOCK);
}

function resized(bytes, size) {
  if (bytes.length === size) return bytes;
  const copy = new Uint8Array(size);
  copy.set(bytes.subarray(0, size));
  return copy;
}

function equal(one, other) {
  if (one.length !== other.length) return false;
  const words = (bytes) => new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
  const [a, b] = [words(one), words(other)];
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  for (let at = a.length * 4; at < one.length; at++) if (one[at] !== other[at]) return false;
  return true;
}
