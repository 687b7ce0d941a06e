// The first screen, which is also the dialog for opening another map.
import { h } from "preact";
import { Button, Dialog, Icon, currentDocument, redraw, setTool } from "../../editor/editor.js";
import { addArt } from "../adding.js";
import { canHoldFolders, download, pickFolder } from "../files/disk.js";
import { listDrafts, removeDraft } from "../files/drafts.js";
import { embedded, unpack } from "../files/packed.js";
import { openBlank, openDraft, openFiles, openFolder, openSample } from "../opening.js";
import { draftId } from "../project.js";
import { askUser, showFailure } from "../tasks.jsx";
import { showScreen } from "./screen.js";

/** @import { Heading } from "../files/drafts.js" */

/** @type {Record<string, [width: number, height: number]>} */
const SHEETS = { Wide: [2000, 1400], Square: [1800, 1800], Tall: [1400, 2000] };
const PICTURE_ICON = "M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 5M15.5 9h.01";
const BIN_ICON = "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13";

/** @type {Heading[]} */
let drafts = [];

export async function refreshDrafts() {
  drafts = (await listDrafts().catch(() => [])).filter(({ id }) => id !== draftId);
  redraw();
}

/** @param {Heading} draft */
async function discard({ id, title, isUnsaved, isDownloaded }) {
  const question = {
    title: `Discard ${title}?`,
    text: isDownloaded
      ? "Its changes are then only in the zip that you downloaded."
      : "This draft has changes that were never saved.",
    answers: ["Keep it", "Discard it"],
  };
  if (!isUnsaved || (await askUser(question)) === question.answers[1]) {
    await removeDraft(id).then(refreshDrafts, showFailure);
  }
}

async function startBlank() {
  const text = "The sheet starts as open sea. Draw land on it, and split both into areas.";
  const sheet = await askUser({ title: "A blank sheet", text, answers: Object.keys(SHEETS) });
  if (sheet) {
    await openBlank(...SHEETS[sheet]);
    setTool("draw");
  }
}

/** @param {"file" | "folder" | "art"} kind */
export const choose = (kind) => document.getElementById(`choose-${kind}`)?.click();

/** @param {{ currentTarget: HTMLInputElement }} event */
function openChosen({ currentTarget: input }) {
  openFiles([...(input.files ?? [])]);
  input.value = "";
}

/** @param {{ currentTarget: HTMLInputElement }} event */
function addChosenArt({ currentTarget: input }) {
  [...(input.files ?? [])].forEach((file) => addArt(file).catch(showFailure));
  input.value = "";
}

/** They outlast the dialog, since a browser drops the choice of an input that has left the page. */
export const Choosers = () => (
  <div hidden>
    <input type="file" id="choose-file" multiple onChange={openChosen} />
    <input type="file" id="choose-folder" {...{ webkitdirectory: true }} onChange={openChosen} />
    <input
      type="file"
      id="choose-art"
      accept=".png,.jpg,.jpeg,.webp,.gif,.bmp"
      onChange={addChosenArt}
    />
  </div>
);

/** @param {{ draft: Heading }} props */
const DraftRow = ({ draft }) => (
  <li class="row">
    <button type="button" class="draft" onClick={() => openDraft(draft.id)}>
      <span class="title">
        {draft.title}
        <small class="muted">
          {draft.isUnsaved && (draft.isDownloaded ? "Downloaded, " : "Not saved, ")}
          {new Date(draft.time).toLocaleString(undefined, {
            dateStyle: "medium",
            timeStyle: "short",
          })}
        </small>
      </span>
    </button>
    <Button
      icon={BIN_ICON}
      title={`Discard the draft of ${draft.title}`}
      onClick={() => discard(draft)}
    />
  </li>
);

const Ways = () => (
  <div class="stack ways">
    <button type="button" id="open-file" onClick={() => choose("file")}>
      <Icon path={PICTURE_ICON} />
      <strong>Drop a picture of a map here, or choose a file</strong>
      <span class="muted">
        A PNG, JPEG, WebP or SVG is traced. A map's zip, a GIMP or Krita file and a dataset open as
        they are.
      </span>
    </button>
    <div class="row wrapping">
      <Button id="open-sample" title="Try the sample" onClick={openSample} />
      <Button id="open-blank" title="Start a blank sheet" onClick={startBlank} />
      <Button
        id="open-folder"
        title="Open a folder"
        onClick={() =>
          canHoldFolders ? pickFolder().then(openFolder, showFailure) : choose("folder")
        }
      />
    </div>
    <div id="drafts" hidden={drafts.length === 0}>
      <h3>Go on with a draft</h3>
      <ul class="stack">
        {drafts.map((draft) => (
          <DraftRow key={draft.id} draft={draft} />
        ))}
      </ul>
    </div>
  </div>
);

async function downloadLicences() {
  download("mapgen-licences.txt", await unpack(embedded("licences")));
}

export const Start = () =>
  currentDocument() ? (
    <Dialog title="Open another map" onClose={() => showScreen(undefined)}>
      <Ways />
      <p class="muted">The open map stays among the drafts.</p>
    </Dialog>
  ) : (
    <section id="start" class="stack">
      <h2>From a picture to a map that people can play on</h2>
      <p class="muted">
        mapgen finds the areas, borders and moves. You name them, set up the powers, and download
        the files for Diplicity, webDiplomacy, TripleA or your own game.
      </p>
      <Ways />
      <p class="muted">
        This is mapgen {embedded("version")}. Nothing leaves this computer.{" "}
        <button type="button" class="link" onClick={downloadLicences}>
          Licences
        </button>
      </p>
    </section>
  );
