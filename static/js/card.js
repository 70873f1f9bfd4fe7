// A link to one tie-break opens its sum.
{
  const open = () => {
    const sum = document.getElementById(location.hash.slice(1));
    if (sum instanceof HTMLDetailsElement) sum.open = true;
  };
  addEventListener("hashchange", open);
  open();
}
