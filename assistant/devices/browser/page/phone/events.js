// Follows the referee's server-sent events. EventSource can't send a secret, and never notices a line that has gone dead.

const SILENT_MS = 7000;
const RETRY_MS = 1000;

/**
 * @typedef {object} Listener
 * @property {(signal: AbortSignal) => Promise<Response>} open
 * @property {(view: any) => void} onView
 * @property {(isConnected: boolean) => void} onConnection
 * @property {(order: Order) => void} [onOrder]
 */

/**
 * @param {Listener} listener
 * @param {AbortSignal} [until]
 */
export async function followEvents(listener, until) {
  while (!until?.aborted) {
    await readEvents(listener, until).catch(() => {});
    if (!until?.aborted) listener.onConnection(false);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/**
 * @param {Listener} listener
 * @param {AbortSignal} [until]
 */
async function readEvents(listener, until) {
  const line = new AbortController();
  const hangUp = () => line.abort();
  let timer = setTimeout(hangUp, SILENT_MS);
  until?.addEventListener("abort", hangUp, { signal: line.signal });
  try {
    const response = await listener.open(line.signal);
    const reader = response.ok ? response.body?.pipeThrough(new TextDecoderStream()).getReader() : null;
    let unfinished = "";
    for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
      clearTimeout(timer);
      timer = setTimeout(hangUp, SILENT_MS);
      listener.onConnection(true);
      const events = (unfinished + piece.value).split("\n\n");
      unfinished = events.pop() ?? "";
      for (const event of events) {
        const data = JSON.parse(event.slice(event.indexOf("data: ") + "data: ".length));
        if (event.startsWith("data: ")) listener.onView(data);
        else if (event.startsWith("event: order")) listener.onOrder?.(data);
      }
    }
  } finally {
    clearTimeout(timer);
    hangUp();
  }
}
