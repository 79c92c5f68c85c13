// Draws the view that the address names, and keeps the reader's place.

const VIEWS = { list: drawList, outlets: drawOutlets, story: drawStory };
// What a change to a control makes out of date.
const RESETS = { q: ["page"], show: ["page"], order: ["page"], find: ["part"], kind: ["part"], name: ["first-page", "uncredited-page"], by: ["first-page", "uncredited-page"] };
const SLOW_MS = 200;
// Safari refuses more than 100 changes of the history in 10 seconds.
const SCROLL_REST_MS = 200;
let drawings = 0;

// Returns whether the view is still the wanted one.
async function draw() {
  view = readView();
  const number = ++drawings;
  const isStale = () => number !== drawings;
  const name = view.story ? "story" : view.view === "outlets" ? "outlets" : "list";
  const slow = setTimeout(() => isStale() || fill("progress", view.q && name === "list" ? "Searching…" : "Loading…"), SLOW_MS);
  document.body.ariaBusy = "true";
  try {
    const title = await VIEWS[name](isStale);
    if (isStale()) return false;
    for (const id of Object.keys(VIEWS)) byId(id).hidden = id !== name;
    for (const id of ["list", "outlets"]) byId(`to-${id}`).ariaCurrent = id === name ? "page" : null;
    document.title = `${title}: newsprep`;
    document.body.ariaBusy = null;
    fill("progress");
    return true;
  } catch (error) {
    fill("progress", `This page cannot be shown: the file is damaged, or the browser is too old (${error.message}).`);
    throw error;
  } finally {
    clearTimeout(slow);
  }
}

async function drawAsItWas() {
  const { scroll = 0, focused } = history.state ?? {};
  if (!(await draw())) return;
  if (focused) byId(focused)?.focus({ preventScroll: true });
  scrollTo(0, scroll);
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest('a[href^="#"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  follow(link);
  if (!(await draw())) return;
  const target = byId(link.dataset.focus ?? link.id) ?? byId("list-title");
  target.focus({ preventScroll: true });
  if (["story-title", "list-title"].includes(target.id)) scrollTo(0, 0);
  else target.scrollIntoView({ block: target.matches("a") ? "center" : "start" });
});

document.addEventListener("input", ({ target }) => {
  const stale = (RESETS[target.name] ?? []).map((key) => [key, null]);
  change(target, { ...view, ...Object.fromEntries(stale), [target.name]: target.value });
  draw();
});

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input, select");
  if (event.key === "/" && !isTyping && !event.ctrlKey && !event.metaKey) {
    const field = [...document.querySelectorAll("input")].find((one) => one.offsetParent);
    if (field) event.preventDefault();
    field?.focus();
  }
  // Enter also puts a phone's keyboard away.
  if (event.key === "Enter" && event.target.id === "q" && !event.isComposing) byId("found").focus();
});

// The stories are unpacked while the reader types the first letters.
byId("q").addEventListener("focus", () => valuesOf(storyBlocks), { once: true });

let resting;
addEventListener("scroll", () => {
  clearTimeout(resting);
  resting = setTimeout(() => document.body.ariaBusy || rememberPlace(), SCROLL_REST_MS);
});
addEventListener("popstate", drawAsItWas);
history.scrollRestoration = "manual";
drawAsItWas();
