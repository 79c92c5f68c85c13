// Finding a site by a part of its name, by its publisher, or by the URL of one of its pages.

const FIRST_MATCHES = 8;

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const bare = (text) => fold(text.trim()).replace(/^(https?:\/\/)?(www\.)?|\/$/g, "");
const bareNames = columns.site.map(bare);
const searched = everySite.map((site) => fold([columns.site, columns.publisher, columns.redirected_from].map((column) => column?.[site]).join(" ")));

// First the site that the text is, or is a page of. Then those that hold the text, by PageRank.
function matchesOf(text) {
  const wanted = bare(text);
  if (!wanted) return [];
  const host = wanted.split(/[/?#]/)[0];
  const owns = (name) => name === wanted || name === host || wanted.startsWith(`${name}/`) || host.endsWith(`.${name}`);
  const owners = everySite.filter((site) => owns(bareNames[site])).sort((a, b) => bareNames[b].length - bareNames[a].length);
  const others = everySite.filter((site) => searched[site].includes(wanted)).sort((a, b) => columns.pagerank[b] - columns.pagerank[a]);
  return [...new Set([...owners, ...others])];
}

function drawMatches() {
  const found = matchesOf(view.search);
  const count = found.length ? `${some(found.length, "site")} found.` : "No site matches.";
  byId("match-count").textContent = view.search.trim() && count;
  fillList(byId("matches"), found, FIRST_MATCHES, (site) => element("li", siteButton(site, columns.publisher?.[site])));
  byId("found").scrollTop = 0;
}

function listenForSearches() {
  byId("search").addEventListener("input", ({ target }) => {
    amend({ search: target.value });
    draw();
  });
  byId("finder").addEventListener("keydown", (event) => {
    const stops = [byId("search"), ...byId("found").querySelectorAll("button:not([hidden])")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step) stops[stops.indexOf(event.target) + step]?.focus();
    else if (event.key === "Enter" && event.target === stops[0]) stops[1]?.click();
    else return;
    event.preventDefault();
  });
}
