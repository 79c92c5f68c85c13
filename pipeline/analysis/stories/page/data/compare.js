// One story, with two of its versions side by side.

const NEARLY_ALL = 0.999;
const ADDRESS_END_CHARS = 30;

function passagesOf(comparisons, left, right) {
  if (left.text === right.text) return Array(2).fill([[0, comparisons.texts[left.text].body.length]]);
  return comparisons.passages[`${left.text}-${right.text}`] ?? comparisons.passages[`${right.text}-${left.text}`]?.toReversed();
}

// The two members to compare, and what each menu offers. `asked` may have no text in the page.
function sidesOf(story, comparisons) {
  const held = story.members.filter(hasText);
  const numbered = (value) => (/^\d+$/.test(value) ? story.members[Number(value)] : undefined);
  const asked = numbered(view.right);
  if (held.length < 2) return { asked };
  const right = held.includes(asked) ? asked : (held.slice(1).find((member) => member.role !== "duplicate") ?? held[1]);
  const lefts = held.filter((member) => member !== right && passagesOf(comparisons, member, right));
  const left = lefts.includes(numbered(view.left)) ? numbered(view.left) : (lefts.find((member) => member.text === 0) ?? lefts[0]);
  return { asked, left, right, lefts, rights: held, base: held.find((member) => member.text === 0) };
}

function offer(id, members, chosen) {
  const label = (member) => `\u2068${nameOf(member)}\u2069 · ${dateOf(member)}${member.role === "duplicate" ? ` · duplicate at …${readable(member.url ?? member.identifier).slice(-ADDRESS_END_CHARS)}` : ""}`;
  const menu = byId(id);
  // A menu that is open, or has thousands of options, is not built again for nothing.
  if (menu.members?.length !== members.length || members.some((member, at) => member !== menu.members[at])) {
    fill(id, members.map((member) => new Option(label(member), member.number)));
  }
  Object.assign(menu, { members, value: chosen.number });
}

function sideHead(story, member, other, text, spans, paragraphs) {
  const letters = (part) => lettersIn(part).length;
  const counted = spans.reduce((sum, span) => sum + letters(text.body.slice(...span)), 0) / Math.max(1, letters(text.body));
  const stated = other.number === 0 && member.shared < 1 ? member.shared : counted;
  const share = stated < 1 || paragraphs.every(isAllMarked) ? stated : NEARLY_ALL;
  return element(
    "div",
    member.headline && quoted(member.headline, "p.headline"),
    element("p", dateOf(member), " ", tagOf(story, member)),
    element("p.faint", `${percent(share)} of this text is in the other.`, text.isCut && " It is very long, so only its start is shown and compared."),
    element("p", addressOf(member)),
  );
}

function missingText(story, { asked, right }) {
  const leftOut = story.members.filter((member) => member.text === "left_out").length;
  if (asked?.text === "left_out" && right) return element("p.notice", "This page has no room for the text from ", quoted(nameOf(asked)), ", so another is shown. Its address is in the timeline.");
  if (right) return leftOut > 0 && element("p.note", `This page has no room for the text of ${figure(leftOut)} of these articles. Their addresses are in the timeline.`);
  if (!leftOut) return element("p.notice", "Fewer than two of these articles have a text, so there is nothing to compare.");
  return element("p.notice", "This page has room for the texts of the largest stories only. Follow the addresses in the timeline, or run newsprep stories on fewer articles.");
}

function drawComparison(story, comparisons, sides) {
  const { left, right } = sides;
  byId("sides").hidden = !right;
  if (!right) return fill("texts", missingText(story, sides));
  offer("left", sides.lefts, left);
  offer("right", sides.rights, right);
  const [members, spans] = [[left, right], passagesOf(comparisons, left, right)];
  const texts = members.map((member) => comparisons.texts[member.text]);
  const directions = texts.map((text) => directionOf(text.body));
  const cell = (part, side) => {
    const properties = { lang: texts[side].language ?? "", role: "group", ariaLabel: nameOf(members[side]) };
    return withProperties(side ? "div.right" : "div.left", properties, part.map((one) => paragraphElement(one, directions[side])));
  };
  const paragraphs = texts.map((text, side) => paragraphsOf(text.body, spans[side], texts[1 - side].body));
  const legend = left.text === right.text ? "The two texts are the same." : [element("mark", "Marked passages"), " are in both texts, apart from punctuation, accents and capitals."];
  fill(
    "texts",
    missingText(story, sides),
    element("p.note", legend, sides.lefts.length < sides.rights.length - 1 && " Not every pair was compared: the left menu offers those that were."),
    element("div.pair.names", members.map((member) => element("div", outletOf(member)))),
    element("div.pair.heads", members.map((member, side) => sideHead(story, member, members[1 - side], texts[side], spans[side], paragraphs[side]))),
    levelRows(...paragraphs).map((row) => element("div.pair.passages", row.map(cell))),
  );
}

async function drawStory(isStale) {
  showChoices("find", "kind");
  const story = await findStory(view.story);
  const comparisons = story && (await comparisonsOf(story));
  if (isStale()) return;
  Object.assign(byId("back"), { href: hashOf(listView()) }).dataset.focus = `story-${view.story}`;
  byId("timeline").hidden = byId("compare").hidden = !story;
  fill("story-title", quoted(story ? titleOf(story) : "This page has no such story"));
  if (!story) {
    fill("verdict", element("p", "The link may be from another run. Search the stories for the headline or the article's address."));
    return "No such story";
  }
  const sides = sidesOf(story, comparisons);
  drawVerdict(story);
  drawTimeline(story, sides);
  drawComparison(story, comparisons, sides);
  return titleOf(story);
}
