// Result entry. Results go to the server one at a time, in order, and are sent again until they arrive.

const desk = document.getElementById("desk");
const part = (id) => document.getElementById(id);
const words = JSON.parse(part("words").textContent);
const say = (key, values) => words[key].replace(/%\((\w+)\)s/g, (_, name) => values[name]);
const rows = [...desk.querySelectorAll("[data-match]")];
const jump = part("jump");
const NONE = "??";
const ADJOURNED = "**";
const POLL_MS = 3000;
const RETRY_MS = 2000;
const TIMEOUT_MS = 8000;

// `seen` is what this page may replace without asking: what it opened with or entered, not what a colleague did.
const seen = new Map(rows.map((row) => [row, row.dataset.result]));
const outbox = [];
const history = [];
let current = null;
let sending = false;
let activity = 0; // tells a poll that it has been overtaken

const isMissing = (row) => row.dataset.result === NONE;
const written = (code) => words.results[code] ?? code;

function show(row, code, state) {
  const forfeits = (row.dataset.result + code).includes("-");
  row.dataset.result = code;
  row.lastElementChild.textContent = code === NONE ? "⋯" : written(code);
  if (state) row.dataset.state = state;
  else delete row.dataset.state;
  if (forfeits && !state) announceForfeits();
}

function announceForfeits() {
  part("no-shows")?.dispatchEvent(new Event("forfeits"));
}

function count() {
  const missing = rows.filter(isMissing).length;
  const adjourned = rows.filter((row) => row.dataset.result === ADJOURNED).length;
  const rest = adjourned ? say("adjourned", { count: adjourned }) : words.complete;
  part("missing").textContent = missing ? say("missing", { count: missing }) : rest;
  part("only-missing").hidden = !missing && !adjourned && !part("only-missing").checked;
  document.querySelector("[data-next]")?.classList.toggle("btn-primary", !missing && !outbox.length);
}

function report(text, changed = false) {
  part("status").textContent = text;
  part("status").classList.toggle("changed", changed);
  part("offer").hidden = true;
}

function select(row, { scroll = true, typed = false } = {}) {
  current?.removeAttribute("aria-current");
  current = row;
  row?.setAttribute("aria-current", "true");
  const [white, , black] = row?.querySelectorAll("button") ?? [];
  const nobody = jump.value && typed ? say("noBoard", { board: jump.value }) : "";
  part("now").textContent = row ? `${white.textContent} – ${black.textContent}` : nobody;
  if (!typed) {
    jump.value = row?.dataset.board ?? "";
    if (document.activeElement === jump) jump.select();
  }
  if (scroll) row?.scrollIntoView({ block: "nearest" });
}

// After the last board nothing is selected, so that one key too many overwrites nothing.
function following(row) {
  const at = rows.indexOf(row);
  return [...rows.slice(at + 1), ...rows.slice(0, at)].find(isMissing) ?? null;
}

function enter(row, code, { undoing = false } = {}) {
  const shown = row.dataset.result;
  if (!undoing && shown !== code) history.push({ row, shown });
  outbox.push({ row, code, shown, replacing: seen.get(row), key: String(Math.random()) });
  seen.set(row, code);
  activity++;
  show(row, code, "saving");
  part("undo").disabled = !history.length;
  count();
  send();
}

function enterAndMoveOn(row, code, options) {
  const checking = row.dataset.result === code; // a second pass goes board by board
  enter(row, code);
  select(checking ? (rows[rows.indexOf(row) + 1] ?? null) : following(row), options);
}

function undo() {
  const last = history.pop();
  if (last) {
    enter(last.row, last.shown, { undoing: true });
    select(last.row);
  }
}

function request(url, options) {
  return fetch(url, { ...options, headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(TIMEOUT_MS) });
}

async function send() {
  if (sending) return;
  sending = true;
  while (outbox.length) {
    const problem = await deliver(outbox[0]);
    if (problem) {
      for (const { row } of outbox) row.dataset.state = "unsaved";
      const boards = [...new Set(outbox.map(({ row }) => row.dataset.board))].join(", ");
      warn(`${say("unsaved", { boards })} ${problem}`);
      report("");
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  sending = false;
  count();
}

function warn(text) {
  part("unsaved").hidden = !text;
  if (part("unsaved").textContent !== text) part("unsaved").textContent = text;
}

// Gives the reason if the entry has to be sent again.
async function deliver(entry) {
  const { row, code } = entry;
  const body = new URLSearchParams({
    csrfmiddlewaretoken: document.cookie.match(/csrftoken=(\w+)/)?.[1] ?? desk.elements.csrfmiddlewaretoken.value,
    entry: `${row.dataset.match}:${entry.replacing}:${code}`,
    key: entry.key,
  });
  let response, answer;
  try {
    response = await request(desk.action, { method: "POST", body });
    const type = response.headers.get("Content-Type") ?? "";
    if (type.includes("json")) answer = await response.json();
    else answer = { reason: type.startsWith("text/plain") ? await response.text() : "" };
  } catch {
    return words.offline;
  }
  const saved = response.ok && answer.result;
  if (!saved && response.status !== 409) return answer.reason || (response.status < 500 ? words.reload : words.offline);

  outbox.shift();
  activity++;
  warn("");
  const result = answer.result ?? entry.shown;
  if (!saved) forget(row);
  if (!outbox.some((later) => later.row === row)) {
    seen.set(row, result);
    show(row, result, saved && result !== NONE ? "saved" : "");
  }
  if (saved) acknowledge(entry, result);
  else if (answer.preview) location.assign(answer.preview);
  else if (answer.conflict) dispute(entry, answer.conflict);
  else notify(`${say("unsaved", { boards: row.dataset.board })} ${answer.reason}`);
  return "";
}

// Drop what was built on an entry that the server turned down.
function forget(row) {
  for (const list of [history, outbox]) list.splice(0, list.length, ...list.filter((each) => each.row !== row));
  part("undo").disabled = !history.length;
  report("");
}

function acknowledge({ row, shown }, result) {
  const changed = shown !== NONE && shown !== result;
  const values = { board: row.dataset.board, result: written(result), old: written(shown) };
  report(say(changed ? "changed" : "saved", values), changed);
  if ((shown + result).includes("-")) announceForfeits();
  part("offer").hidden = !(result.includes("-") && part("no-shows"));
}

function notify(text) {
  const notice = part("conflict").content.firstElementChild.cloneNode(true);
  notice.querySelector("p").textContent = text;
  notice.addEventListener("click", ({ target }) => target.closest("button") && notice.remove());
  const [keep, replace] = notice.querySelectorAll("button");
  keep.textContent = words.close;
  replace.hidden = true;
  part("conflicts").append(notice);
  return [keep, replace];
}

function dispute({ row, code }, text) {
  const [keep, replace] = notify(text);
  keep.textContent = words.keep;
  replace.hidden = false;
  replace.textContent = say("replace", { result: written(code) });
  replace.addEventListener("click", () => enter(row, code));
}

async function poll() {
  const before = activity;
  try {
    if (document.hidden || outbox.length) return;
    const response = await request(`${desk.action}?rev=${desk.dataset.revision}`);
    if (response.status !== 200) return;
    const answer = await response.json();
    if (activity !== before) return;
    if (answer.layout !== desk.dataset.layout && !part("conflicts").children.length) return location.reload();
    desk.dataset.revision = answer.revision;
    part("moved-on").hidden = answer.rounds <= desk.dataset.rounds;
    for (const row of rows) {
      const code = answer.results[row.dataset.match];
      if (code && code !== row.dataset.result) show(row, code);
      if (code === NONE) seen.set(row, NONE);
    }
    count();
  } catch {
    // The next poll tries again. Only a result that cannot be saved is worth an alarm.
  } finally {
    setTimeout(poll, POLL_MS);
  }
}

desk.addEventListener("submit", (event) => {
  event.preventDefault();
  const row = event.submitter?.closest("[data-match]");
  if (row) enterAndMoveOn(row, event.submitter.value.slice(-2), { scroll: false });
});
desk.addEventListener("click", ({ target }) => {
  const key = target.closest("[data-code]");
  if (key && current) enterAndMoveOn(current, key.dataset.code);
  else if (key) report(words.choose, true);
  else if (target.matches("[data-match] > span")) select(target.parentElement, { scroll: false });
});
part("undo").addEventListener("click", undo);
part("only-missing").addEventListener("change", ({ target }) => {
  for (const row of rows) if (row.dataset.state === "saved") delete row.dataset.state;
  desk.classList.toggle("only-missing", target.checked);
});
jump.addEventListener("focus", () => jump.select());
jump.addEventListener("input", () => {
  jump.value = jump.value.replace(/\D/g, "");
  select(rows.find((row) => Number(row.dataset.board) === Number(jump.value)) ?? null, { typed: true });
});
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || !(target === document.body || desk.contains(target))) return;
  const button = key.length === 1 && [...desk.querySelectorAll("#pad [data-keys]")].find((each) => each.dataset.keys.includes(key.toLowerCase()));
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  const isDigit = /^\d$/.test(key);
  const opens = key === "Enter" && target === jump;
  if (!(button || step || isDigit || opens)) return;
  if (target !== jump) jump.focus({ preventScroll: true });
  if (isDigit) return;
  event.preventDefault();
  if (step) {
    const visible = rows.filter((row) => row.offsetParent);
    select(visible[visible.indexOf(current) + step] ?? current ?? visible[0] ?? null);
  } else if (opens) {
    // On a phone, Enter is how the on-screen keyboard is put away.
    if (matchMedia("(hover: none)").matches) jump.blur();
    else current?.lastElementChild.click();
  } else if (!event.repeat) {
    button.click();
    jump.select();
  }
});
addEventListener("beforeunload", (event) => outbox.length && event.preventDefault());

// The next step waits for the last results, which may still be on their way.
part("next-step").addEventListener("submit", (event) => {
  if (!outbox.length) return;
  event.preventDefault();
  if (part("unsaved").hidden) setTimeout(() => event.target.requestSubmit(event.submitter), 100);
});

part("pad").hidden = false;
if (!matchMedia("(hover: none)").matches) jump.focus({ preventScroll: true });
select(rows.find(isMissing) ?? null, { scroll: false });
count();
setTimeout(poll, POLL_MS);
