// The new-tournament form: take the time zone from this device, and show the suggested number of rounds.
{
  document.getElementById("id_time_zone").value = Intl.DateTimeFormat().resolvedOptions().timeZone;

  let chosen;
  document.addEventListener("htmx:beforeSwap", () => (chosen = document.querySelector("#formats :checked").id));
  document.addEventListener("htmx:afterSwap", () => {
    document.getElementById(chosen).checked = true;
    document.getElementById("id_swiss_rounds").placeholder = document.getElementById("formats").dataset.rounds;
  });
}
