// Starts Python, with Matchwits installed, inside a module worker. Any worker may use it.
// python-parts.js and the parts that it lists are made by matchwits.site.python_files.

import parts from "./python-parts.js";

const ROOT = new URL("..", import.meta.url).href;
const STALLED = 60000; // ms without a byte

export const extras = Object.keys(parts.extras);

export class DownloadError extends Error {}

/**
 * Resolves to Pyodide. `report(done, total)` counts bytes; `options` go to loadPyodide.
 * With `keep`, the parts are stored for use offline, where the browser allows that.
 */
export async function startPython({ report = () => {}, keep = false, ...options } = {}) {
  const { loader, glue, wasm, stdlib, app } = await fetchParts(parts.core, report, keep);
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([loader, glue].map(importBytes));
  const indexURL = `${ROOT}python/`;
  const python = await supplying(wasm, stdlib, () =>
    loadPyodide({
      indexURL,
      packageBaseUrl: indexURL,
      lockFileContents: { info: parts.info, packages: {} },
      createPyodideModule,
      ...options,
    }),
  );
  unpack(python, app);
  return python;
}

/** Installs one of `extras`. */
export async function addExtra(python, name, { report = () => {}, keep = false } = {}) {
  unpack(python, (await fetchParts({ extra: parts.extras[name] }, report, keep)).extra);
}

// The builder's zips are uncompressed, and walking one here is far quicker than Python's zipfile.
function unpack(python, zip) {
  const home = python.runPython("__import__('site').getsitepackages()[0]");
  const view = new DataView(zip.buffer);
  for (let at = 0; view.getUint32(at, true) === 0x04034b50; ) {
    const nameEnd = at + 30 + view.getUint16(at + 26, true);
    const path = `${home}/${new TextDecoder().decode(zip.subarray(at + 30, nameEnd))}`;
    const start = nameEnd + view.getUint16(at + 28, true);
    at = start + view.getUint32(at + 18, true);
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    if (!path.endsWith("/")) python.FS.writeFile(path, zip.subarray(start, at), { canOwn: true });
  }
  python.runPython("__import__('importlib').invalidate_caches()");
}

const importBytes = (bytes) => import(URL.createObjectURL(new Blob([bytes], { type: "text/javascript" })));

// Pyodide insists on fetching these two itself, and waits for ever if its wasm will not start.
async function supplying(wasm, stdlib, load) {
  const [realFetch, realInstantiate] = [fetch, WebAssembly.instantiateStreaming];
  try {
    return await new Promise((resolve, reject) => {
      self.fetch = async (url) => new Response(String(url).endsWith(".zip") ? stdlib : "");
      WebAssembly.instantiateStreaming = (_, imports) => WebAssembly.instantiate(wasm, imports).catch(reject);
      load().then(resolve, reject);
    });
  } finally {
    [self.fetch, WebAssembly.instantiateStreaming] = [realFetch, realInstantiate];
  }
}

async function fetchParts(wanted, report, keep) {
  const total = Object.values(wanted).reduce((sum, part) => sum + part.size, 0);
  let done = 0;
  const count = (bytes) => report((done += bytes), total);
  const cache = keep ? await self.caches?.open(`matchwits ${ROOT} python`).catch(() => {}) : undefined;
  const each = async ([name, part]) => [name, await fetchPart(part, cache, count)];
  return Object.fromEntries(await Promise.all(Object.entries(wanted).map(each)));
}

async function fetchPart({ address, size }, cache, count) {
  const url = ROOT + address;
  let packed;
  try {
    const stored = await cache?.match(url);
    if (stored) count(size);
    packed = await (stored ? stored.blob() : download(url, count));
    // gzip's own checksum catches a file that was cut short, or a filter's page in its place.
    const bytes = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    if (!stored) await cache?.put(url, new Response(packed)).catch(() => {});
    return new Uint8Array(bytes);
  } catch (error) {
    await cache?.delete(url);
    // Replace a bad copy in the browser's own cache, so that trying again can work.
    if (packed) fetch(url, { cache: "reload" }).then((r) => r.blob()).catch(() => {});
    throw new DownloadError(`${address}: ${error.message}`);
  }
}

async function download(url, count) {
  const stop = new AbortController();
  let timer = setTimeout(() => stop.abort(), STALLED);
  try {
    const response = await fetch(url, { signal: stop.signal });
    if (!response.ok) throw new Error(response.status);
    const [reader, chunks] = [response.body.getReader(), []];
    for (let chunk; (chunk = (await reader.read()).value); ) {
      clearTimeout(timer);
      timer = setTimeout(() => stop.abort(), STALLED);
      chunks.push(chunk);
      count(chunk.length);
    }
    return new Blob(chunks);
  } finally {
    clearTimeout(timer);
  }
}
