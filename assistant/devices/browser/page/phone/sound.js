// The page's one audio context. After a lock, an iPhone's may say that it is running while nothing runs.

const STALLED_MS = 2500;

export let context = new AudioContext();
let progress = { time: 0, at: performance.now() };

export function isRunning() {
  if (context.state !== "running" || context.currentTime !== progress.time) {
    progress = { time: context.currentTime, at: performance.now() };
  }
  return context.state === "running" && performance.now() - progress.at < STALLED_MS;
}

/** A browser allows this only just after a tap, or while the microphone is open. */
export function wakeTheSound() {
  if (context.state === "closed" || (context.state === "running" && !isRunning())) {
    context.close().catch(() => {});
    context = new AudioContext();
  }
  context.resume().catch(() => {});
}
