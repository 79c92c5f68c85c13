// Says in plain words why one article is first, or why the evidence does not tell.

const NAMES_SHOWN = 3;
const REASONS = {
  earliest_date: "It has the earliest date.",
  earliest_known_date: "It has the earliest date among the outlets whose date is known.",
  link: "Another outlet links to its article as the source.",
  credit: "Another outlet names it as the source.",
  agency: "It is a news agency, and other outlets usually take their text from an agency.",
  only_outlet: "The dates do not tell which version came first. The main version is the one with a whole text and the plainest address.",
};
const UNCREDITED = " “Without credit” means that no credit was found in the byline, text and links that were read, so check the page itself.";
const PROBABLE = ["agency", "earliest_known_date"];

function namesOf(members, label = (member) => quoted(nameOf(member))) {
  const names = members.slice(0, NAMES_SHOWN).map(label);
  if (members.length > NAMES_SHOWN) names.push(`${figure(members.length - NAMES_SHOWN)} more`);
  return names.map((name, at) => [at > 0 && (at === names.length - 1 ? " and " : ", "), name]);
}

const withDate = (member) => [quoted(nameOf(member)), ` (${dateOf(member)})`];
const verb = (members, one, many) => (members.length === 1 ? one : many);

function whyFirst(story, first, others) {
  const dated = (order) => others.filter((member) => isSure(member) && isSure(first) && member.date.order === order);
  const [earlier, level, later] = ["before", null, "after"].map(dated);
  const unsure = others.filter((member) => !isSure(member));
  const crediting = others.filter((member) => member.role === "credited");
  const unplaced = unsure.filter((member) => member.role !== "credited");
  const isByDate = story.because.startsWith("earliest");
  // An outlet's earliest version can be a teaser, which does not stand for it.
  const teaser = story.members.find((one) => one.role === "duplicate" && keyOf(one) === keyOf(first) && isSure(one) && (one.date.order === "before" || !isSure(first)));
  if (isByDate && teaser) return [`Its date is that of an earlier version of its article: ${dateOf(teaser)}.`];
  const isOverruled = earlier.length + level.length > 0 || (story.because === "earliest_date" && unsure.length > 0);
  const reason = isByDate && isOverruled ? "It has the earliest date among the outlets that do not cite another one as their source." : REASONS[story.because];
  return [
    [reason, " ", first.date ? `Its article is dated ${dateOf(first)}.` : "Its article has no date.", !isOverruled && later.length > 0 && [" Next is ", quoted(nameOf(later[0])), ` (${dateOf(later[0])}).`]],
    crediting.length > 0 && [namesOf(crediting), verb(crediting, " credits it.", " credit it.")],
    earlier.length > 0 && [namesOf(earlier, withDate), verb(earlier, " has", " have"), " an earlier date. That counts for less here, since a page can bear the date of its last update."],
    level.length > 0 && ["The dates alone do not put it before ", namesOf(level, withDate), "."],
    unplaced.length > 0 && [namesOf(unplaced), verb(unplaced, " has", " have"), " no sure date", isByDate && !isOverruled ? ", and could be earlier." : "."],
  ];
}

function whyUnknown(mains) {
  const [sure, unsure] = [mains.filter(isSure), mains.filter((member) => !isSure(member))];
  if (sure.length === 0) return ["No outlet has a sure date, and no link or credit settles it."];
  const level = sure.filter((member) => member.date.order !== "after");
  return [
    level.length > 1 && ["The dates of ", namesOf(level, withDate), " are too close to put in order, as they are stated."],
    unsure.length > 0 && [namesOf(unsure), verb(unsure, " has", " have"), " no sure date, and could be earlier than ", withDate(sure[0]), "."],
    level.length < 2 && unsure.length === 0 ? [withDate(sure[0]), " has the earliest date, but other evidence speaks against it: a credit, or the date of another version."] : "No link or credit settles it.",
  ];
}

function agencyNote(story, mains) {
  const crediting = (story.because ? mains.slice(0, 1) : mains).filter((member) => member.agency);
  if (crediting.length === 0) return null;
  const same = crediting.filter((member) => member.agency === crediting[0].agency);
  return [namesOf(same), verb(same, " credits ", " credit "), quoted(same[0].agency), ", so the text may have begun at that agency."];
}

function drawVerdict(story) {
  const mains = story.members.filter((member) => member.role !== "duplicate");
  const [opening] = story.members;
  let [answer, reasons] = [];
  if (story.outlets === 1) {
    answer = ["All these articles are from ", quoted(nameOf(opening)), "."];
    reasons = [story.because === "earliest_date" ? `The earliest version is dated ${dateOf(opening)}.` : REASONS.only_outlet];
  } else if (story.because) [answer, reasons] = [[quoted(nameOf(opening)), PROBABLE.includes(story.because) ? " was probably first." : " was first."], whyFirst(story, opening, mains.slice(1))];
  else [answer, reasons] = ["The evidence does not tell who was first.", whyUnknown(mains)];
  const lines = [element("strong", answer), ...reasons, agencyNote(story, mains)].filter(Boolean);
  const size = [`${some(story.size, "article")} at ${some(story.outlets, "outlet")}`, story.uncredited > 0 && some(story.uncredited, "copy without credit", "copies without credit")];
  fill(
    "verdict",
    element("p.note", between(" · ", [...size, story.members.length > MEMBERS_AT_A_GLANCE && linkTo(view, "compare-title", "a", "Go to the texts")])),
    element(story.because && story.outlets > 1 ? "div.verdict.notice.good" : "div.verdict.notice", lines.map((line) => element("p", line))),
    element("p.note", "Only the articles that were read count. The text may have appeared earlier somewhere else.", story.uncredited > 0 && UNCREDITED),
  );
}
