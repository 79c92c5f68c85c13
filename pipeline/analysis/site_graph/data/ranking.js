// The ranking of the sites shown, and the closed rings.

const FIRST_RANKED = 15;
const FIRST_RINGS = 5;

const sortedBy = () => view.sort ?? view.size;

function sortBy(name) {
  change({ sort: name === view.size ? null : name, reverse: name === sortedBy() && !view.reverse });
  // The headings stick to the top of the window, so the new first row may lie far above them.
  if (byId("ranking").getBoundingClientRect().top < 0) byId("ranking").parentElement.scrollIntoView();
}

function drawHeadings() {
  const headings = rankedColumns(view.size).map((name) => {
    const [label, title] = data.measures[name] ?? ["Site", ""];
    return Object.assign(element(name === "site" ? "th" : "th.number", button("sort", () => sortBy(name), label)), { title, scope: "col" });
  });
  byId("ranking").tHead.replaceChildren(element("tr", ...headings));
}

function drawRanking() {
  const [names, by] = [rankedColumns(view.size), sortedBy()];
  const ascends = (by === "site") !== view.reverse;
  names.forEach((name, at) => (byId("ranking").rows[0].cells[at].ariaSort = name === by ? (ascends ? "ascending" : "descending") : null));
  const values = by === "site" ? everySite : columns[by];
  const sites = [...shown.sites].sort((a, b) => (values[a] - values[b]) * (ascends ? 1 : -1));
  const row = (site) => element("tr", element("td", siteButton(site)), ...names.slice(1).map((name) => element("td.number", figure(columns[name][site]))));
  fillList(byId("ranking").tBodies[0], sites, FIRST_RANKED, row);
  byId("none-shown").hidden = sites.length > 0;
}

function drawRings() {
  byId("rings").hidden = data.rings.length === 0;
  fillList(byId("rings").querySelector("ul"), data.rings, FIRST_RINGS, ([number, count, names]) => {
    // A ring is shown whole, whatever was filtered before.
    const only = () => ({ filters: { ring: number }, weight: 0 });
    return element("li", filterButton("ring", number, only, null, names.join(", "), some(count, "site")));
  });
}
