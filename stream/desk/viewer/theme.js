// A blocking script, so that the page never flashes in the other theme.
{
  const root = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const other = () => ((root.dataset.theme ?? (prefersDark.matches ? "dark" : "light")) === "dark" ? "light" : "dark");
  if (localStorage.theme) root.dataset.theme = localStorage.theme;

  addEventListener("DOMContentLoaded", () => {
    const button = document.getElementById("theme");
    const label = () => {
      button.textContent = other() === "dark" ? "Dark" : "Light";
      button.ariaLabel = `${button.textContent} theme`;
    };
    button.onclick = () => {
      localStorage.theme = root.dataset.theme = other();
      label();
    };
    prefersDark.onchange = label;
    label();
  });
}
