// Keeps #live up to date through HTMX, and says how old the page is when it cannot.
{
  const offline = document.getElementById("offline");
  const live = () => document.getElementById("live");
  const isPoll = (event) => event.detail.elt?.id === "live";
  const refresh = () => live().hasAttribute("hx-get") && htmx.trigger(live(), "refresh");

  // Morphing leaves unchanged nodes alone, and with them the focus and every scroll position.
  const readersOwn = new Set(["open", "value", "checked", "selected"]);
  htmx.defineExtension("morph", {
    isInlineSwap: (style) => style === "morph",
    handleSwap(style, target, fragment) {
      if (style !== "morph") return false;
      const nodes = Idiomorph.morph(target, fragment.firstElementChild, {
        callbacks: { beforeAttributeUpdated: (name) => !readersOwn.has(name) },
      });
      document.dispatchEvent(new Event("live:updated"));
      return nodes;
    },
  });

  // A tab that the browser restores from its cache is as old as it was when it was left.
  const restored = document.wasDiscarded || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  let confirmed = (restored && history.state?.confirmed) || Date.now();

  function showAge() {
    const language = document.documentElement.lang;
    const minutes = Math.floor((Date.now() - confirmed) / 60000);
    const [count, unit] = minutes < 120 ? [minutes, "minute"] : [Math.floor(minutes / 60), "hour"];
    const time = new Date(confirmed).toLocaleTimeString(language, { timeStyle: "short", hourCycle: "h23" });
    const age = count > 0 ? ` (${new Intl.RelativeTimeFormat(language).format(-count, unit)})` : "";
    const text = offline.dataset.text.replace("{time}", time + age);
    if (offline.textContent !== text) offline.textContent = text;
  }

  document.addEventListener("htmx:beforeRequest", (event) => {
    if (isPoll(event) && document.hidden) event.preventDefault();
  });
  // A Wi-Fi log-in page answers 200 too, and must not replace the pairings.
  const isOurs = (xhr) => xhr.status === 204 || (xhr.status === 200 && xhr.responseText.includes('id="live"'));
  document.addEventListener("htmx:beforeSwap", (event) => {
    if (isPoll(event) && !isOurs(event.detail.xhr)) event.detail.shouldSwap = false;
  });
  document.addEventListener("htmx:afterRequest", (event) => {
    if (!isPoll(event)) return;
    const { xhr } = event.detail;
    if (xhr.status === 404) {
      location.reload(); // it has been deleted or made private
    } else if (isOurs(xhr)) {
      confirmed = Date.now();
      offline.textContent = "";
    } else {
      showAge();
    }
  });

  document.addEventListener("visibilitychange", () => {
    if (document.hidden) history.replaceState({ confirmed }, "");
    else refresh();
  });
  addEventListener("online", refresh);
  addEventListener("pageshow", (event) => (event.persisted || restored) && refresh());
}
