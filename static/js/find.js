// Finding names: every word typed must be part of the name, whatever its case, accents or order.
const finder = (() => {
  const plain = { ø: "o", đ: "d", ð: "d", ł: "l", ħ: "h", ı: "i", æ: "ae", œ: "oe", þ: "th", ß: "ss", ς: "σ" };
  const fold = (text) =>
    text.toLowerCase().normalize("NFKD").replace(/[\p{M}'’`]/gu, "").replace(/[^\0-~]/g, (letter) => plain[letter] ?? letter);
  const words = (text) => fold(text).split(/[\s,.\-]+/).filter(Boolean);
  // "Mueller" finds Müller.
  const spelledOut = (text) => text.normalize().replace(/[äöüø]/gi, "$&e");

  // Gives a function that scores a name: 0 for no match, and more where words begin with what was typed.
  return (typed) => {
    const wanted = words(typed);
    return (name) => {
      const found = words(`${name} ${spelledOut(name)}`);
      if (!wanted.every((part) => found.some((word) => word.includes(part)))) return 0;
      return 1 + wanted.filter((part) => found.some((word) => word.startsWith(part))).length
        + wanted.filter((part) => found.includes(part)).length;
    };
  };
})();

// The box of public/filter.html.
if (document.getElementById("filter")) {
  const box = document.getElementById("filter");
  const status = document.getElementById("filter-status");
  const filter = () => {
    const score = finder(box.value);
    const rows = [...document.querySelectorAll("#live tbody tr")];
    for (const row of rows) {
      row.hidden = box.value.trim() !== "" && ![...row.querySelectorAll("bdi")].some((name) => score(name.textContent));
    }
    status.textContent = rows.length && rows.every((row) => row.hidden) ? status.dataset.none : "";
  };
  box.addEventListener("input", filter);
  document.addEventListener("live:updated", () => box.value && filter());
  addEventListener("pageshow", () => box.value && filter());
}
