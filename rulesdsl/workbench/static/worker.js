// Runs in a web worker: starts Pyodide, unpacks rulesdsl and the league, and answers questions.

const TOLD_BYTES = 400_000;
const START = `
import gc, os, sys
gc.set_threshold(700_000)
sys.path.insert(0, "/program")

class Libraries:
    def find_spec(name, path, target=None):
        if path is None and unpack(name):
            sys.path_importer_cache.pop("/program", None)

sys.meta_path.insert(0, Libraries)
os.environ["RULESDSL_CACHE"] = "/cache"
os.makedirs("/league", exist_ok=True)
from rulesdsl.workbench.in_browser import answering
answering("/league")
`;

/** @type {(question: string, body: string, progress: (games: number) => void) => string} */
let answer;
/** @type {Promise<any>} */
let starting;

/** @param {unknown} error */
const fail = (error) => postMessage({ failure: String(error instanceof Error ? error.message : error).trim().split("\n").pop() });

// Pyodide tells nobody how its download is going, or that its WebAssembly did not come.
const plainFetch = fetch;
self.fetch = async (...request) => {
  const response = await plainFetch(...request).catch(() => Response.error());
  if (!response.ok) fail(`${String(request[0]).split("/").pop()} did not arrive`);
  let arrived = 0;
  const tell = () => (postMessage({ arrived }), void (arrived = 0));
  const counting = new WritableStream({ write: (chunk) => void ((arrived += chunk.length) > TOLD_BYTES && tell()), close: tell });
  response.clone().body?.pipeTo(counting).catch(fail);
  return response;
};

/**
 * A bundle's files. See bundles.py.
 * @param {Blob} blob @returns {Promise<[string, Uint8Array][]>}
 */
async function unpacked(blob) {
  const stream = blob.stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let at = bytes.indexOf(10) + 1;
  /** @type {[string, number][]} */
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return index.map(([name, size]) => [`/${name}`, bytes.subarray(at, (at += size))]);
}

/** @param {Blob[]} blobs */
async function install(blobs) {
  const [pyodide, ...bundles] = await Promise.all([starting, ...blobs.map(unpacked)]);
  // A package is written out when Python first imports it, since most visits need few of them.
  const packages = Map.groupBy(bundles.flat(), ([path]) => path.match(/^\/program\/(\w+)/)?.[1] ?? "");
  const folders = new Set();
  /** @param {string} name */
  function unpack(name) {
    for (const [path, data] of packages.get(name) ?? []) {
      const folder = path.slice(0, path.lastIndexOf("/"));
      if (!folders.has(folder)) pyodide.FS.mkdirTree(folder);
      folders.add(folder);
      pyodide.FS.writeFile(path, data, { canOwn: true });
    }
    return packages.delete(name);
  }
  unpack("");
  pyodide.globals.set("unpack", unpack);
  answer = pyodide.runPython(START);
  postMessage({ ready: true });
}

onmessage = async ({ data }) => {
  try {
    if (data.runtime) await (starting = import(`${data.runtime}pyodide.mjs`).then((module) => module.loadPyodide()));
    else if (data.blobs) await install(data.blobs);
    else postMessage({ reply: answer(data.question, data.body, (played) => postMessage({ played })) });
  } catch (error) {
    fail(error);
  }
};
