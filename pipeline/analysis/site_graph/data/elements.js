// The parts of which the page is built.
// Whatever came from the web goes into the page as a text node, never as markup.

const byId = (id) => document.getElementById(id);
// A narrow window has one column, which scrolls. The width is that of graph.css.
const stacked = matchMedia("(max-width: 1099px)");
const LEAST_MORE = 100;

function element(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  node.append(...children.filter((child) => child || child === 0));
  return node;
}

function button(spec, act, ...children) {
  const made = element(`button.${spec}`, ...children);
  made.addEventListener("click", act);
  return made;
}

function dot(colour) {
  const node = element("span.dot");
  node.style.background = colour;
  return node;
}

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const ROUNDED = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

function figure(value) {
  if (Number.isInteger(value) || value >= 100) return WHOLE.format(value);
  return value < 0.0001 ? value.toExponential(2) : ROUNDED.format(value);
}

const some = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

// A line of a list: a colour, a name that may be cut short, and a number.
function entryButton(act, colour, name, amount) {
  const label = Object.assign(element("span.name", name), { title: name });
  return button("entry", act, colour && dot(colour), label, amount && element("span.amount", amount));
}

// Fills a list with its first items, and puts a button after it that adds the next ones.
// Each press doubles a long list, so the end of any is a few presses away.
function fillList(list, items, first, make) {
  const outer = list.closest("table") ?? list;
  const next = () => Math.min(Math.max(LEAST_MORE, list.childElementCount), items.length - list.childElementCount);
  const more = button("link.more", () => {
    const from = list.childElementCount;
    add(next());
    list.children[from].querySelector("button").focus();
  });
  function add(count) {
    const from = list.childElementCount;
    for (const item of items.slice(from, from + count)) list.append(make(item));
    const left = items.length - list.childElementCount;
    more.hidden = left === 0;
    more.textContent = `Show ${figure(next())} more${left > next() ? ` of ${figure(left)}` : ""}`;
  }
  if (outer.nextElementSibling?.matches(".more")) outer.nextElementSibling.remove();
  outer.after(more);
  list.replaceChildren();
  add(first);
}
