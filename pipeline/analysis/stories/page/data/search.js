// Finds stories and members by words, by outlet, or by an article's address.

// Arabic, Persian and Urdu keyboards give different code points for what readers see as one letter.
const ALIKE = { ي: "ی", ى: "ی", ك: "ک", ہ: "ه", ھ: "ه", ة: "ه", ۃ: "ه", ـ: "", ı: "i", ς: "σ", ß: "ss" };
const UNLIKE = new RegExp(`[${Object.keys(ALIKE).join("")}]`, "g");
// Not the marks of Indian scripts or of kana, which make another word.
const ACCENTS = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670\u00ad\u200b-\u200f]/g;
const SEPARATORS = /[\s!-/:-@[-`{-~\u00a1-\u00bf\u2010-\u205e\u3001-\u3003\u3008-\u3011\u060c\u061b\u061f\u06d4\u0964]+/g;
const UNSPACED = /^[\u0590-\u08ff\u0e00-\uffff]/;

const fold = (text) => ` ${text.normalize("NFKD").toLowerCase().replace(ACCENTS, "").replace(UNLIKE, (letter) => ALIKE[letter]).replace(SEPARATORS, " ")} `;

function pageOf(address) {
  const [path, query = ""] = readable(address).toLowerCase().replace(/^(https?:\/\/)?(www\.)?|#.*/g, "").split("?");
  return { path: path.replace(/\/$/, ""), choices: query.split("&").filter(Boolean) };
}

// A pasted address often has a tracking tag more, or less, than the one that was crawled.
function isSamePage(one, other) {
  const within = (few, many) => few.every((choice) => many.includes(choice) || choice.startsWith("utm_"));
  return one.path === other.path && (within(one.choices, other.choices) || within(other.choices, one.choices));
}

// Null if there is nothing to look for.
function queryOf(typed = "") {
  const text = typed.trim();
  if (!text) return null;
  const page = /^(https?:\/\/)?[^\s/]+\.[^\s/]+\/\S+$/i.test(text) && pageOf(text);
  const phrase = fold(page ? page.path : text.replace(/^(https?:\/\/)?(www\.)?/i, "")).trim();
  // A word matches from its start, except in scripts that have no spaces or that join on prefixes.
  const words = phrase.split(" ").map((word) => (UNSPACED.test(word) ? word : ` ${word}`));
  const isIn = (folded) => Boolean(phrase) && words.every((word) => folded.includes(word));
  return { phrase, page, isIn };
}

const wordsOf = ({ headline, publisher, site, agency, url, identifier }) => [headline, publisher, site, agency, url && readable(url), identifier].join(" ");

function isMatch(member, { page, isIn }) {
  if (!page) return isIn(fold(wordsOf(member)));
  const own = member.url && pageOf(member.url);
  return own && (isSamePage(own, page) || (!page.choices.length && own.path.startsWith(`${page.path}/`)));
}

// Each hit has a `rank`: headlines and outlets come first, then the very phrase, then scattered words.
async function hitOf(story, query) {
  story.folded ??= fold([story.identifier, story.opening, ...story.members.map(wordsOf)].join(" "));
  if (query.isIn(story.folded) && (!query.page || story.members.some((member) => isMatch(member, query)))) return { story, rank: 0 };
  if (query.page || !story.texts) return null;
  const comparisons = await comparisonsOf(story);
  comparisons.folded ??= fold(comparisons.texts.map((text) => text.body).join(" "));
  if (!query.isIn(story.folded + comparisons.folded)) return null;
  return { story, rank: comparisons.folded.includes(query.phrase) ? 1 : 2 };
}

const BUSY_MS = 40;

// Gives up, with what it has, once the reader has asked for something else.
async function search(stories, query, isStale) {
  const hits = [];
  let paused = performance.now();
  for (const story of stories) {
    const hit = await hitOf(story, query);
    if (hit) hits.push(hit);
    if (performance.now() - paused < BUSY_MS) continue;
    await pause();
    if (isStale()) break;
    paused = performance.now();
  }
  return hits.sort((one, other) => one.rank - other.rank);
}
