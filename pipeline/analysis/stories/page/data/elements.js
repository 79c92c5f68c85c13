// Small parts of the page. Whatever came from the web goes in as a text node, never as markup.

const byId = (id) => document.getElementById(id);
const present = (children) => children.flat(Infinity).filter(Boolean);
const fill = (id, ...children) => byId(id).replaceChildren(...present(children));

function element(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const child of present(children)) node.append(child);
  return node;
}

const withProperties = (spec, properties, ...children) => Object.assign(element(spec, ...children), properties);
const figure = (value) => value.toLocaleString("en");
const some = (count, one, many = `${one}s`) => `${figure(count)} ${count === 1 ? one : many}`;
const between = (separator, parts) => parts.filter(Boolean).map((part, at) => [at > 0 && separator, part]);

// Rounding never turns a few into none, or most into all.
function percent(share) {
  const whole = Math.round(100 * share);
  return whole === 0 && share > 0 ? "<1%" : whole === 100 && share < 1 ? ">99%" : `${whole}%`;
}

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/g;
const lettersIn = (text) => text.replace(/[^\p{L}\p{N}]+/gu, "");

// By most of its letters. A browser goes by the first, and many an Urdu report opens with "(AFP)".
function directionOf(text, otherwise = "ltr") {
  const letters = text.replace(/\P{L}+/gu, "");
  if (!letters) return otherwise;
  return 2 * letters.replace(RIGHT_TO_LEFT, "").length < letters.length ? "rtl" : "ltr";
}

const quoted = (text, spec = "bdi") => withProperties(spec, { dir: directionOf(text) }, text);

function readable(address) {
  try {
    return address.includes("%") ? decodeURI(address) : address;
  } catch {
    return address;
  }
}

function addressOf({ url }) {
  if (!url) return null;
  const shown = { dir: "ltr", title: url };
  if (!/^https?:\/\//i.test(url)) return withProperties("span.address.faint", shown, url);
  // Controls of direction would let an address pass for another.
  const label = readable(url).replace(/[\p{Cc}\p{Cf}]/gu, encodeURIComponent);
  return withProperties("a.address", { ...shown, href: url, target: "_blank", rel: "noopener noreferrer" }, label);
}

const nameOf = (member) => member.publisher || member.site || "An unknown outlet";

// With its site, since any site can give itself another's name.
function outletOf(member) {
  const site = member.site && member.site !== nameOf(member) && [" ", quoted(member.site, "bdi.faint")];
  return [element("b", quoted(nameOf(member))), site];
}

// One page of a list, and the links to the others. `key` holds its number in the view.
function paged(items, size, key, focus, usual = 1) {
  const last = Math.max(1, Math.ceil(items.length / size));
  const number = Math.min(Math.max(1, Number.parseInt(view[key], 10) || usual), last);
  const [start, end] = [(number - 1) * size, Math.min(number * size, items.length)];
  const step = (label, to) => to !== number && to >= 1 && to <= last && linkTo({ ...view, [key]: to }, focus, "a", label);
  const steps = [number > 2 && step("Start", 1), step("Previous", number - 1), step("Next", number + 1), number < last - 1 && step("End", last)];
  const range = element("span", `${figure(start + 1)} to ${figure(end)} of ${figure(items.length)}`);
  return { start, shown: items.slice(start, end), pager: last > 1 && withProperties("nav.pager", { ariaLabel: "Pages" }, range, steps) };
}
