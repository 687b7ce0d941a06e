// Finding and making elements. The designer's text only ever becomes a text node.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new Error(`The page has no ${type.name} called ${id}.`);
  }
  return found;
}

/**
 * Control characters are shown as their pictures, such as ␛.
 * @param {string} text
 */
export const visibleText = (text) =>
  text.replace(/\p{Cc}/gu, (control) =>
    control < " " ? String.fromCharCode(0x2400 + control.charCodeAt(0)) : "\ufffd",
  );

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) {
    made.className = className;
  }
  made.append(...children.map((child) => (typeof child === "string" ? visibleText(child) : child)));
  return made;
}

/** @type {(id: string, text: string) => void} */
export function setText(id, text) {
  byId(id, HTMLElement).textContent = visibleText(text);
}

/** @type {(id: string, action: () => void) => void} */
export function onClick(id, action) {
  byId(id, HTMLElement).addEventListener("click", action);
}

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
