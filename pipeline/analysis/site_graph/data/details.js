// The chosen site: what is known of it, its measures and its neighbours.

const FIRST_NEIGHBOURS = 15;
const FACTS = { publisher: "Publisher", articles: "Articles", signals: "Signals", address: "Address", redirected_from: "Redirected from" };

// Where the reader was when they chose a site, to return them there.
let opener = null;

function select(site) {
  if (site === null) return change({ site });
  if (!byId("details").contains(document.activeElement)) opener = document.activeElement;
  const chosen = showing({ ...view, site, search: "" });
  change({ ...chosen, at: map?.camera.revealing(site) ?? null });
  byId("site-name").focus({ preventScroll: true });
  showMap();
}

function closeDetails() {
  if (view.site === null) return;
  select(null);
  if (opener?.isConnected) opener.focus();
  else byId("map").focus();
}

// In one column the map, with the chosen site under it, may be far from what was pressed.
function showMap() {
  if (stacked.matches) document.querySelector("main").scrollIntoView();
}

function neighbours(title, tone, degree, own, other) {
  const links = linksAt(own, view.site, other);
  const total = columns[degree][view.site];
  const isWeighted = weightSteps.length > 1 && links.length > 0;
  const list = Object.assign(element("ul.bare"), { ariaLabel: title });
  const heading = element("div.spread", element(`h3.${tone}`, `${title} (${figure(total)})`), isWeighted && element("span.note", "Weight"));
  const undrawn = total > links.length && element("p.note", `links.csv has ${figure(total - links.length)} more, too light to be drawn.`);
  const part = element("section", heading, list, undrawn);
  fillList(list, links, FIRST_NEIGHBOURS, (link) => element("li", siteButton(other[link], isWeighted && figure(data.weights[link]))));
  return part;
}

function drawDetails() {
  const { site } = view;
  byId("details").hidden = site === null;
  byId("site-name").textContent = columns.site[site] ?? "";
  document.title = [columns.site[site], document.querySelector("h1").textContent].filter(Boolean).join(" · ");
  if (site === null) return;
  const entry = (term, value, title = "") => (value ? [Object.assign(element("dt", term), { title }), element("dd", value)] : []);
  const facts = Object.entries(FACTS).flatMap(([name, term]) => entry(term, columns[name]?.[site]));
  const grouped = Object.keys(groups).flatMap((name) => entry(GROUPINGS[name], columns[name][site] !== null && groupOf(name, site).name));
  const scores = Object.entries(data.measures).flatMap(([name, [term, meaning]]) => {
    const rank = columns[name].filter((value) => value > columns[name][site]).length + 1;
    return entry(term, element("span", figure(columns[name][site]), element("span.faint", ` · rank ${figure(rank)}`)), meaning);
  });
  byId("site-facts").replaceChildren(
    element("dl", ...facts, ...grouped, ...scores),
    neighbours("Cited by", "cited", "in_degree", data.targets, data.sources),
    neighbours("Links to", "citing", "out_degree", data.sources, data.targets),
  );
  byId("details").scrollTop = 0;
}
