// Cuts two texts into paragraphs with their shared passages, and sets like paragraphs level.

const segmenter = new Intl.Segmenter("en", { granularity: "word" });
// So many letters in a row tell which paragraph of the other text a passage is from.
const CLUE_LETTERS = 10;
// A number, or a word of a script whose typists agree on where the spaces go.
const TERM = /\p{Nd}+(?:[.,]\p{Nd}+)*|(?:[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}][\p{M}\u00ad]*)+/gu;

// A passage can start or end within a word. That word differs, as "legal" and "illegal" do.
function wholeWords(words, [start, end], text) {
  const [head, tail] = [words.containing(start), words.containing(end - 1)];
  const [headEnd, tailEnd] = [head.index + head.segment.length, tail.index + tail.segment.length];
  const from = lettersIn(text.slice(head.index, start)) ? headEnd : head.index;
  const to = lettersIn(text.slice(end, tailEnd)) ? tail.index : tailEnd;
  return [from, Math.max(from, to)];
}

const termsOf = (body) => new Set((body.match(TERM) ?? []).map(fold));

// Runs of letters can be shared all through a word that differs, as in "10,000" and "100,000".
function withoutNewTerms([start, end], text, known) {
  const marks = [];
  let from = start;
  for (const { 0: term, index } of text.slice(start, end).matchAll(TERM)) {
    if (known.has(fold(term))) continue;
    marks.push([from, start + index]);
    from = start + index + term.length;
  }
  return [...marks, [from, end]];
}

function trimmed([start, end], text) {
  const inner = text.slice(start, end);
  return lettersIn(inner) ? [[end - inner.trimStart().length, start + inner.trimEnd().length]] : [];
}

function paragraphsOf(body, spans, otherBody) {
  const known = termsOf(otherBody);
  let next = 0;
  return [...body.matchAll(/\S[^\n]*/g)].map(({ 0: text, index }) => {
    while (next < spans.length && spans[next][1] <= index) next++;
    const words = segmenter.segment(text);
    const marks = [];
    for (let at = next; at < spans.length && spans[at][0] < index + text.length; at++) {
      const span = [Math.max(0, spans[at][0] - index), Math.min(text.length, spans[at][1] - index)];
      for (const mark of withoutNewTerms(wholeWords(words, span, text), text, known)) marks.push(...trimmed(mark, text));
    }
    return { text, marks };
  });
}

const isAllMarked = ({ text, marks }) => marks.reduce((sum, mark) => sum + lettersIn(text.slice(...mark)).length, 0) === lettersIn(text).length;

function* cluesOf({ text, marks }) {
  for (const mark of marks) {
    const letters = lettersIn(text.slice(...mark)).toLowerCase();
    for (let at = 0; at + CLUE_LETTERS <= letters.length; at++) yield letters.slice(at, at + CLUE_LETTERS);
  }
}

// For each paragraph on the right, the one on the left that it has most from.
function likenesses(left, right) {
  const homes = new Map();
  left.forEach((paragraph, at) => {
    for (const clue of cluesOf(paragraph)) homes.set(clue, (homes.get(clue) ?? at) === at ? at : -1);
  });
  return right.flatMap((paragraph, to) => {
    const votes = new Map();
    for (const clue of cluesOf(paragraph)) if (homes.get(clue) >= 0) votes.set(homes.get(clue), (votes.get(homes.get(clue)) ?? 0) + 1);
    const [best] = [...votes].sort((a, b) => b[1] - a[1]);
    return best ? [{ from: best[0], to, weight: best[1] }] : [];
  });
}

// Rows of [left paragraphs, right paragraphs]. Both texts keep their order.
function levelRows(left, right) {
  const pairs = likenesses(left, right);
  let best = null;
  pairs.forEach((pair, at) => {
    pair.total = pair.weight;
    for (let before = 0; before < at; before++) {
      const other = pairs[before];
      if (other.from < pair.from && other.total + pair.weight > pair.total) Object.assign(pair, { total: other.total + pair.weight, previous: other });
    }
    if (!best || pair.total > best.total) best = pair;
  });
  const rows = [];
  let [leftEnd, rightEnd] = [left.length, right.length];
  for (let pair = best; pair; pair = pair.previous) {
    rows.push([left.slice(pair.from, leftEnd), right.slice(pair.to, rightEnd)]);
    [leftEnd, rightEnd] = [pair.from, pair.to];
  }
  if (leftEnd || rightEnd) rows.push([left.slice(0, leftEnd), right.slice(0, rightEnd)]);
  return rows.reverse();
}

function paragraphElement({ text, marks }, direction) {
  let done = 0;
  const parts = marks.map(([start, end]) => [text.slice(done, start), element("mark", text.slice(start, (done = end)))]);
  return withProperties("p", { dir: directionOf(text, direction) }, parts, text.slice(done));
}
