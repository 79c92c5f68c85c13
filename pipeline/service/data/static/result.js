// Draws one result. Whatever came from an article goes in as a text node, never as markup.

import { counted, element } from "./elements.js";
import words from "./words.json" with { type: "json" };

const ALWAYS_SHOWN = ["headline", "authors", "datePublished", "publisher", "country", "language"];
const SHOWN_IF_KNOWN = ["resembles", "organizations", "dateModified", "documentType", "keywords"];
// Below this a value is a guess that the reader should check.
const DOUBTFUL = 0.6;
// A list up to this long is read at a glance, so it starts open.
const SHORT_LIST = 6;

// Text of the article's, which may run right to left.
const quoted = (spec, text) => Object.assign(element(spec, text), { dir: "auto" });

// A stage of the user's own can give a name that has no wording here.
const plain = (kind, name) => (Object.hasOwn(words[kind], name) ? words[kind][name] : name.replaceAll("_", " "));

// A reason names other sources as the records do, such as json_ld.
const SOURCE_NAMES = /(?<=^agrees with )\w+$|(?<=, and (?:\w+, )*)\w+(?=(?:, \w+)* agreed$)|\b[a-z]+(?:_[a-z]+)+\b/g;
const inWords = (why) => why.replace(SOURCE_NAMES, (name) => (Object.hasOwn(words.sources, name) ? `“${words.sources[name]}”` : name));

function link(address) {
  if (!/^https?:\/\//i.test(address)) return element("span.address", address);
  const attributes = { href: address, target: "_blank", rel: "noopener noreferrer" };
  return Object.assign(element("a.address", address), attributes);
}

function folded(title, open, ...content) {
  return Object.assign(element("details.part", element("summary", title), ...content), { open });
}

function listed(title, items, open = items.length <= SHORT_LIST) {
  return items.length > 0 && folded(`${title} (${items.length})`, open, element("ul", ...items));
}

function languageName(code) {
  try {
    return `${new Intl.DisplayNames("en", { type: "language" }).of(code)} (${code})`;
  } catch {
    return code;
  }
}

// At the precision and in the zone that the source states, which Date would both change.
function dateInWords(date) {
  const [, year, month, day, time, zone] = /^(\d+)(?:-(\d+))?(?:-(\d+))?(?:T(\d+:\d+)[\d:.]*(.*))?/.exec(date);
  const monthName = month && new Date(2000, month - 1).toLocaleString("en", { month: "long" });
  const offset = zone && `UTC${["Z", "+00:00"].includes(zone) ? "" : zone}`;
  return [day && Number(day), monthName, time ? `${year},` : year, time, offset].filter(Boolean).join(" ");
}

function valueOf(article, field) {
  const value = article[field];
  if (Array.isArray(value)) return value.join(", ");
  if (value && field === "language") return languageName(value);
  if (value && field === "datePublished" && article.publishDateEstimated) return `${dateInWords(value)} (estimated)`;
  if (value && field.startsWith("date")) return dateInWords(value);
  return field === "documentType" && value === "news" ? null : value;
}

function confidence({ confidence }) {
  const meter = Object.assign(element("meter"), { value: confidence, low: DOUBTFUL, optimum: 1, ariaHidden: "true" });
  return element("span.confidence", meter, `${Math.round(confidence * 100)}%`);
}

function candidates(notes) {
  const chosen = new Set(notes.filter((note) => note.won).map((note) => note.value));
  const agrees = (note) => chosen.has(note.value) || /^(declared, and )?agrees\b/.test(note.why);
  const items = notes.toSorted((a, b) => b.won - a.won || agrees(b) - agrees(a)).map((note) =>
    element(
      "li",
      element(note.won ? "span.tag.good" : "span.tag", note.won ? "chosen" : agrees(note) ? "agrees" : "not chosen"),
      quoted("span", note.value),
      element("span.why", `${plain("sources", note.source)}: ${inWords(note.why)}`),
    ),
  );
  const title = counted(notes.length, "candidate");
  return element("details.candidates", element("summary", title), element("ul", ...items));
}

function fieldRow({ article, notes }, field) {
  const value = valueOf(article, field);
  const evidence = article.evidence[field];
  const weighed = notes.filter((note) => note.field === field);
  if (!value && !weighed.length && !ALWAYS_SHOWN.includes(field)) return null;
  const row = element(
    "tr",
    Object.assign(element("th", plain("fields", field)), { scope: "row" }),
    element("td", value ? quoted("div.value", value) : element("div.value.unknown", "Unknown"), weighed.length && candidates(weighed)),
    element("td.source", evidence && Object.assign(element("span", plain("sources", evidence.source)), { title: evidence.source })),
    element("td", evidence && confidence(evidence)),
  );
  row.dataset.field = field;
  return row;
}

function fieldTable(result) {
  const titles = ["Field", "Value", "Source", "Confidence"];
  const head = element("tr", ...titles.map((title) => Object.assign(element("th", title), { scope: "col" })));
  const rows = [...ALWAYS_SHOWN, ...SHOWN_IF_KNOWN].map((field) => fieldRow(result, field));
  return element("table", element("thead", head), element("tbody", ...rows));
}

function signals(names) {
  const items = names.map((name) => element("li.notice", plain("signals", name), " ", element("code", name)));
  return items.length > 0 && Object.assign(element("ul.signals", ...items), { ariaLabel: "Signals" });
}

function scored(title, items, key) {
  const rows = items.map((item) => element("li", quoted("span", item[key]), confidence({ confidence: item.score })));
  return rows.length > 0 && folded(title, true, Object.assign(element("ul.scored", ...rows), { ariaLabel: title }));
}

function verdictOf({ rating, ratingValue, bestRating }) {
  const number = ratingValue === null ? null : bestRating === null ? `${ratingValue}` : `${ratingValue} of ${bestRating}`;
  return element("p.rating", quoted("strong", rating ?? number ?? "No verdict"), rating && number && element("span", ` (${number})`));
}

function claimReviews({ claimReviews: reviews, evidence }) {
  const items = reviews.map((review) => {
    const origin = [review.claimant && `Claimed by ${review.claimant}`, review.claimDate && dateInWords(review.claimDate)];
    return element(
      "li",
      review.claim && quoted("blockquote", review.claim),
      verdictOf(review),
      element("span.why", origin.filter(Boolean).join(", ")),
      listed("Where the claim appeared", review.claimUrls.map((address) => element("li", link(address))), false),
    );
  });
  const source = evidence.claimReviews && element("p.why", `Source: ${plain("sources", evidence.claimReviews.source)}`);
  return items.length > 0 && Object.assign(element("section.reviews", element("h3", "Fact check"), element("ul", ...items), source), { ariaLabel: "Fact check" });
}

function entities(all) {
  return Object.entries(words.entities).map(([type, title]) => {
    const items = all.filter((entity) => entity.type === type).map(({ name, mentions, count }) => {
      const others = mentions.filter((mention) => mention !== name);
      return element("li", quoted("span", name), element("span.count", ` ×${count}`), others.length && quoted("span.why", `Also as ${others.join("; ")}`));
    });
    return listed(title, items, items.length <= 2 * SHORT_LIST);
  });
}

function articleParts(result) {
  const { article, notes } = result;
  const dropped = notes.filter((note) => note.field === "images" && !note.won);
  const others = notes.filter((note) => ![...ALWAYS_SHOWN, ...SHOWN_IF_KNOWN, "images", "articleBody"].includes(note.field));
  const lead = (image) => image === article.topImage && element("span.tag", "lead");
  const paragraphs = (article.articleBody ?? "").split(/\n+/).map((text) => quoted("p", text));
  return [
    quoted("h2", article.headline ?? "No headline"),
    article.url && element("p.where", link(article.url)),
    signals(article.signals),
    claimReviews(article),
    fieldTable(result),
    ...entities(article.entities),
    scored("Topics", article.topics, "label"),
    scored("Keyphrases", article.keyphrases, "phrase"),
    listed("Images kept", article.images.map((image) => element("li", lead(image), link(image)))),
    listed("Images dropped", dropped.map((note) => element("li", element("span.address", note.value), element("span.why", note.why)))),
    listed("Other findings", others.map((note) => element("li", `${plain("fields", note.field)}: ${note.value}`, element("span.why", note.why)))),
    listed("Your own fields", Object.entries(article.extra).map(([name, value]) => element("li", quoted("strong", name), " ", quoted("span", JSON.stringify(value).slice(0, 300))))),
    article.articleBody && folded("Text", true, element("div.body", ...paragraphs)),
    listed("Videos", article.videos.map((video) => element("li", link(video)))),
    listed("Links", article.links.map((address) => element("li", link(address))), false),
  ];
}

function placeOf({ member, sheet, row, line, item, within }) {
  const numbers = Object.entries({ sheet, row, line: row ? null : line, item }).filter(([, value]) => value);
  const parts = [member, ...numbers.map((pair) => pair.join(" ")), within].filter(Boolean);
  return parts.length > 0 && element("p.why", `The record starts at ${parts.join(", ")}.`);
}

function verdictParts({ outcome, verdict }) {
  const lines =
    outcome === "discarded"
      ? [element("h2", "Not an article"), element("p", plain("reasons", verdict.reason), " ", element("code", verdict.reason)), verdict.detail && quoted("p.why", verdict.detail)]
      : [element("h2", "This could not be read"), quoted("p", verdict.cause), element("p.why", `Stage: ${verdict.stage}`)];
  const box = outcome === "failed" ? "div.verdict.notice.bad" : "div.verdict.notice";
  return [element(box, ...lines, placeOf(verdict.place)), verdict.url && element("p.where", link(verdict.url))];
}

export function titleOf({ outcome, article }) {
  const title = (article.headline ?? article.url ?? "No headline").slice(0, 90);
  return outcome === "articles" ? title : `[${outcome}] ${title}`;
}

export function resultView(result) {
  const parts = result.outcome === "articles" ? articleParts(result) : verdictParts(result);
  const json = JSON.stringify(result.verdict ?? result.article, null, 2);
  return element("article", ...parts, folded("JSON record", false, element("pre", json)));
}
