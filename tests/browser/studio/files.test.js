// The ways in, and the ways that work could be lost.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { build, makeMap, mapgen } from "../maps.js";
import { ISLAND, contentsOf, inProject, launch, pathsIn, saved, unzip } from "./support.js";

const studio = await launch("chromium");

async function rename(place, name) {
  await studio.tool("select");
  await studio.drag(place);
  await studio.type("name", name);
}

test("the first screen names the same version as the command", async (t) => {
  await studio.visitFor(t);
  await studio.page.waitForSelector("#start");
  const version = mapgen(["--version"]).stdout.trim();
  assert.ok((await studio.text("#start")).includes(`${version}. `));
});

test("a file that cannot be used, or a trace that is cancelled, leaves the open map", async (t) => {
  await studio.visitFor(t);
  await studio.open("Island", ...pathsIn(makeMap(ISLAND)));
  await studio.drop(...pathsIn(makeMap({ "notes.jpg": "no picture" })));
  await studio.waitForText(".notice.error", "notes.jpg: ");
  await studio.choose(path.join(makeMap({ "cut.zip": "PK\x03\x04" }), "cut.zip"));
  await studio.waitForText(".notice.error", "cut.zip: is damaged");

  // The trace is held at its first drawing, so that it cannot end before it is cancelled.
  await studio.page.evaluate(() => (Image.prototype.decode = () => new Promise(() => {})));
  const drawing =
    '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="90"><path d="M0 0h9v9z"/></svg>';
  await studio.choose(path.join(makeMap({ "slow.svg": drawing }), "slow.svg"));
  await studio.button("Cancel");
  await studio.tool("merge");
  await studio.drag([40, 40], [80, 40]);
  assert.deepEqual(await studio.counts(), [5, 2]);
});

test("a blank sheet is drawn on by finger and keyboard, and its draft outlasts the tab", async (t) => {
  await studio.visitFor(t, { viewport: { width: 1200, height: 800, hasTouch: true } });
  await studio.page.click("#open-blank");
  await studio.button("Wide");
  await studio.touch([200, 200], [700, 200], [700, 700], [200, 700]);
  await studio.page.focus("#map");
  await studio.page.keyboard.press("?");
  await studio.button("Close");
  for (const key of ["Space", "ArrowRight", "ArrowDown", "ArrowLeft", "Space"]) {
    await studio.page.keyboard.press(key);
  }
  await studio.settled();
  assert.deepEqual(await studio.counts(), [2, 1]);
  await studio.page.evaluate(() => sessionStorage.clear());
  await studio.page.reload();
  await (await studio.page.waitForSelector("button.draft")).click();
  await studio.settled();
  assert.deepEqual(await studio.counts(), [2, 1]);
});

test("the sample's zip opens again, and so does a dataset", async (t) => {
  await studio.visitFor(t);
  await studio.page.click("#open-sample");
  await studio.settled();
  const zip = path.join(makeMap({}), "europe.zip");
  fs.copyFileSync(await studio.download("#save"), zip);

  const folder = makeMap(ISLAND);
  const dataset = build(folder);
  await studio.open("Island", path.join(folder, "out", "built.json"));
  assert.deepEqual(build(await saved(studio)), dataset);
  await studio.open("Europe", zip);
  assert.deepEqual(contentsOf(await saved(studio)), contentsOf(inProject("raw_layers")));
});

test("a Krita file, an OpenRaster file and a Paradox folder are dropped", async (t) => {
  const stack =
    '<image w="160" h="120"><stack><layer name="Tiles" src="TILES.png"/></stack></image>';
  const folder = makeMap({
    "stack.xml": stack,
    "TILES.png": ISLAND["TILES.png"],
    "mod/map/provinces.png": ["AB"],
    "mod/map/definition.csv": "0;0;0;0;x;x\n1;65;64;128;Avon;x\n2;66;64;128;Bree;x\n",
  });
  execFileSync("python3", ["-m", "zipfile", "-c", "isle.ora", "stack.xml", "TILES.png"], {
    cwd: folder,
  });
  await studio.visitFor(t);
  for (const [file, counts] of [
    [inProject("tests/fixtures/krita/plain.kra"), [2, 1]],
    [path.join(folder, "isle.ora"), [6, 0]],
    [path.join(folder, "mod"), [2, 0]],
  ]) {
    await studio.drop(file);
    await studio.waitForText("#title", path.parse(file).name);
    await studio.settled();
    assert.deepEqual(await studio.counts(), counts);
  }
});

test("a table and a picture join the open map, and a download is not taken for saving", async (t) => {
  const brought = makeMap({
    "areas.csv": "color,name\n#614080,Ayr\n#624080,Coll\n",
    "seas.png": ISLAND["SEAS.png"],
  });
  await studio.visitFor(t);
  await studio.open("Island", ...pathsIn(makeMap(ISLAND)));
  await studio.drop(path.join(brought, "areas.csv"));
  await studio.button("Put into this map");
  await studio.waitForText(".notice", "has followed");
  await (await studio.page.$("#choose-art")).uploadFile(path.join(brought, "seas.png"));
  await studio.page.waitForSelector("#show-art");
  const folder = await saved(studio);
  assert.equal(build(folder).areas.find(({ color }) => color === "#624080").name, "Coll");
  assert.equal(JSON.parse(contentsOf(folder)["map.json"]).art, "art.png");
  assert.deepEqual(contentsOf(folder)["art.png"], contentsOf(brought)["seas.png"]);
  await studio.waitForText("#status", "Downloaded");
  const leave = () => dispatchEvent(new Event("beforeunload", { cancelable: true }));
  assert.equal(await studio.page.evaluate(leave), false);
});

test("work is not stranded by a draft that gives no map, or that cannot be kept", async (t) => {
  const folder = makeMap(ISLAND);
  await studio.visitFor(t);
  await studio.page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      const project = { ...value.project, sources: ["nowhere"] };
      return put.call(this, { ...value, project }, key);
    };
  });
  await studio.open("Island", ...pathsIn(folder));
  await studio.page.reload();
  const rescued = unzip(await studio.download('[aria-label="Download its files"]'));
  assert.deepEqual(contentsOf(rescued), contentsOf(folder));

  await studio.page.evaluate(() => (IDBObjectStore.prototype.put = undefined));
  await studio.open("Island", ...pathsIn(folder));
  await rename([40, 40], "Arran");
  await studio.choose(inProject("tests/fixtures/gimp/plain.xcf"));
  await studio.button("Stay");
  assert.match(contentsOf(await saved(studio))["areas.csv"].toString(), /Arran/);
});

test("a GIMP file is never rewritten", async (t) => {
  const file = inProject("tests/fixtures/gimp/plain.xcf");
  const before = build(makeMap({ "plain.xcf": fs.readFileSync(file) }), "plain.xcf");
  const [tile] = before.areas;
  await studio.visitFor(t);
  await studio.open("plain", file);
  await studio.tool("turn", "Scenery");
  await studio.stroke([tile.anchor_x, tile.anchor_y]);
  await studio.button("Use PNG layers");
  await studio.settled();
  const folder = await saved(studio);
  assert.deepEqual(contentsOf(folder)["plain.xcf"], fs.readFileSync(file));
  const shapes = (areas) => areas.map(({ id, pixels }) => [id, pixels]);
  assert.deepEqual(shapes(build(folder).areas), shapes(before.areas.slice(1)));
  await studio.page.click("#undo");
  await studio.settled();
  assert.deepEqual(Object.keys(contentsOf(await saved(studio))), ["plain.xcf"]);
});

/** A folder in the browser's own storage stands in for one on disk, which no test can pick. */
function putInFolder(files) {
  const entries = Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]);
  return studio.page.evaluate(async (all) => {
    const root = await navigator.storage.getDirectory();
    const folder = await root.getDirectoryHandle("island", { create: true });
    window.showDirectoryPicker = async () => folder;
    for (const [name, bytes] of all) {
      const stream = await (await folder.getFileHandle(name, { create: true })).createWritable();
      await stream.write(new Uint8Array(bytes));
      await stream.close();
    }
  }, entries);
}

const textInFolder = (name) =>
  studio.page.evaluate(async (wanted) => {
    const file = await (await window.showDirectoryPicker()).getFileHandle(wanted);
    return (await file.getFile()).text();
  }, name);

test("Save writes into the folder, and follows or keeps what changed there", async (t) => {
  await studio.visitFor(t, { isHosted: true });
  await putInFolder(contentsOf(makeMap(ISLAND)));
  await studio.page.click("#open-folder");
  await studio.settled();
  await rename([40, 40], "Arran");
  await studio.page.click("#save");
  await studio.waitForText(".notice", "Saved");
  assert.equal(await textInFolder("areas.csv"), ISLAND["areas.csv"].replace("Ayr", "Arran"));

  await rename([80, 40], "Mine");
  const tiles = ISLAND["TILES.png"].map((row, i) => (i === 4 ? ".ddeeffg" : row));
  await putInFolder(contentsOf(makeMap({ "TILES.png": tiles })));
  await studio.waitForText(".notice", "TILES.png changed in the folder");
  assert.deepEqual(await studio.counts(), [7, 2]);
  const painted = await textInFolder("TILES.png");
  await studio.page.click("#undo");
  await studio.page.click("#save");
  await studio.waitForText(".notice", "Saved areas.csv in");
  assert.equal(await textInFolder("TILES.png"), painted);
  await rename([80, 40], "Mine too");

  const theirs = "color;name\n#614080;Arran\n#624080;Theirs\n";
  await putInFolder({ "areas.csv": theirs });
  await studio.button("Keep the studio's");
  await studio.waitForText(".notice", "will be kept as a .bak file");
  await studio.page.click("#save");
  await studio.waitForText(".notice", "Saved");
  assert.match(await textInFolder("areas.csv"), /Mine/);
  assert.equal(await textInFolder("areas.csv.bak"), theirs);
});
