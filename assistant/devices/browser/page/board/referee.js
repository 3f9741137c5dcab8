// The line to the referee: views come down it, and presses go up.

const SILENT_MS = 7000;
const RETRY_MS = 1000;

/** @param {Press} press */
export function send(press) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(press) };
  return fetch(`press${location.search}`, request).catch(() => null);
}

/**
 * @param {(view: Board) => void} onView
 * @param {() => void} onLost
 */
export function follow(onView, onLost) {
  const socket = new WebSocket(`ws://${location.host}/views${location.search}`);
  let timer = setTimeout(lose, SILENT_MS);

  // A line that has gone dead may take minutes to say so, and an empty message comes every two seconds.
  function lose() {
    clearTimeout(timer);
    socket.onclose = null;
    socket.onmessage = null;
    socket.close();
    onLost();
    setTimeout(() => follow(onView, onLost), RETRY_MS);
  }

  socket.onclose = lose;
  socket.onmessage = ({ data }) => {
    clearTimeout(timer);
    timer = setTimeout(lose, SILENT_MS);
    if (data) onView(JSON.parse(data));
  };
}
