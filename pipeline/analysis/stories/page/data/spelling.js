// Turns typed words into patterns that match whatever the capitals, accents and keyboard.
// The stories are searched as they are: a folded copy of them would not fit in a phone.

// Arabic, Persian and Urdu keyboards give different code points for what readers see as one letter.
const ALIKE = { ي: "ی", ى: "ی", ك: "ک", ہ: "ه", ھ: "ه", ة: "ه", ۃ: "ه", ı: "i", ł: "l", ø: "o", đ: "d", ς: "σ", ß: "ss" };
// Not the marks of Indian scripts or of kana, which make another word.
const ACCENT = "[\\u0300-\\u036f\\u0591-\\u05bd\\u05c1\\u05c2\\u0640\\u064b-\\u065f\\u0670\\u00ad\\u200b-\\u200f]";
const ACCENTS = new RegExp(ACCENT, "g");
// Scripts that set no spaces, or that join prefixes to a word.
const UNSPACED = /^[\u0590-\u08ff\u0e00-\u109f\u1780-\u17ff\u3040-\u{3ffff}]/u;
// Where letters have other forms: the alphabets, and the full-width forms.
const VARIED = [[0x30, 0x2000], [0xff10, 0xff5b]];
let forms;

const fold = (text) => text.normalize("NFKD").toLowerCase().replace(ACCENTS, "").normalize("NFC").replace(/./gu, (letter) => ALIKE[letter] ?? letter);
const wordsIn = (text) => fold(text).match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];

function formsOf(letter) {
  if (!forms) {
    forms = new Map();
    for (const [start, end] of VARIED) {
      for (let code = start; code < end; code++) {
        const form = String.fromCharCode(code);
        if (lettersIn(form)) forms.set(fold(form), (forms.get(fold(form)) ?? "") + form);
      }
    }
  }
  return `[${letter}${forms.get(letter) ?? ""}]`;
}

// A word matches from its start.
function patternOf(word) {
  const start = UNSPACED.test(word) ? "" : "(?<![\\p{L}\\p{N}].)";
  // It takes all of a letter's accents, or a long phrase that fails would try every way to share them.
  const one = (letter, at) => `${formsOf(letter)}${at ? "" : start}${ACCENT}*(?!${ACCENT})`;
  return word.match(/(?<=.)ss|./gu).map((part, at) => (part === "ss" ? `(?:${one("s", 1).repeat(2)}|ß)` : one(part, at))).join("");
}

const wordPattern = (word) => new RegExp(patternOf(word), "u");
const phrasePattern = (words) => new RegExp(words.map(patternOf).join("[^\\p{L}\\p{N}]*"), "u");
