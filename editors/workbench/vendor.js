// Makes the page's one file of third-party code, and the list of its licences.

import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const VENDOR = "../../rulesdsl/workbench/static/vendor";

const { metafile } = buildSync({
  entryPoints: ["libraries.js"],
  outfile: `${VENDOR}/libraries.js`,
  banner: { js: "// Made by editors/workbench/vendor.js. The licences are in the file beside it." },
  bundle: true,
  format: "esm",
  minify: true,
  target: "es2022",
  legalComments: "none",
  metafile: true,
});

const packages = Object.keys(metafile.inputs).flatMap((path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
const licences = [...new Set(packages)].sort().map((folder) => {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  return `${name} ${version}\n\n${readFileSync(`${folder}/${file}`, "utf8").trim()}\n`;
});
writeFileSync(`${VENDOR}/LICENCES`, licences.join(`\n${"-".repeat(72)}\n\n`));
