// Bootstrap takes its dark colours from an attribute, so keep that in step with the device.
{
  const dark = matchMedia("screen and (prefers-color-scheme: dark)");
  const follow = () => (document.documentElement.dataset.bsTheme = dark.matches ? "dark" : "light");
  dark.addEventListener("change", follow);
  follow();
}
