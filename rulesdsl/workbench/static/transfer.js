// Files and links that go into and out of the page.

/** @import { Proposal } from "./shapes.js" */

import { refusal } from "./backend.js";

// Both are in docs/limits.md.
const MOST_UPLOADED = 5_000_000;
const MOST_PROPOSED = 200_000;
const MOST_FILES = 20;
const FILE_NAME = /^([^\p{C}/\\.][^\p{C}/\\]{0,99}\/){0,5}[^\p{C}/\\.][^\p{C}/\\]{0,99}\.(rules|ya?ml)$/iu;
export const PROPOSAL = "#proposal=";

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name.split("/").pop() }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Blob} blob @returns {Promise<string>} */
const base64 = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^data:.*,|^data:$/, ""));
    reader.onerror = () => reject(refusal("that could not be read", "choose a file, and not a folder"));
    reader.readAsDataURL(blob);
  });

/** @param {File} file */
export async function uploaded(file) {
  if (file.size > MOST_UPLOADED) throw refusal(`${file.name} is larger than ${MOST_UPLOADED.toLocaleString("en")} bytes`, "split it into smaller files");
  return { name: file.name, data: await base64(file) };
}

/** The text goes after the #, which a browser sends to no server. @param {Proposal} proposal */
export async function linkTo(proposal) {
  const text = new Blob([JSON.stringify({ format: 1, ...proposal })]);
  if (text.size > MOST_PROPOSED || Object.keys(proposal.files).length > MOST_FILES) throw refusal("this is too long for a link", "download the file, and send that");
  const packed = await base64(await new Response(text.stream().pipeThrough(new CompressionStream("deflate"))).blob());
  return new URL(PROPOSAL + packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""), location.href).href;
}

/** Anyone can write a link, so nothing in it is taken on trust. @param {string} hash @returns {Promise<Proposal>} */
export async function proposalIn(hash) {
  let size = 0;
  const limited = new TransformStream({
    transform: (chunk, stream) => ((size += chunk.length) > MOST_PROPOSED ? stream.error() : stream.enqueue(chunk)),
  });
  try {
    // A full stop or a bracket is often copied along with a link.
    const packed = hash.slice(PROPOSAL.length).replace(/[^\w-].*/, "").replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(packed), (each) => each.charCodeAt(0));
    const { format, name, files } = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limited)).json();
    const texts = Object.entries(files);
    const isSound = texts.length <= MOST_FILES && texts.every(([each, text]) => FILE_NAME.test(each) && typeof text === "string");
    if (format === 1 && isSound && typeof name === "string" && Object.hasOwn(files, name)) return { name, files };
  } catch {
    // It is refused below.
  }
  if (size > MOST_PROPOSED) throw refusal("this link's proposal is too long to open", "ask for it as a file");
  throw refusal("this link's proposal is damaged, or was cut short", "ask for the whole link again");
}
