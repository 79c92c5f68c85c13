// What the reader has chosen. It is kept in the URL's fragment, and the whole page is drawn from it.

// A "sort" of null follows the size, and an "at" of null fits the map to the sites shown.
const FIRST_VIEW = { size: "pagerank", colour: "community", filters: {}, weight: 0, sort: null, reverse: false, search: "", site: null, at: null };
// Browsers limit how often a page may rewrite its URL.
const REWRITE_AFTER_MS = 200;

let view = FIRST_VIEW;
let shown, notUnderstood, pendingRewrite;

const rankedColumns = (size) => ["site", ...new Set([size, "in_degree", "out_degree", "pagerank"])].slice(0, 4);
const among = (names) => (text) => names.find((name) => name === text);

// Each gives undefined for what this graph does not have. "sort" is read after "size".
const READERS = {
  size: among(Object.keys(data.measures)),
  colour: among(Object.keys(groups)),
  weight: (text) => weightSteps.find((step) => step >= Number(text)),
  sort: (text, { size }) => among(rankedColumns(size))(text),
  reverse: (text) => text === "true" || undefined,
  search: (text) => text,
  site: (text) => everySite.find((site) => columns.site[site] === text),
  at(text) {
    const numbers = text.split("_").map(Number);
    return numbers.length === 3 && numbers.every(Number.isFinite) && numbers[2] > 0 ? numbers : undefined;
  },
};
const WRITERS = { site: (site) => columns.site[site], at: (numbers) => numbers.join("_") };

function urlOf(chosen) {
  const filters = Object.entries(chosen.filters).map(([name, value]) => [name, value ?? ""]);
  const others = Object.keys(READERS).filter((name) => chosen[name] !== FIRST_VIEW[name]).map((name) => [name, (WRITERS[name] ?? String)(chosen[name])]);
  return Object.assign(new URL(location.href), { hash: new URLSearchParams([...filters, ...others]) }).href;
}

function readUrl() {
  clearTimeout(pendingRewrite);
  const given = new URLSearchParams(location.hash.slice(1));
  const read = { ...FIRST_VIEW, filters: {} };
  const take = (into, name, reader) => {
    const value = given.has(name) ? reader(given.get(name), read) : undefined;
    if (value === undefined) return;
    into[name] = value;
    given.delete(name);
  };
  for (const [name, reader] of Object.entries(READERS)) take(read, name, reader);
  for (const [name, found] of Object.entries(groups)) take(read.filters, name, (text) => [...found.keys()].find((value) => String(value ?? "") === text));
  view = showing(read);
  notUnderstood = [...given].map((pair) => pair.join("="));
}

// The same view, without the filters that would hide its site.
function showing(chosen) {
  if (chosen.site === null) return chosen;
  const filters = Object.fromEntries(Object.entries(chosen.filters).filter(([name, value]) => columns[name][chosen.site] === value));
  const weight = chosen.weight && filtered({ ...chosen, filters }).has[chosen.site] ? chosen.weight : 0;
  return { ...chosen, filters, weight };
}

function rewriteUrl() {
  clearTimeout(pendingRewrite);
  if (urlOf(view) !== location.href) history.replaceState(null, "", urlOf(view));
}

// A change that Back does not stop at: a letter typed, or the map moved.
function amend(changes) {
  view = { ...view, ...changes };
  clearTimeout(pendingRewrite);
  pendingRewrite = setTimeout(rewriteUrl, REWRITE_AFTER_MS);
}

// A change that Back undoes. The browser notes how far the page is scrolled, so drawing comes last.
function change(changes) {
  try {
    rewriteUrl();
    view = { ...view, ...changes };
    notUnderstood = [];
    if (urlOf(view) !== location.href) history.pushState(null, "", urlOf(view));
  } finally {
    draw();
  }
}

function narrow(changes) {
  const staysShown = view.site !== null && filtered({ ...view, ...changes }).has[view.site];
  change({ ...changes, site: staysShown ? view.site : null, at: null });
}

// A value of undefined takes the filter off.
function filtersWith(name, value) {
  const { [name]: _, ...others } = view.filters;
  return value === undefined ? others : { ...others, [name]: value };
}
