// For all staff pages: a failed HTMX request is never silent, and `data-confirm` asks before a form is sent.
{
  const trouble = document.getElementById("trouble");
  const isPoll = (event) => event.detail.requestConfig?.verb === "get";

  for (const failure of ["htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(failure, (event) => {
      if (!isPoll(event)) trouble.textContent = trouble.dataset.offline;
    });
  }
  document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
    const explained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    trouble.textContent = explained ? xhr.responseText : trouble.dataset.failed;
  });
  document.addEventListener("htmx:afterRequest", (event) => {
    if (event.detail.successful && !isPoll(event)) trouble.textContent = "";
  });
  trouble.addEventListener("click", () => (trouble.textContent = ""));
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") trouble.textContent = "";
  });

  // A new tournament takes its time zone from this device.
  const zone = document.querySelector("input[type=hidden][name=time_zone]");
  if (zone) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;

  document.addEventListener("submit", (event) => {
    const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
    if (question && !confirm(question)) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, true);
}
