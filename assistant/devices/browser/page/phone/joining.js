// Gets this phone its secret, with the code from a scanned address or one that is typed.

import { $, input, write } from "../shared/dom.js";
import { join } from "./referee.js";

let scanned = location.hash.slice(1);
// Otherwise it would stay in the browser's history, and be tried again when it is out of date.
history.replaceState(null, "", location.pathname);

/** Resolves once it has joined. */
export async function joined() {
  let code = scanned;
  scanned = "";
  for (;;) {
    const refusal = code ? await join(code) : null;
    write("notice", refusal ?? "");
    if (refusal === "") break;
    code = await typedCode();
  }
  $("joining").hidden = true;
}

/** @returns {Promise<string>} */
function typedCode() {
  $("joining").hidden = false;
  input("code").select();
  input("code").focus();
  return new Promise((resolve) => {
    $("joining").onsubmit = (event) => {
      event.preventDefault();
      resolve(input("code").value);
    };
  });
}
