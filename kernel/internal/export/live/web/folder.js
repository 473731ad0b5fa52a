// Reads the parts of the shared folder. A page on disk may not fetch its neighbours, but it may run them.

import { make } from "../../../../../charts/internal/page/web/dom.js";

const backslash = 92;
const escaped = new Map([["n", 10], ["r", 13]]);

/**
 * Returns the bytes that parts.go has packed into a function's text, seven bits to a character.
 * @param {string} text
 */
function unpack(text) {
  const [first, end] = [text.indexOf('"') + 1, text.lastIndexOf('"')];
  const bytes = new Uint8Array(Math.floor(((end - first) * 7) / 8));
  let size = 0;
  for (let at = first, bits = 0, count = 0; at < end; at++) {
    let code = text.charCodeAt(at);
    if (code === backslash) code = escaped.get(text[++at]) ?? text.charCodeAt(at);
    bits = (bits << 7) | code;
    if ((count += 7) >= 8) bytes[size++] = bits >> (count -= 8);
  }
  return bytes.subarray(0, size);
}

/**
 * Returns a function that reads a part. It fails with words for the reader.
 * @param {MachineData} data
 * @param {(fraction: number) => void} loading
 */
export function openFolder(data, loading) {
  /** By script element. @type {WeakMap<object, Uint8Array<ArrayBuffer>>} */
  const arrived = new WeakMap();
  globalThis.takeawayPart = (holder) => arrived.set(document.currentScript ?? {}, unpack(String(holder)));
  /** @type {Set<string>} */
  const loaded = new Set();
  /** @param {string[]} parts */
  const sizeOf = (parts) => parts.reduce((sum, part) => sum + data.parts[part], 0);
  // The page's policy admits the folder's address, so it can only object to where that leads.
  let redirected = false;
  document.addEventListener("securitypolicyviolation", (event) => (redirected ||= event.blockedURI.includes(`/${data.folder}/`)));

  return async (/** @type {string} */ name) => {
    const script = make("script", { src: `${data.folder}/${name}` });
    await new Promise((done) => {
      script.onload = done;
      script.onerror = () => setTimeout(done, 100); // word of the policy may come after this
      document.head.append(script);
    });
    const bytes = arrived.get(script);
    script.remove();
    if (!bytes) {
      const cause = redirected
        ? `this site sends the files of the folder “${data.folder}” from another address, as learning platforms do, and the page takes no code from elsewhere. ` +
          "Download the page and that folder, and open the page from your own device."
        : `the folder “${data.folder}” is not beside it, or is incomplete. Copy the page and that folder together, and unpack a zip file before you open it.`;
      throw new Error(`This page cannot run Go, because ${cause}`);
    }
    loading(sizeOf([...loaded.add(name)]) / sizeOf(Object.keys(data.parts)));
    return bytes;
  };
}
