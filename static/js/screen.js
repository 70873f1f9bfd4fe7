// Fits #source to the stage in the largest type that it can, and turns the pages where one is not enough.
{
  const SECONDS_A_PAGE = 10;
  // Type sizes as shares of the display's height. The type gives way a little before a long wait does.
  const SMALLEST = 1 / 42;
  const SMALLEST_FROM_THREE_PAGES = 1 / 56;
  const LARGEST = 1 / 12;
  const GUTTER = 1.5; // between columns, in ems
  const [stage, folio, pause] = ["stage", "folio", "pause"].map((id) => document.getElementById(id));
  let pages = [];
  let current = 0;
  let showing, timer, idle;

  const fontSize = (element) => parseFloat(getComputedStyle(element).fontSize);

  // Each page is a function that draws it and gives its caption.
  function tablePages(table, room) {
    const rows = [...table.tBodies[0].rows];
    if (!rows.length) return [];
    const em = fontSize(table);
    const width = table.getBoundingClientRect().width / em;
    const head = table.tHead.getBoundingClientRect().height / em;
    const line = table.tBodies[0].getBoundingClientRect().height / rows.length / em;
    const shares = [...table.tHead.rows[0].cells].map((cell) => cell.getBoundingClientRect().width / em / width);

    function fit(count) {
      let best = { size: 0 };
      for (let columns = 1; columns <= Math.min(count, 12); columns++) {
        const depth = Math.ceil(count / columns);
        const across = room.width / (columns * (width + GUTTER) - GUTTER);
        const size = Math.min(across, room.height / (head + depth * line), innerHeight * LARGEST) * 0.98;
        if (size > best.size) best = { size, depth };
      }
      return best;
    }
    const legible = (pages) => Math.min(innerHeight * (pages < 3 ? SMALLEST : SMALLEST_FROM_THREE_PAGES), fit(1).size);
    let count = 1;
    while (fit(Math.ceil(rows.length / count)).size < legible(count)) count++;
    const each = Math.ceil(rows.length / count);
    const { size, depth } = fit(each);

    function column(part) {
      const copy = table.cloneNode();
      copy.append(table.tHead.cloneNode(true));
      shares.forEach((share, at) => (copy.tHead.rows[0].cells[at].style.width = `${share * 100}%`));
      copy.createTBody().append(...part.map((row) => row.cloneNode(true)));
      Object.assign(copy.style, { fontSize: `${size}px`, maxWidth: `${width * 1.5}em`, lineHeight: getComputedStyle(table).lineHeight.replace("px", "") / em });
      return copy;
    }
    const caption = (row) => row.cells[0].textContent.split(/[,–]/)[0];
    return chunks(rows, each).map((part) => () => {
      stage.style.columnGap = `${size * GUTTER}px`;
      stage.replaceChildren(...chunks(part, depth).map(column));
      return `${caption(part[0])} – ${caption(part.at(-1))}`;
    });
  }

  function chunks(items, size) {
    return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
  }

  // A drawing too large to read whole is shown in overlapping tiles, leaving out those with no name in them.
  function drawingPages(source, room) {
    const box = source.getBoundingClientRect();
    const names = [...source.querySelectorAll("bdi")];
    const em = fontSize(names[0] ?? source);
    const whole = Math.min(room.width / box.width, room.height / box.height, (innerHeight * LARGEST) / 2 / em);
    const legible = (innerHeight * SMALLEST * 0.6) / em;
    const wide = Math.min(room.width / box.width, legible * 1.5);
    const scale = whole >= legible ? whole : wide >= legible * 0.85 ? wide : legible;
    const [across, down] = [room.width / scale, room.height / scale];
    const offsets = (length, span, overlap) => {
      const steps = Math.max(0, Math.ceil((length - span - 1) / Math.max(span - overlap, span / 2)));
      return Array.from({ length: steps + 1 }, (_, at) => (steps ? ((length - span) * at) / steps : 0));
    };
    const spots = names.map((name) => name.getBoundingClientRect());
    const within = (value, start, span) => value >= start && value < start + span;
    const tiles = offsets(box.width, across, 14 * em)
      .flatMap((x) => offsets(box.height, down, 5 * em).map((y) => [x, y]))
      .filter(([x, y]) => !spots.length || spots.some((spot) => within(spot.x - box.x, x, across) && within(spot.y - box.y, y, down)));
    return tiles.map(([x, y]) => () => {
      const copy = document.createElement("div");
      copy.className = "tile";
      copy.append(source.lastElementChild.cloneNode(true));
      for (const part of copy.querySelectorAll("[id]")) part.removeAttribute("id");
      for (const part of copy.querySelectorAll("a, [tabindex]")) part.tabIndex = -1;
      const margin = Math.max(0, across - box.width) / 2;
      Object.assign(copy.style, { width: `${box.width}px`, transform: `scale(${scale}) translate(${margin - x}px, ${-y}px)` });
      stage.replaceChildren(copy);
      return "";
    });
  }

  function draw() {
    stage.replaceChildren();
    const caption = pages[current]?.();
    const number = folio.dataset.text.replace("{page}", current + 1).replace("{pages}", pages.length);
    folio.textContent = pages.length > 1 ? [number, caption].filter(Boolean).join(" · ") : "";
  }

  function turn(by) {
    current = (current + by + pages.length) % pages.length || 0;
    draw();
    clearInterval(timer);
    timer = setInterval(() => pause.getAttribute("aria-pressed") === "false" && turn(1), SECONDS_A_PAGE * 1000);
  }

  // A result must neither restart the pages nor delay their turning. A new round does start from the top.
  function layOut() {
    const source = document.getElementById("source");
    const table = source.querySelector("table.roll");
    const room = stage.getBoundingClientRect();
    pages = room.height < 1 ? [] : table ? tablePages(table, room) : drawingPages(source, room);
    if (showing === source.dataset.showing && current < pages.length) return draw();
    showing = source.dataset.showing;
    turn(-current);
  }

  const toggleFull = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.());
  const togglePause = () => pause.setAttribute("aria-pressed", pause.getAttribute("aria-pressed") === "false");
  const controls = [
    ["previous", ["ArrowLeft", "PageUp"], () => turn(-1)],
    ["next", ["ArrowRight", "PageDown"], () => turn(1)],
    ["pause", ["p"], togglePause],
    ["full", ["f"], toggleFull],
  ];
  for (const [id, keys, action] of controls) {
    document.getElementById(id).addEventListener("click", action);
    addEventListener("keydown", (event) => keys.includes(event.key) && !(event.ctrlKey || event.metaKey || event.altKey) && action());
  }

  function wake() {
    document.body.classList.remove("idle");
    clearTimeout(idle);
    idle = setTimeout(() => document.body.classList.add("idle"), 5000);
  }
  for (const activity of ["pointermove", "pointerdown", "focusin"]) addEventListener(activity, wake);
  wake();

  const stayLit = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", stayLit);
  stayLit();

  document.addEventListener("live:updated", layOut);
  new ResizeObserver(layOut).observe(stage);
}
