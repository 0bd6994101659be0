const drawer = document.getElementById("drawer");
let shown = "";

export function openDrawer(url, source = drawer) {
  shown = url;
  // A failure is shown by the listeners on the request.
  return htmx.ajax("GET", url, { source, target: "#drawer-body", swap: "innerHTML" }).catch(() => {});
}

export function closeDrawer() {
  drawer.close();
}

export async function refreshDrawer() {
  const { form, value } = document.activeElement;
  await openDrawer(shown);
  [...(document.getElementById(form?.id)?.elements ?? [])].find((each) => each.value === value)?.focus();
}

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-open]");
  if (opener) openDrawer(opener.dataset.open);
  if (target === drawer) closeDrawer();
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "drawer-body") return;
  if (!drawer.open) drawer.showModal();
  const start = drawer.querySelector("[autofocus]") ?? document.getElementById("drawer-title");
  if (start.tabIndex < 0) start.tabIndex = -1;
  start.focus();
});
