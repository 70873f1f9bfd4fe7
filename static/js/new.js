// The new-tournament form: show the suggested number of rounds.
{
  let chosen;
  document.addEventListener("htmx:beforeSwap", () => (chosen = document.querySelector("#formats :checked").id));
  document.addEventListener("htmx:afterSwap", () => {
    document.getElementById(chosen).checked = true;
    document.getElementById("id_swiss_rounds").placeholder = document.getElementById("formats").dataset.rounds;
  });
}
