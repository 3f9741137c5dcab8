// Draws each view that the referee sends. All text goes in through textContent, so a name is never markup.
"use strict";

const SIZES = [100, 125, 150, 200, 250, 300, 400];
const SILENT_MS = 10000, RETRY_MS = 1000, CAMERA_MS = 400;
const $ = (id) => document.getElementById(id);
const address = (path) => path + location.search;

let view = null;
// The ids of the menus that are open, outermost first.
let opened = [];
let announced = null;

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.filter((child) => child !== null && child !== false));
  return element;
}

function shape(name, className) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  use.setAttribute("href", `#${name}`);
  svg.setAttribute("aria-hidden", "true");
  if (className) svg.setAttribute("class", className);
  svg.append(use);
  return svg;
}

function card({ rank, name }) {
  const spots = rank === "A" ? 1 : /^\d+$/.test(rank) ? Number(rank) : 0;
  const isPicture = ["J", "Q", "K"].includes(rank);
  const art = spots ? Array.from({ length: spots }, () => shape("spot")) : [shape(isPicture ? `face-${rank}` : "fish")];
  const size = art.length === 1 ? "one" : art.length <= 6 ? "few" : "";
  const face = make("span", spots || isPicture ? "card" : "card named", rank, make("span", `art ${size}`, ...art));
  face.setAttribute("role", "img");
  face.setAttribute("aria-label", name);
  return face;
}

function seat(player, before) {
  const books = player.books.map((book, place) => {
    const face = card(book);
    face.classList.toggle("unscored", !book.scores);
    face.classList.toggle("new", Boolean(before) && place >= before.books.length);
    return make("li", "", face);
  });
  const score = make("p", "score", make("b", "", String(player.score)), ` ${player.score_word}`);
  return make(
    "li", player.badge ? "seat active" : "seat",
    make("div", "top", make("h3", "", player.name), score),
    make("p", "facts", Boolean(player.badge) && make("span", "badge", shape("fish"), player.badge), player.hand),
    books.length > 0 && make("ul", "cards", ...books),
  );
}

function drawTable(before) {
  const seats = view.players.map((player) => seat(player, before?.players.find((each) => each.name === player.name)));
  if (view.stock) {
    const count = make("p", "", make("b", "", view.stock.count), "left");
    seats.push(make("li", "seat stock", make("h3", "", view.stock.name), count, shape("fish", "swimmer"), shape("waves")));
  }
  $("seats").replaceChildren(...seats);
  $("seats").classList.toggle("roomy", view.players.every((each) => each.books.length <= 8 / (view.players.length - 1)));
  $("table").hidden = seats.length === 0;
  $("pictures").hidden = !view.pictures;
  $("pictures-title").textContent = view.pictures?.title ?? "";
  const pictures = (view.pictures?.cards ?? []).map(card);
  $("picture-cards").replaceChildren(
    ...(pictures.length || !view.is_lesson ? pictures : [shape("fish", "mascot")]).map((each) => make("li", "", each)),
  );
}

function button(choice) {
  const face = choice.card ? card(choice.card) : null;
  face?.setAttribute("aria-hidden", "true");
  const element = make("button", face ? "with-card" : "", face, choice.choices ? `${choice.label}…` : choice.label);
  element.type = "button";
  element.dataset.id = choice.id;
  element.addEventListener("click", () => {
    if (!choice.choices) return send({ button: choice.id });
    opened.push(choice.id);
    drawButtons(true);
  });
  return element;
}

function goBack() {
  const closed = opened.pop();
  drawButtons(true, closed);
}

function drawButtons(takesFocus, wanted = document.activeElement?.dataset.id) {
  const hadFocus = takesFocus || Boolean(document.activeElement?.closest(".buttons button[data-id]"));
  let choices = view.choices.filter((each) => !each.is_standing), all = view.choices, title = "";
  for (const [depth, id] of opened.entries()) {
    const menu = all.find((each) => each.id === id);
    if (!menu) {
      opened = opened.slice(0, depth);
      break;
    }
    [choices, all, title] = [menu.choices, menu.choices, menu.label];
  }
  const back = make("button", "", "Back");
  back.dataset.id = "back";
  back.addEventListener("click", goBack);
  $("moves-title").textContent = title || "Your move";
  $("moves-title").classList.toggle("unseen", !title);
  $("now").replaceChildren(...choices.map(button));
  $("standing").replaceChildren(...(title ? [back] : view.choices.filter((each) => each.is_standing).map(button)));
  $("typing").hidden = !view.wants_names;
  $("moves").hidden = view.choices.length === 0;
  const buttons = [...$("moves").querySelectorAll("button[data-id]")];
  const same = buttons.find((each) => each.dataset.id === wanted && !(takesFocus && wanted === "back"));
  if (hadFocus) (same ?? buttons[0])?.focus({ preventScroll: !takesFocus });
}

function drawCaptions() {
  const latest = view.captions.at(-1), spoken = view.captions.findLast((each) => each.said);
  $("heard").textContent = latest?.heard ? `Heard: “${latest.heard}”` : "";
  $("said").textContent = spoken?.said ?? "";
  const lines = view.captions.map((each) => [each.heard && `“${each.heard}”`, each.said].filter(Boolean).join(" "));
  $("history").replaceChildren(...lines.reverse().map((text) => make("li", "", text)));
  // A page that has just opened, or that finds a new game, announces only the latest.
  const since = announced?.run === view.run ? announced.number : (spoken?.number ?? 1) - 1;
  const news = view.captions.filter((each) => each.number > since && each.said);
  $("announcer").append(...news.map((each) => make("p", "", each.said)));
  while ($("announcer").childElementCount > 30) $("announcer").firstChild.remove();
  announced = { run: view.run, number: latest?.number ?? 0 };
}

function draw(next) {
  const before = view;
  view = next;
  $("headline").textContent = view.headline;
  $("wanted").replaceChildren(...(view.wanted ? [card(view.wanted)] : []));
  document.body.classList.toggle("lesson", view.is_lesson);
  document.body.classList.toggle("won", view.is_won);
  $("aiming").hidden = !view.has_camera;
  drawTable(before);
  drawCaptions();
  if (JSON.stringify([before?.choices, before?.wants_names]) !== JSON.stringify([view.choices, view.wants_names])) {
    drawButtons(false);
  }
}

async function send(press) {
  if (opened.length) {
    opened = [];
    drawButtons(true, "");
  }
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(press) };
  await fetch(address("press"), request).catch(() => {});
}

// A browser gives up after an error page, and never notices a line that has gone dead, so this does its own retrying.
function connect() {
  const events = new EventSource(address("events"));
  let timer = setTimeout(lost, SILENT_MS);
  function lost() {
    clearTimeout(timer);
    events.close();
    const notice = view?.is_done ? "" : "I've lost the referee. Trying again…";
    if ($("offline").textContent !== notice) $("offline").textContent = notice;
    setTimeout(connect, RETRY_MS);
  }
  function alive() {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENT_MS);
    $("offline").textContent = "";
  }
  events.addEventListener("error", lost);
  events.addEventListener("heartbeat", alive);
  events.addEventListener("message", (event) => {
    alive();
    draw(JSON.parse(event.data));
  });
}

function watchCamera() {
  if (!$("aiming").open || $("aiming").hidden) return setTimeout(watchCamera, CAMERA_MS);
  $("camera").src = `${address("camera.jpg")}${location.search ? "&" : "?"}at=${Date.now()}`;
}

// Storage may be forbidden, and the page works without it.
function kept(name, value) {
  try {
    if (value !== undefined) localStorage.setItem(name, value);
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}

function setTheme(theme) {
  document.documentElement.dataset.theme = theme;
  for (const each of $("themes").children) each.setAttribute("aria-pressed", each.dataset.theme === theme);
}

function setSize(size) {
  document.documentElement.style.setProperty("--size", size / 100);
  $("size").value = `${size}%`;
}

for (const [id, by] of [["smaller", -1], ["bigger", 1]]) {
  $(id).addEventListener("click", () => {
    const size = SIZES[SIZES.indexOf(parseInt($("size").value)) + by];
    if (!size) return;
    kept("size", size);
    setSize(size);
    $(id).scrollIntoView({ block: "nearest" });
  });
}
for (const each of $("themes").children) {
  each.addEventListener("click", () => setTheme(kept("theme", each.dataset.theme) ?? each.dataset.theme));
}
for (const outcome of ["load", "error"]) {
  $("camera").addEventListener(outcome, () => {
    $("camera").hidden = outcome === "error";
    $("no-picture").hidden = outcome === "load";
    setTimeout(watchCamera, CAMERA_MS);
  });
}
$("typing").addEventListener("submit", (event) => {
  event.preventDefault();
  if ($("words").value.trim()) send({ words: $("words").value });
  $("words").value = "";
});
// A television's remote has only arrows.
$("moves").addEventListener("keydown", (event) => {
  const buttons = [...$("moves").querySelectorAll("button[data-id]")], at = buttons.indexOf(event.target);
  const by = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (event.key === "Escape" && opened.length) goBack();
  else if (by && at >= 0) buttons.at((at + by) % buttons.length).focus();
});

setTheme(kept("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light"));
setSize(SIZES.includes(Number(kept("size"))) ? Number(kept("size")) : 100);
connect();
watchCamera();
