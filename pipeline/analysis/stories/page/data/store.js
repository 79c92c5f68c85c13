// The data. It is packed in blocks, and each block is unpacked when it is first needed.

const { counts, fields, sources } = JSON.parse(byId("facts").textContent);

async function unpack(node) {
  const packed = atob(node.textContent);
  const bytes = new Uint8Array(packed.length);
  for (let at = 0; at < packed.length; at++) bytes[at] = packed.charCodeAt(at);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).json();
}

// Copies of one blank object share its layout, and so take little memory.
const blanks = Object.fromEntries(Object.entries(fields).map(([kind, names]) => [kind, Object.fromEntries(names.map((name) => [name, null]))]));

function named(kind, values) {
  const made = { ...blanks[kind] };
  fields[kind].forEach((name, at) => (made[name] = values[at]));
  return made;
}

function storyOf(values) {
  const story = named("Listed", values);
  story.members = story.members.map((row, number) => {
    const member = named("Row", row);
    member.date &&= named("Date", member.date);
    member.number = number;
    return member;
  });
  return story;
}

function blocksOf(kind, read = (value) => value) {
  return [...document.querySelectorAll(`script[data-kind=${kind}]`)].map((node) => {
    let values;
    return () => (values ??= unpack(node).then((all) => all.map(read)));
  });
}

const storyBlocks = blocksOf("stories", storyOf);
const outletBlocks = blocksOf("outlets");
const textBlocks = blocksOf("texts");

// Lets the browser take a key press. A timer would wait for long in a tab that is not in front.
function pause() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

async function valuesOf(blocks, isEnough = () => false) {
  const values = [];
  for (const block of blocks) {
    const more = await block();
    for (const value of more) values.push(value);
    if (isEnough(values, more)) break;
  }
  return values;
}

async function findStory(identifier) {
  const isWanted = (story) => story.identifier === identifier;
  return (await valuesOf(storyBlocks, (_, more) => more.some(isWanted))).find(isWanted);
}

const comparisonsOf = async ({ texts }) => texts && (await textBlocks[texts[0]]())[texts[1]];
const titleOf = (story) => story.members.find((member) => member.headline)?.headline ?? (story.opening || "No headline");
const hasText = (member) => typeof member.text === "number";
const keyOf = (member) => member.site || member.publisher;
