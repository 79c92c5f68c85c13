// The list of stories.

const STORIES_A_PAGE = 50;
const EXCERPT_CHARS = 60;
const SHOWS = new Map([
  ["copied", (story) => story.outlets > 1],
  ["uncredited", (story) => story.uncredited > 0],
  ["undecided", (story) => !story.because],
]);
const ORDERS = new Map([["newest", -1], ["oldest", 1]]);
const OUTLET_ROLES = new Map([["first", "was first"], ["uncredited", "copied without credit"]]);

const isChosenOutlet = (member) => keyOf(member) === view.outlet && (!OUTLET_ROLES.has(view.role) || member.role === view.role);
const datedMember = (story) => story.members.find((member) => member.date);

async function chosenStories(query, isStale) {
  const [show, sign] = [SHOWS.get(view.show), ORDERS.get(view.order)];
  if (!query && !show && !sign && !view.outlet) {
    // The plain list unpacks no more than its page. The rest of it stays empty.
    const needed = STORIES_A_PAGE * Math.max(1, Number.parseInt(view.page, 10) || 1);
    const hits = (await valuesOf(storyBlocks, (values) => values.length >= needed)).map((story) => ({ story }));
    return Object.assign(hits, { length: counts.listed });
  }
  let stories = (await valuesOf(storyBlocks)).filter(show ?? Boolean);
  if (view.outlet) stories = stories.filter((story) => story.outlets > 1 && story.members.some(isChosenOutlet));
  const hits = query ? await search(stories, query, isStale) : stories.map((story) => ({ story }));
  if (!sign) return hits;
  for (const hit of hits) hit.time = sign * (datedMember(hit.story)?.date.start ?? sign * Number.MAX_SAFE_INTEGER);
  return hits.sort((one, other) => one.time - other.time);
}

// The words that were looked for, with some of the text around them.
function excerptOf(body, { phrase }) {
  const { 0: words, index } = phrase.exec(body);
  const [start, end] = [Math.max(0, index - EXCERPT_CHARS), index + words.length + EXCERPT_CHARS];
  const [before, after] = [body.slice(start, index), body.slice(index + words.length, end)];
  const parts = [start ? before.replace(/^\S{0,20}\s|^./su, "… ") : before, element("mark", words), end < body.length ? after.replace(/\s\S{0,20}$|.$/su, " …") : after];
  return withProperties("bdi", { dir: directionOf(before + words + after) }, parts);
}

function storyItem({ story, member, body }, query) {
  const [opening] = story.members;
  // The story opens on the article that the reader asked for.
  const asked = view.outlet ? story.members.find(isChosenOutlet) : member;
  const link = linkTo({ ...listView(), story: story.identifier, right: asked?.number || null }, "story-title", "a", quoted(titleOf(story)));
  link.id = `story-${story.identifier}`;
  const dated = datedMember(story);
  const origin = story.outlets === 1 ? ["Only at ", quoted(nameOf(opening))] : story.because ? ["First at ", quoted(nameOf(opening))] : element("span.tag.doubt", "First not known");
  const others = story.members.filter(({ role }) => role !== "duplicate" && role !== "first").slice(0, 2);
  const rest = story.outlets - others.length - (story.because ? 1 : 0);
  const facts = [
    origin,
    dated && (dated === opening ? dateOf(dated) : `dated from ${dateOf(dated)}`),
    others.length > 0 && [story.because ? "also at " : "at ", between(", ", others.map((other) => quoted(nameOf(other)))), rest > 0 && ` and ${figure(rest)} more`],
    story.uncredited > 0 && element("span.tag.bad", some(story.uncredited, "copy without credit", "copies without credit")),
  ];
  const why = body ? ["In the text: ", excerptOf(body, query)] : asked?.number > 0 && ["Found: ", between(" · ", [quoted(nameOf(asked)), asked.headline && quoted(asked.headline)])];
  return element("li", element("span.size", element("b", figure(story.size)), " articles"), link, element("p", between(" · ", facts)), why && element("p", why));
}

function foundInWords(count, query) {
  if (counts.stories === 0) return "No two articles share their text.";
  const role = OUTLET_ROLES.get(view.role) ?? "has an article";
  const isNarrowed = query || view.outlet || SHOWS.has(view.show);
  const gaps = [
    counts.listed < counts.stories && `the ${some(counts.stories - counts.listed, "smallest story", "smallest stories")}`,
    isNarrowed && counts.membersLeftOut > 0 && `${some(counts.membersLeftOut, "article")} of large stories`,
    query && !query.page && counts.textsLeftOut > 0 && `the text of ${some(counts.textsLeftOut, "article")}`,
  ].filter(Boolean);
  return [
    count ? some(count, "story", "stories") : "No story",
    view.outlet && [" in which ", quoted(view.outlet), ` ${role}`],
    query ? (count > 1 ? " match. " : " matches. ") : ". ",
    !count && query && "An article that shares its text with no other is in no story. ",
    gaps.length > 0 && `Not in this page: ${gaps.join("; ")}. `,
    isNarrowed && linkTo({}, "list-title", "a", "Show all stories"),
  ];
}

async function drawList(isStale) {
  const query = queryOf(view.q);
  showChoices("q", "show", "order");
  const hits = await chosenStories(query, isStale);
  if (isStale()) return;
  const { shown, pager } = paged(hits, STORIES_A_PAGE, "page", "found");
  fill("found", foundInWords(hits.length, query));
  fill("stories", element("ol.bare.stories", shown.map((hit) => storyItem(hit, query))), pager);
  return "Stories";
}
