// The name search, and a card for each player followed. The choice stays on this device.
{
  const MOST_MATCHES = 8;
  const FIELDS = ["id", "name", "opponent", "table", "colour", "note", "stage", "changed", "apart"];
  const [box, matches, status, followed] = ["name", "matches", "search-status", "followed"].map((id) => document.getElementById(id));
  const key = `follow:${location.pathname}`;
  let event, players;
  let chosen = [];

  // A browser may refuse storage. The choice then lasts as long as the page.
  try {
    chosen = JSON.parse(localStorage.getItem(key)) ?? [];
  } catch {}
  function choose(ids) {
    chosen = ids;
    try {
      localStorage.setItem(key, JSON.stringify(ids));
    } catch {}
    drawCards();
  }

  function card(player) {
    const card = document.getElementById("card").content.firstElementChild.cloneNode(true);
    // Once a player's round is over, its table must not look like the place to go.
    const over = event.byRounds && (event.awaited || Boolean(player.opponent && player.note));
    const due = event.byRounds && player.opponent && !over;
    const values = {
      ...player,
      next: over ? event.next : "",
      starts: due ? event.starts : "",
      changed: over ? "" : player.changed || event.republished,
    };
    card.id = `player-${player.id}`;
    card.classList.toggle("over", over);
    card.classList.toggle("settled", !over && !player.opponent && !player.note);
    card.querySelector("a").href += `${player.id}/`;
    for (const part of card.querySelectorAll("[data-field]")) {
      const value = values[part.dataset.field];
      if (value) part.textContent = value;
      else (part.closest("dl > div") ?? part).remove();
    }
    for (const part of card.querySelectorAll("[data-colour]")) {
      if (part.dataset.colour !== player.colour) part.remove();
    }
    for (const part of card.querySelectorAll("dl, .stage")) if (!part.children.length) part.remove();
    if (event.byRounds || player.stage || player.note) card.querySelector("[data-unplaced]").remove();
    return card;
  }

  function drawCards() {
    const cards = chosen.filter((id) => players.has(id)).map((id) => card(players.get(id)));
    Idiomorph.morph(followed, cards, { morphStyle: "innerHTML" });
    const [label] = box.labels;
    label.textContent = cards.length ? label.dataset.another : label.dataset.first;
  }

  function match({ id, name, apart }) {
    const [item, button, text, detail] = ["li", "button", "bdi", "small"].map((tag) => document.createElement(tag));
    Object.assign(button, { type: "button", id: `match-${id}`, value: id });
    text.textContent = name;
    detail.textContent = apart;
    button.append(text, " ", detail);
    item.append(button);
    return item;
  }

  function drawMatches() {
    const typed = box.value.trim();
    const score = finder(typed);
    const found = (typed ? [...players.values()] : [])
      .map((player) => ({ player, score: score(player.name) }))
      .filter(({ score }) => score)
      .sort((a, b) => b.score - a.score);
    Idiomorph.morph(matches, found.slice(0, MOST_MATCHES).map(({ player }) => match(player)), { morphStyle: "innerHTML" });
    status.textContent = typed && !found.length ? status.dataset.none : found.length > MOST_MATCHES ? status.dataset.more : "";
  }

  function read() {
    event = JSON.parse(document.getElementById("cards").textContent);
    players = new Map(event.players.map((row) => [row[0], Object.fromEntries(FIELDS.map((field, at) => [field, row[at]]))]));
    drawCards();
    drawMatches();
  }

  function follow(button) {
    const id = Number(button.value);
    box.value = "";
    choose([...new Set([...chosen, id])]);
    drawMatches();
    document.querySelector(`#player-${id} a`).focus({ preventScroll: true });
    document.getElementById(`player-${id}`).scrollIntoView({ block: "nearest" });
  }

  box.addEventListener("input", drawMatches);
  box.form.addEventListener("submit", (submit) => {
    submit.preventDefault();
    const buttons = matches.querySelectorAll("button");
    if (buttons.length === 1) follow(buttons[0]);
    else buttons[0]?.focus();
  });
  matches.addEventListener("click", ({ target }) => target.closest("button") && follow(target.closest("button")));
  followed.addEventListener("click", ({ target }) => {
    if (!target.closest("button")) return;
    choose(chosen.filter((id) => `player-${id}` !== target.closest("article").id));
    (followed.querySelector("a") ?? box).focus();
  });
  document.addEventListener("live:updated", read);
  read();
}
