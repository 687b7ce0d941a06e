// The form that edits the selected shape, and the button that saves.
import { byId, counted, make, onClick, setText } from "./dom.js";
import {
  barToUnit,
  lock,
  powerNamed,
  rename,
  saveTable,
  setOwner,
  setUnit,
  tableName,
  trimCell,
  unsaved,
} from "./edits.js";
import { unitTitle } from "./facts.js";
import { announce, onChange, state } from "./state.js";
import { Area, powerTitle, powers } from "./world.js";

/** @import { Unit } from "./world.js" */

const nameField = byId("name", HTMLInputElement);
const ownerField = byId("owner", HTMLSelectElement);
const newPowerField = byId("new-power", HTMLInputElement);
const unitField = byId("unit", HTMLSelectElement);
const NEW_POWER = "new";

/** @type {(value: string, text: string) => HTMLOptionElement} */
const option = (value, text) => Object.assign(make("option", "", text), { value });

/** @type {(area: Area) => [Unit, string | null][]} */
function unitChoices(area) {
  const coasts = area.coasts.length ? area.coasts.map((coast) => coast.name).sort() : [null];
  return [
    ["army", null],
    ...coasts.map((coast) => /** @type {[Unit, string | null]} */ (["navy", coast])),
  ];
}

/** @param {Area} area */
function fillOwnerField(area) {
  ownerField.replaceChildren(option("-1", "Nobody"));
  powers.forEach((power, i) => ownerField.append(option(`${i}`, powerTitle(power))));
  ownerField.append(option(NEW_POWER, "A new power…"));
  ownerField.value = `${area.owner ? powers.indexOf(area.owner) : -1}`;
  ownerField.disabled = Boolean(area.ofSea);
}

/** @param {Area} area */
function fillUnitField(area) {
  const choices = unitChoices(area);
  const options = choices.map(([unit, coast], i) => {
    const bar = barToUnit(area, unit);
    const text = unitTitle(unit, coast) + (bar ? `: no, it is ${bar}` : "");
    return Object.assign(option(`${i}`, text), { disabled: Boolean(bar) });
  });
  const chosen = choices.findIndex(
    ([unit, coast]) => unit === area.unit && coast === area.unitCoast,
  );
  unitField.replaceChildren(option("-1", "None"), ...options);
  unitField.value = `${chosen}`;
}

/** @param {Area} area */
function hintFor(area) {
  if (area.ofSea) {
    return `Whoever holds ${area.ofSea.title} holds this island, and nothing can stand on it.`;
  }
  return area.unit && !area.owner ? "This unit belongs to no power yet." : "";
}

function fillForm() {
  const shape = state.selected;
  nameField.value = shape?.name ?? "";
  nameField.placeholder = shape?.id ?? "";
  nameField.ariaInvalid = "false";
  newPowerField.value = "";
  byId("new-power-row", HTMLElement).hidden = true;
  byId("area-fields", HTMLElement).hidden = !(shape instanceof Area);
  if (shape instanceof Area) {
    fillOwnerField(shape);
    fillUnitField(shape);
  }
  setText("edit-hint", lock ?? (shape instanceof Area ? hintFor(shape) : ""));
}

function afterEdit() {
  setText("status", counted(unsaved.size, "unsaved change"));
  announce("edit");
  announce("scene");
}

function takeName() {
  const name = trimCell(nameField.value);
  if (!state.selected || name === (state.selected.name ?? "")) {
    return;
  }
  const refusal = rename(state.selected, name);
  if (refusal) {
    nameField.ariaInvalid = "true";
    setText("edit-hint", refusal);
  } else {
    afterEdit();
  }
}

function takeOwner() {
  if (ownerField.value === NEW_POWER) {
    byId("new-power-row", HTMLElement).hidden = false;
  } else if (state.selected instanceof Area) {
    setOwner(state.selected, powers[Number(ownerField.value)]);
    afterEdit();
  }
}

function takeNewPower() {
  const name = trimCell(newPowerField.value);
  if (name && state.selected instanceof Area) {
    setOwner(state.selected, powerNamed(name));
    afterEdit();
    ownerField.focus();
  }
}

function takeUnit() {
  if (state.selected instanceof Area) {
    const [unit, coast] = unitChoices(state.selected)[Number(unitField.value)] ?? [null, null];
    setUnit(state.selected, unit, coast);
    afterEdit();
  }
}

export function save() {
  if (document.activeElement === nameField) {
    takeName();
  }
  if (!lock) {
    saveTable();
    setText("status", `Downloaded. Put ${tableName} in the map's folder, and build again.`);
  }
}

export function startEditor() {
  byId("fields", HTMLFieldSetElement).disabled = Boolean(lock);
  byId("save", HTMLButtonElement).disabled = Boolean(lock);
  nameField.addEventListener("change", takeName);
  ownerField.addEventListener("change", takeOwner);
  newPowerField.addEventListener("change", takeNewPower);
  unitField.addEventListener("change", takeUnit);
  setText("table-name", lock ? "" : tableName);
  onClick("save", save);
  onChange("selection", fillForm);
  onChange("edit", fillForm);
  addEventListener("beforeunload", (event) => {
    if (unsaved.size > 0) {
      event.preventDefault();
    }
  });
}
