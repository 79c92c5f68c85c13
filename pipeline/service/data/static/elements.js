// Builds the page's elements. Whatever came from a user goes in as a text node, never as markup.

export const byId = (id) => document.getElementById(id);

export function element(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  node.append(...children.filter(Boolean));
  return node;
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
