// Puts the studio's bundles, the library, the sample and the licences into one page.
// Usage: node pack.mjs BUNDLES WASM_PACKAGE SAMPLE PREACT_LICENCE OUTPUT
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

const [bundles, library, sample, preactLicence, output] = process.argv.slice(2);

/** @param {string} name */
function bundle(name) {
  const text = fs.readFileSync(path.join(bundles, name), "utf8");
  if (/<\/(script|style)|<!--/i.test(text)) {
    throw new Error(`${name}: has text that would end its element in the page.`);
  }
  return text;
}

/** @param {string} folder */
const filesIn = (folder) =>
  fs
    .readdirSync(folder)
    .sort()
    .map((name) => path.join(folder, name));

const { load } = await import(pathToFileURL(path.join(library, "mapgen.js")).href);
const mapgen = await load();

function zipSample() {
  const files = filesIn(sample).map((file) => [
    `europe/${path.basename(file)}`,
    fs.readFileSync(file),
  ]);
  return mapgen.zip(Object.fromEntries(files), "sample.zip").files["sample.zip"];
}

function licences() {
  const named = [
    ["mapgen", path.join(library, "LICENSE")],
    ["Preact", preactLicence],
    ...filesIn(path.join(library, "licences")).map((file) => [path.parse(file).name, file]),
  ];
  return named.map(([name, file]) => `==== ${name} ====\n\n${fs.readFileSync(file)}`).join("\n\n");
}

/** @param {string | Uint8Array} content */
const packed = (content) => gzipSync(content, { level: 9 }).toString("base64");

const embedded = {
  worker: bundle("worker.js"),
  wasm: packed(fs.readFileSync(path.join(library, "mapgen.wasm"))),
  sample: packed(zipSample()),
  licences: packed(licences()),
  version: mapgen.version,
};
const scripts = [
  ...Object.entries(embedded).map(
    ([name, text]) => `<script type="text/plain" id="embedded-${name}">${text}</script>`,
  ),
  `<script type="module">${bundle("studio.js")}</script>`,
];
const page = fs
  .readFileSync(new URL("../web/studio/studio.html", import.meta.url), "utf8")
  .replace("<!-- styles -->", () => `<style>${bundle("studio.css")}</style>`)
  .replace("<!-- scripts -->", () => scripts.join("\n"));
fs.writeFileSync(output, page);
