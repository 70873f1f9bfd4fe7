// Keeps a bracket's desk up to date without losing what is being typed, or letting a tap land on the wrong match.
{
  const SETTLING = 500; // milliseconds in which a match that has just moved ignores taps
  const desk = () => document.getElementById("desk");
  const movedAt = new WeakMap();
  const places = () => new Map([...document.querySelectorAll(".slip")].map((slip) => [slip, `${slip.offsetLeft} ${slip.offsetTop}`]));
  const isTyped = (name, node) => name === "open" || (name === "value" && node.matches(".slip .form-control"));

  htmx.defineExtension("morph", {
    isInlineSwap: (style) => style === "morph",
    handleSwap(style, target, fragment) {
      if (style !== "morph") return false;
      // Answers can overtake each other.
      if (Number(fragment.firstElementChild.dataset.revision) < Number(target.dataset.revision)) return [target];
      const [before, focused] = [places(), document.activeElement.closest(".slip")];
      const nodes = Idiomorph.morph(target, fragment.firstElementChild, {
        ignoreActiveValue: document.activeElement.matches(".form-control"),
        callbacks: { beforeAttributeUpdated: (name, node) => !isTyped(name, node) },
      });
      document.dispatchEvent(new Event("live:updated"));
      for (const [slip, place] of places()) if (before.get(slip) !== place) movedAt.set(slip, performance.now());
      if (focused && !focused.isConnected) document.querySelector(".slip h3")?.focus({ preventScroll: true });
      return nodes;
    },
  });

  document.addEventListener("click", (event) => {
    const moved = movedAt.get(event.target.closest(".slip"));
    if (event.detail && performance.now() - moved < SETTLING) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, true);

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.elt === desk()) detail.parameters.rev = desk().dataset.revision;
  });
  document.addEventListener("htmx:beforeRequest", (event) => {
    if (event.detail.elt === desk() && document.hidden) event.preventDefault();
  });
  document.addEventListener("htmx:responseError", ({ detail }) => {
    if (detail.requestConfig.verb === "post" && desk()) htmx.trigger(desk(), "refresh");
  });
  // A refusal must be heard even if its match has left the page meanwhile.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.isError && !detail.requestConfig.elt.isConnected) document.dispatchEvent(new CustomEvent("htmx:responseError", { detail }));
  });

  function showWaits() {
    const words = new Intl.RelativeTimeFormat(document.documentElement.lang, { style: "short" });
    for (const time of document.querySelectorAll(".slip time")) {
      time.textContent = words.format(-Math.max(0, Math.floor((Date.now() - new Date(time.dateTime)) / 60000)), "minute");
    }
  }
  document.addEventListener("live:updated", showWaits);
  setInterval(showWaits, 15000);
  showWaits();
}
