// Seeding by hand: drag a row's handle, press the arrow keys on it, or type a seed.
if (document.getElementById("by-hand")) {
  const form = document.getElementById("by-hand");
  const list = form.querySelector("ol");
  const rows = () => [...list.children];
  let held;

  // The other rows move around it, so that it keeps the focus and the pointer.
  function move(row, wanted) {
    const others = rows().filter((other) => other !== row);
    const [from, to] = [rows().indexOf(row), Math.max(0, Math.min(wanted, others.length))];
    if (to < from) row.after(...others.slice(to, from));
    else row.before(...others.slice(from, to));
    rows().forEach((each, at) => (each.querySelector("input").value = at + 1));
    form.elements.order.value = rows().map((each) => each.dataset.id).join();
    const unsaved = form.elements.order.value !== form.elements.seen.value;
    form.querySelector(".unsaved").hidden = !unsaved;
    document.getElementById("planning").inert = unsaved;
    form.querySelector("[role=status]").textContent = form.dataset.moved
      .replace("{seed}", to + 1)
      .replace("{name}", () => row.querySelector("bdi").textContent);
  }

  function moveAsTyped(input) {
    const row = input.closest("li");
    move(row, /^\s*\d+\s*$/.test(input.value) ? input.value - 1 : rows().indexOf(row));
  }

  list.addEventListener("change", ({ target }) => moveAsTyped(target));
  list.addEventListener("keydown", (event) => {
    const row = event.target.closest("li");
    const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -8, PageDown: 8, Home: -Infinity, End: Infinity }[event.key];
    if (event.target.matches("input") && event.key === "Enter") moveAsTyped(event.target);
    else if (event.target.matches("button") && step) move(row, rows().indexOf(row) + step);
    else return;
    event.preventDefault();
    row.scrollIntoView({ block: "nearest" });
  });
  list.addEventListener("pointerdown", ({ target, pointerId }) => {
    if (!target.matches("button")) return;
    target.setPointerCapture(pointerId);
    held = target.closest("li");
    held.classList.add("held");
  });
  list.addEventListener("pointermove", ({ clientY }) => {
    if (!held) return;
    if (clientY < 50 || clientY > innerHeight - 50) scrollBy({ top: clientY < 50 ? -15 : 15, behavior: "instant" });
    const middle = (row) => row.getBoundingClientRect().top + row.offsetHeight / 2;
    move(held, rows().filter((row) => row !== held && middle(row) < clientY).length);
  });
  list.addEventListener("lostpointercapture", () => {
    held?.classList.remove("held");
    held = undefined;
  });
}
