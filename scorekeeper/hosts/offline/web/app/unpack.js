// Reads the archives of files.py. The browser inflates them while Python is still starting.

const BLOCK = 512;

export async function entriesOf(response) {
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  const inflated = response.body.pipeThrough(new DecompressionStream("gzip"));
  const tar = new Uint8Array(await new Response(inflated).arrayBuffer());
  const decoder = new TextDecoder();
  const field = (at, length) => decoder.decode(tar.subarray(at, at + length)).split("\0")[0];
  const entries = [];
  for (let at = 0; tar[at]; ) {
    const size = parseInt(field(at + 124, 12), 8);
    const name = [field(at + 345, 155), field(at, 100)].filter(Boolean).join("/");
    entries.push([name, tar.subarray(at + BLOCK, at + BLOCK + size)]);
    at += BLOCK + Math.ceil(size / BLOCK) * BLOCK;
  }
  return entries;
}

export function writeFile(FS, path, content, options) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, content, options);
}
