// Who published when. A mark is as long as its date is vague, and articles with no date stand apart.

const MEMBERS_A_PAGE = 25;
// A shorter timeline needs no search.
const MEMBERS_AT_A_GLANCE = 10;
const ROLES = {
  first: ["span.tag.good", "First"],
  duplicate: ["span.tag", "Duplicate within its outlet"],
  credited: ["span.tag", "Copy, credits the first"],
  uncredited: ["span.tag.bad", "Copy without credit"],
};

const KINDS = new Map([["uncredited", ["uncredited"]], ["credited", ["credited", "agency"]], ["duplicate", ["duplicate"]]]);

function tagOf(story, member) {
  if (member.role === "agency") return element("span.tag", "Copy, credits ", quoted(member.agency));
  if (member.role === "first" && story.because === "only_outlet") return element("span.tag", "Main version");
  if (member.role === "undecided") return member.agency && element("span.tag", "Credits ", quoted(member.agency));
  return element(...ROLES[member.role]);
}

function sharedInWords(story, member) {
  const [opening] = story.members;
  if (member.text === "none") return "It has no text, and is here for its address.";
  if (member === opening || opening.text === "none") return null;
  const other = story.because === "only_outlet" ? "the main version" : story.because ? "the first" : [quoted(nameOf(opening)), "'s"];
  if (hasText(member) && member.text === opening.text) return ["The same text as ", other, "."];
  if (member.shared === 0) return ["It shares its text or address with another article here, and not with ", other, "."];
  return [member.shared === 1 ? "All or nearly all" : percent(member.shared), " of its text is in ", other, "."];
}

function whenOf(story, member) {
  const { date, crawled } = member;
  if (!date) return element("div.when", element("p", "No date"), crawled && element("p.faint", `crawled ${dateInWords(crawled)}`));
  const { day, time, precision } = partsOf(date.stated);
  const [opening] = story.members;
  const gap = opening.role === "first" && story.because !== "only_outlet" && isSure(opening) && isSure(member) && gapInWords(date, opening.date);
  const source = date.source && `Date from: ${Object.hasOwn(sources, date.source) ? sources[date.source] : date.source.replaceAll("_", " ")}`;
  const notes = [date.doubt && element("span.tag.doubt", DOUBTS[date.doubt]), precision, gap, source].filter(Boolean);
  return element("div.when", element("p", element("b", day), " ", time && element("span.time", time)), notes.map((note) => element("p.faint", note)));
}

function laneOf({ date, role }, [from, to]) {
  const mark = element(`i.${role}${date.doubt ? ".unsure" : ""}`);
  mark.style.setProperty("--from", `${(100 * (date.start - from)) / (to - from)}%`);
  // A time is a dot, however short the whole timeline is.
  mark.style.setProperty("--length", `${date.seconds < DAY ? 0 : (100 * date.seconds) / (to - from)}%`);
  return withProperties("div.lane", { ariaHidden: "true" }, mark);
}

function compareLink(member, sides) {
  if (member.text === "left_out") return element("p.act.faint", "Text not in this page");
  if (!hasText(member) || !sides.right || member === sides.base) return null;
  const link = linkTo({ ...view, left: null, right: member.number }, "compare-title", "a.button", "Compare");
  link.id = `compare-${member.number}`;
  link.ariaLabel = `Compare ${nameOf(member)}`;
  return link;
}

function memberItem(story, member, sides, range) {
  const who = element(
    "div.who",
    element("p", outletOf(member), " ", tagOf(story, member)),
    member.headline && element("p", quoted(member.headline)),
    element("p.faint", sharedInWords(story, member)),
    addressOf(member) ?? element("p.faint", "Identifier: ", quoted(member.identifier)),
  );
  return element("li.member", whenOf(story, member), who, member.date && laneOf(member, range), compareLink(member, sides));
}

// A date that only overlaps the first's, as its whole day does, is listed after it.
function placeOf({ because, members: [first] }, { date }) {
  return because && first.date && !date.order ? Math.max(date.start, first.date.start) : date.start;
}

function datedList(story, members, sides) {
  const end = ({ date }) => date.start + (date.seconds < DAY ? 0 : date.seconds);
  const last = members.reduce((latest, member) => (end(member) > end(latest) ? member : latest));
  const earliest = members.reduce((one, other) => (other.date.start < one.date.start ? other : one));
  const range = [earliest.date.start, Math.max(end(last), earliest.date.start + 1)];
  const ends = new Set([earliest, last].map(({ date }) => dateInWords(date.stated)));
  const scale = withProperties("div.scale", { ariaHidden: "true" }, element("div", [...ends].map((text) => element("span", text))));
  return [scale, withProperties("ol.bare", { ariaLabel: "With a date" }, members.map((member) => memberItem(story, member, sides, range)))];
}

function legendOf(dated) {
  const timed = dated.filter(({ date }) => date.seconds < DAY);
  const zoned = timed.filter(({ date }) => hasZone(date));
  return [
    timed.length > 0 && "A dot is an exact time. ",
    timed.length < dated.length && "A bar is a whole day, month or year, and the order within it is not known. ",
    zoned.length > 0 && zoned.length < timed.length && "A time with no zone is placed as if it were UTC. ",
  ];
}

function drawTimeline(story, sides) {
  const [query, show] = [queryOf(view.find), KINDS.get(view.kind)];
  const chosen = story.members.filter((member) => (!query || isMatch(member, query)) && (!show || show.includes(member.role)));
  const dated = chosen.filter((member) => member.date).sort((a, b) => placeOf(story, a) - placeOf(story, b));
  const undated = chosen.filter((member) => !member.date);
  const all = [...dated, ...undated];
  const partOf = (at) => Math.floor(Math.max(0, at) / MEMBERS_A_PAGE) + 1;
  const { shown, pager } = paged(all, MEMBERS_A_PAGE, "part", "timeline-title", partOf(all.indexOf(sides.asked)));
  const [shownDated, shownUndated] = [shown.filter((member) => member.date), shown.filter((member) => !member.date)];
  const toUndated = linkTo({ ...view, part: partOf(dated.length) }, "undated-title", "a", `${some(undated.length, "article has", "articles have")} no date`);
  byId("find-row").hidden = story.members.length <= MEMBERS_AT_A_GLANCE && !query && !show;
  fill(
    "timeline-note",
    (query || show) && `${some(all.length, "article matches", "articles match")}. `,
    story.size > story.members.length && `This page has the earliest ${figure(story.members.length)} of the story's ${figure(story.size)} articles. All are in stories.jsonl, under ${story.identifier}. `,
    dated.length > MEMBERS_A_PAGE && `Half of the dates here are no later than ${dateOf(dated[(dated.length - 1) >> 1])}, and the last is ${dateOf(dated.at(-1))}. `,
    undated.length > 0 && shownUndated.length === 0 && [toUndated, ". "],
    legendOf(shownDated),
  );
  fill(
    "members",
    shownDated.length > 0 && datedList(story, shownDated, sides),
    shownUndated.length > 0 && [
      withProperties("h4", { id: "undated-title", tabIndex: -1 }, `With no date (${figure(undated.length)})`),
      withProperties("ol.bare", { ariaLabel: "With no date" }, shownUndated.map((member) => memberItem(story, member, sides))),
    ],
    pager,
  );
}
