// The data. A site is its number in the columns, and a link is its number in the weights.

const data = JSON.parse(byId("data").textContent);
const { columns } = data;
const everySite = columns.site.map((_, site) => site);
const everyLink = data.weights.map((_, link) => link);
const weightSteps = [...new Set(data.weights)].sort((a, b) => a - b);
const GROUPINGS = { community: "Community", country: "Country", language: "Language", asn: "Network", hosting_country: "Hosted in", outage: "Outage", ring: "Closed ring" };
const FATES = { removed: "Removed", cut_off: "Cut off", uncited: "No longer cited" };

const ringNumbers = new Set(data.rings.map(([number]) => number));
if (ringNumbers.size) columns.ring = columns.strong_component.map((number) => (ringNumbers.has(number) ? number : null));

function displayName(type, code) {
  try {
    return new Intl.DisplayNames("en", { type }).of(code);
  } catch {
    return code;
  }
}

function groupName(grouping, { value, leader, sites }) {
  if (value === null) return { outage: "Not affected", ring: "In no ring" }[grouping] ?? "Unknown";
  if (grouping === "ring") return `${columns.site[leader]} and ${figure(sites - 1)} more`;
  if (grouping === "community") return `${value}: ${columns.site[leader]}`;
  if (grouping === "asn") return `AS${value} ${columns.network?.[leader] ?? ""}`.trim();
  if (grouping === "outage") return FATES[value];
  return displayName(grouping === "language" ? "language" : "region", value);
}

// Each value of a grouping, the commonest first, with its colour and its leading site's name.
function groupsOf(grouping) {
  const found = new Map();
  columns[grouping].forEach((value, site) => {
    const group = found.get(value) ?? found.set(value, { value, sites: 0, leader: site }).get(value);
    group.sites += 1;
    if (columns.pagerank[site] > columns.pagerank[group.leader]) group.leader = site;
  });
  const ordered = [...found.values()].sort((a, b) => (a.value === null) - (b.value === null) || b.sites - a.sites || (a.value < b.value ? -1 : 1));
  ordered.forEach((group, at) => {
    group.colour = (group.value !== null && data.palette[at]) || data.others;
    group.name = groupName(grouping, group);
  });
  return new Map(ordered.map((group) => [group.value, group]));
}

const groups = Object.fromEntries(Object.keys(GROUPINGS).filter((name) => columns[name]).map((name) => [name, groupsOf(name)]));
const groupOf = (grouping, site) => groups[grouping].get(columns[grouping][site]);
const colourOf = (site) => groupOf(view.colour, site).colour;
const siteButton = (site, amount) => entryButton(() => select(site), colourOf(site), columns.site[site], amount);

// The links at one end of which a site stands, the heaviest first.
function linksAt(ends, site, others) {
  const links = [];
  ends.forEach((end, link) => end === site && links.push(link));
  return links.sort((a, b) => data.weights[b] - data.weights[a] || columns.pagerank[others[b]] - columns.pagerank[others[a]]);
}

// What passes the filters. Under a least weight, a site goes when its last link does.
function filtered({ filters, weight }) {
  const wanted = Object.entries(filters);
  const has = everySite.map((site) => wanted.every(([name, value]) => columns[name][site] === value));
  const links = everyLink.filter((link) => data.weights[link] >= weight && has[data.sources[link]] && has[data.targets[link]]);
  if (weight) {
    has.fill(false);
    for (const link of links) has[data.sources[link]] = has[data.targets[link]] = true;
  }
  return { has, links, sites: everySite.filter((site) => has[site]) };
}
