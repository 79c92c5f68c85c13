// Draws the page from the view, and starts it.

// Each part, and what of the view it depends on. A part that need not change is left alone, so it
// keeps the focus and the lines that the reader has asked for.
const PARTS = [
  [() => (shown = filtered(view)), "filters", "weight"],
  [drawFilters, "filters", "weight"],
  [drawLegend, "colour"],
  [drawMatches, "search", "colour"],
  [drawHeadings, "size"],
  [drawRanking, "filters", "weight", "size", "colour", "sort", "reverse"],
  [drawRings],
  [drawDegrees, "filters", "weight"],
  [drawDetails, "site", "colour"],
  [() => map?.redraw(), "filters", "weight", "size", "colour", "site"],
];
const drawnWith = new Map();

function draw() {
  for (const [part, ...names] of PARTS) {
    const now = JSON.stringify(names.map((name) => view[name]));
    if (drawnWith.get(part) !== now) part();
    drawnWith.set(part, now);
  }
  drawControls();
  map?.camera.place();
}

function reset() {
  drawnWith.clear();
  change(FIRST_VIEW);
  for (const scrolled of [window, byId("controls"), byId("overview")]) scrolled.scrollTo(0, 0);
}

function startMap() {
  try {
    return createMap();
  } catch (error) {
    byId("map").replaceChildren(element("p.notice", `The map needs WebGL, which this browser does not give (${error.message}).`));
    byId("tools").hidden = byId("gestures").hidden = true;
    return null;
  }
}

createControls();
listenForSearches();
byId("reset").addEventListener("click", reset);
byId("close").addEventListener("click", closeDetails);
document.addEventListener("keydown", ({ key, target }) => {
  const clearsTheSearch = target === byId("search") && target.value;
  if (key === "Escape" && !clearsTheSearch) closeDetails();
});
window.addEventListener("popstate", () => {
  readUrl();
  draw();
});

const map = startMap();
readUrl();
draw();
if (view.site !== null) showMap();
