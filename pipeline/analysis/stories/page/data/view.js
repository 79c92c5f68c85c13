// What the reader has chosen. It is kept after the # of the address, so Back, reload and links work.

const readView = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
let view = readView();

const hashOf = (wanted) => `#${new URLSearchParams(Object.entries(wanted).filter(([, value]) => value || value === 0))}`;
const only = (...keys) => Object.fromEntries(keys.map((key) => [key, view[key]]));
// A story's address keeps these, so that its link back leads to the list as it was.
const listView = () => only("q", "show", "order", "outlet", "role", "page");

// `focus` is the id of the element where the reader goes on.
function linkTo(wanted, focus, spec, ...children) {
  const link = withProperties(spec, { href: hashOf(wanted) }, ...children);
  if (focus) link.dataset.focus = focus;
  return link;
}

function rememberPlace(focused = document.activeElement) {
  history.replaceState({ ...history.state, scroll: scrollY, focused: focused?.id }, "");
}

// A run of changes to one control, such as the letters of a word, is one step for Back.
function change(control, wanted) {
  if (history.state?.control === control.id) history.replaceState(history.state, "", hashOf(wanted));
  else {
    rememberPlace();
    history.pushState({ control: control.id }, "", hashOf(wanted));
  }
}

function follow(link) {
  rememberPlace(link);
  if (link.hash !== location.hash) history.pushState(null, "", link.href);
}

function showChoices(...ids) {
  for (const control of ids.map(byId)) {
    const value = view[control.name] ?? "";
    if (control.value !== value) control.value = value;
    if (control.selectedIndex < 0) control.selectedIndex = 0;
  }
}
