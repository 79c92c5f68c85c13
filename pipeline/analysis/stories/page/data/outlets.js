// The two rankings of outlets.

const OUTLETS_A_PAGE = 25;
const RANKINGS = [
  { role: "first", among: "stories", title: "First", none: "No outlet is known to be first in a story that another outlet has too." },
  { role: "uncredited", among: "copies", title: "Without credit", none: "No copy without credit was found." },
];

const isNamed = ({ key, name }, { page, patterns }) => (page ? `.${page.path}`.includes(`.${key}/`) : patterns.every((pattern) => isInAny(pattern, key, name)));

function drawRanking(outlets, { role, among, title, none }, query) {
  const share = (outlet) => outlet[role] / outlet[among];
  const [score, second] = view.by === "share" ? [share, (outlet) => outlet[role]] : [(outlet) => outlet[role], share];
  // An outlet that is looked for shows also where its number is 0.
  const ranked = outlets.filter((outlet) => outlet[query ? among : role] > 0).sort((a, b) => score(b) - score(a) || second(b) - second(a));
  let place = 0;
  const entries = ranked.map((outlet, at) => ({ outlet, place: (place = at > 0 && score(outlet) === score(ranked[at - 1]) ? place : at + 1) }));
  const wanted = entries.filter(({ outlet }) => !query || isNamed(outlet, query));
  const { shown, pager } = paged(wanted, OUTLETS_A_PAGE, `${role}-page`, `${role}-title`);
  const row = ({ outlet, place }) => {
    const link = linkTo({ outlet: outlet.key, role }, "list-title", "a", quoted(outlet.name || outlet.key));
    link.id = `${role}-at-${outlet.key}`;
    const bar = outlet[role] > 0 && element("div.bar");
    if (bar) bar.style.width = `${(100 * score(outlet)) / score(ranked[0])}%`;
    return element(
      "tr",
      element("td.place", outlet[role] ? figure(place) : "–"),
      withProperties("th", { scope: "row" }, link, outlet.name && outlet.name !== outlet.key && element("span.faint", quoted(outlet.key))),
      element("td.length", bar),
      element("td.number", element("b", figure(outlet[role])), " ", element("span.faint", `of ${figure(outlet[among])}`)),
      element("td.number.share", percent(share(outlet))),
    );
  };
  const head = element("tr", element("th.place", "Rank"), element("th", "Outlet"), element("td.length"), element("th.number", title), element("th.number.share", "Share"));
  const table = element("table.ranking", element("thead", head), element("tbody", shown.map(row)));
  fill(`${role}-ranking`, shown.length ? [table, pager] : element("p", query ? `No outlet of that name has such ${among}.` : none));
}

async function drawOutlets(isStale) {
  showChoices("name", "by");
  const outlets = await valuesOf(outletBlocks);
  if (isStale()) return;
  for (const ranking of RANKINGS) drawRanking(outlets, ranking, queryOf(view.name));
  return "Outlets";
}
