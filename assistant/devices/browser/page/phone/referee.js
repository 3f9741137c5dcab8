// Requests to the referee, each with this phone's own secret.

import { recalled, remember } from "../shared/stored.js";

const PATIENCE_MS = 5000;

export const hasJoined = () => Boolean(recalled("secret"));
export const forgetTheSecret = () => remember("secret", "");
const authorised = () => ({ Authorization: `Bearer ${recalled("secret")}` });

/** @param {AbortSignal} signal */
export const openEvents = (signal) => fetch("events", { headers: authorised(), signal });

/**
 * Gives null if the referee can't be reached.
 * @param {string} path
 * @param {Blob | object} sent
 */
export function post(path, sent) {
  const isJson = !(sent instanceof Blob);
  const headers = { ...authorised(), "Content-Type": isJson ? "application/json" : sent.type };
  const body = isJson ? JSON.stringify(sent) : sent;
  // The last status is sent as the page goes.
  const keepalive = path === "status";
  return fetch(path, { method: "POST", headers, body, keepalive, signal: AbortSignal.timeout(PATIENCE_MS) }).catch(
    () => null,
  );
}

/**
 * Gives the reason if it is turned away.
 * @param {string} code
 */
export async function join(code) {
  const response = await post("join", { code });
  if (!response) return "I can't reach the referee. Check that this phone is on the same Wi-Fi as the laptop.";
  if (!response.ok) return response.text();
  remember("secret", (await response.json()).secret);
  return "";
}
