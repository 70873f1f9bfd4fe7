// The drawn bracket: one entrant's path, their next match, and one round at a time on a phone.
{
  const byId = (id) => document.getElementById(id);
  const storageKey = () => `follow:${byId("bracket").dataset.home}`; // shared with the tournament's first page
  let followed; // an entrant's id as text, or "" for nobody
  let round; // the reader's choice; until there is one, the round follows the play

  // A browser may refuse storage. The choice then lasts as long as the page.
  function stored() {
    try {
      return JSON.parse(localStorage.getItem(storageKey())) ?? [];
    } catch {
      return [];
    }
  }

  const lastMatch = () => [...document.querySelectorAll(".bout:has(.followed)")].sort((a, b) => rank(a) - rank(b)).at(-1);
  const rank = (bout) => [...byId("round-choice").options].findIndex((option) => option.value === bout.closest(".leg").id);

  function draw() {
    const bracket = byId("bracket");
    if (!bracket) return;
    const choice = byId("follow");
    if (choice) {
      followed ??= String(stored().at(-1) ?? "");
      choice.value = followed;
      if (choice.selectedIndex < 0) choice.value = "";
      byId("next-match").textContent = choice.selectedOptions[0].dataset.next ?? "";
      for (const part of bracket.querySelectorAll("[data-who]")) part.classList.toggle("followed", part.dataset.who === followed);
    }
    const shown = round ?? lastMatch()?.closest(".leg").id ?? bracket.dataset.round;
    byId("round-choice").value = shown;
    bracket.classList.toggle("by-round", Boolean(byId(shown)));
    for (const leg of bracket.querySelectorAll(".leg")) leg.classList.toggle("shown", leg.id === shown);
  }

  function follow(id) {
    followed = id;
    draw();
  }

  document.addEventListener("change", ({ target }) => {
    if (target.id === "round-choice") {
      round = target.value;
      draw();
    } else if (target.id === "follow") {
      const dropped = Number(target.value || followed);
      try {
        localStorage.setItem(storageKey(), JSON.stringify([...stored().filter((id) => id !== dropped), ...(target.value ? [dropped] : [])]));
      } catch {}
      round = undefined;
      follow(target.value);
      const [canvas, bout] = [byId("canvas"), lastMatch()];
      if (bout) canvas.scrollTo(bout.offsetLeft - canvas.clientWidth / 2 + bout.offsetWidth / 2, bout.offsetTop - canvas.clientHeight / 3);
    }
  });
  document.addEventListener("click", ({ target }) => {
    const [step, line] = [target.closest("[data-step]"), target.closest(".bout [data-who]")];
    if (step) {
      const { options, selectedIndex } = byId("round-choice");
      round = options[(selectedIndex + Number(step.dataset.step) + options.length) % options.length].value;
      draw();
    } else if (line && byId("follow")) {
      round = byId("round-choice").value;
      follow(line.dataset.who === followed ? "" : line.dataset.who);
    }
  });
  document.addEventListener("live:updated", draw);
  draw();
}
