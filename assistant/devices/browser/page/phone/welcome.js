// Takes the code from a scanned address on to the secure page. It is after the #, so it is never sent in the clear.

import { $ } from "../shared/dom.js";

/** @type {HTMLAnchorElement} */ ($("go-on")).hash = location.hash;
