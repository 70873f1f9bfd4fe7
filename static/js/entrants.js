// The entrants' pages: a list that follows other devices, its row editor, and the preview of an import.
{
  const search = document.querySelector("#finder [name=q]");
  const isEditor = (node) => node.classList?.contains("editing");
  const focusField = (form) => (form.querySelector(".is-invalid") ?? form.elements.name).focus();

  // Changing only what differs keeps a tap from landing on a button that has just been replaced.
  htmx.defineExtension("roster", {
    isInlineSwap: (style) => style === "morph",
    handleSwap(style, target, fragment) {
      if (style !== "morph") return false;
      return Idiomorph.morph(target, fragment.firstElementChild, {
        callbacks: { beforeNodeMorphed: (node) => !isEditor(node), beforeNodeRemoved: (node) => !isEditor(node) },
      });
    },
  });

  document.addEventListener("htmx:afterSettle", ({ target: row, detail }) => {
    if (!row.matches("#rows > tr")) return;
    if (isEditor(row)) return focusField(row.querySelector("form"));
    const checkedIn = detail.requestConfig.path.endsWith("/check-in/");
    if (!checkedIn) row.querySelector("[id^=edit-]")?.focus();
    else if (search.value) search.select(); // ready for the next in the queue
    htmx.trigger("#poll", "refresh");
  });

  // The second half of a double click would take the check-in back.
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest(".check-in")) event.preventDefault();
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") event.target.closest(".editing")?.querySelector(".cancel").click();
    if (event.key === "ArrowDown" && event.target === search) {
      event.preventDefault();
      (document.querySelector("#rows .check-in") ?? document.querySelector("#rows a"))?.focus();
    }
  });

  document.addEventListener("change", ({ target }) => {
    if (target.matches("#preview :is(.reading select, .steps select, .steps [type=checkbox])")) {
      htmx.trigger("#refresh", "reread");
    }
  });

  const adding = document.querySelector("#adding[data-focus]");
  if (adding) focusField(adding);
}
