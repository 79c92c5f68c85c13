// Finds stories and members by words, by outlet, or by an article's address.

// Of a longer passage, the start is enough to find it.
const QUERY_WORDS = 40;
const QUERY_CHARS = 400;
const BUSY_MS = 40;

function pageOf(address) {
  const [path, query = ""] = readable(address).toLowerCase().replace(/^(https?:\/\/)?(www\.)?|#.*/g, "").split("?");
  return { path: path.replace(/\/$/, ""), choices: query.split("&").filter((choice) => choice && !choice.startsWith("utm_")) };
}

// A pasted address often has a tracking tag more, or less, than the one that was crawled.
function isAt(address, { path, choices }) {
  const own = pageOf(address);
  const within = (few, many) => few.every((choice) => many.includes(choice));
  if (own.path === path) return within(own.choices, choices) || within(choices, own.choices);
  return choices.length === 0 && own.path.startsWith(`${path}/`);
}

// Null if there is nothing to look for.
function queryOf(typed = "") {
  const text = typed.trim();
  if (!text) return null;
  const page = /^(https?:\/\/)?[^\s/]+\.[^\s/]+\/\S+$/i.test(text) && pageOf(text);
  if (page) return { page };
  const words = wordsIn(text.replace(/^(https?:\/\/)?(www\.)?/i, "").slice(0, QUERY_CHARS)).slice(0, QUERY_WORDS);
  // Signs alone are no word, and match nothing.
  const patterns = words.length ? words.map(wordPattern) : [/(?!)/];
  return { patterns, phrase: phrasePattern(words) };
}

const isInAny = (pattern, ...texts) => texts.some((text) => text && pattern.test(text));
const says = (pattern, { headline, publisher, site, agency, url, identifier }) => isInAny(pattern, headline, publisher, site, agency, url && readable(url), identifier);
const isMatch = (member, { page, patterns }) => (page ? member.url && isAt(member.url, page) : patterns.every((pattern) => says(pattern, member)));

// The best `rank` is for the very phrase in a headline. Then come all the words in one article's
// headline, outlet and address, the phrase in a text, and words that are scattered over the story.
function hitOf(story, texts, query) {
  const { members, identifier, opening } = story;
  const isInStory = (pattern) => members.some((one) => says(pattern, one)) || isInAny(pattern, identifier, opening) || texts.some((text) => pattern.test(text.body));
  if (query.patterns && !query.patterns.every(isInStory)) return null;
  const headed = query.phrase && members.find((one) => isInAny(query.phrase, one.headline));
  const member = headed || members.find((one) => isMatch(one, query));
  if (member || query.page) return member && { story, member, rank: headed ? 0 : 1 };
  const text = texts.findIndex((one) => query.phrase.test(one.body));
  return text < 0 ? { story, rank: 3 } : { story, member: members.find((one) => one.text === text), rank: 2, body: texts[text].body };
}

// Gives up, with what it has, once the reader has asked for something else.
async function search(stories, query, isStale) {
  const hits = [];
  let paused = performance.now();
  for (const story of stories) {
    const hit = hitOf(story, story.texts && !query.page ? (await comparisonsOf(story)).texts : [], query);
    if (hit) hits.push(hit);
    if (performance.now() - paused < BUSY_MS) continue;
    await pause();
    if (isStale()) break;
    paused = performance.now();
  }
  return hits.sort((one, other) => one.rank - other.rank);
}
