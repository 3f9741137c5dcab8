// Shows the camera's view, for as long as that part of the page is open.

import { $ } from "../shared/dom.js";

const FRAME_MS = 400;

export function watchTheCamera() {
  function fetchAFrame() {
    const query = `${location.search ? `${location.search}&` : "?"}at=${Date.now()}`;
    if ($("aiming").offsetParent) $("camera").setAttribute("src", `camera.jpg${query}`);
    else setTimeout(fetchAFrame, FRAME_MS);
  }

  for (const outcome of ["load", "error"]) {
    $("camera").addEventListener(outcome, () => {
      $("camera").hidden = outcome === "error";
      $("no-picture").hidden = outcome === "load";
      setTimeout(fetchAFrame, FRAME_MS);
    });
  }
  fetchAFrame();
}
