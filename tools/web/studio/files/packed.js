// What tools/studio/pack.mjs puts into the page.

/** @param {"worker" | "wasm" | "sample" | "licences" | "version"} name */
export const embedded = (name) => document.getElementById(`embedded-${name}`)?.textContent ?? "";

/** @param {string} text Bytes that were gzipped, in base64. */
export async function unpack(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) {
    bytes[i] = letters.charCodeAt(i);
  }
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
