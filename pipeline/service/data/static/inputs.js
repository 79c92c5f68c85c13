// The three ways to give an article. Each input has an address of its own, which no other gets.

import { byId, counted, element } from "./elements.js";

const [form, paste, pasteUrl, url] = ["form", "paste", "paste-url", "url"].map(byId);
const ADDRESS = /^(https?:\/\/[^\s/?#]+|(\/\/)?(([\p{L}\p{N}\p{M}-]+\.)+\p{L}[\p{L}\p{N}\p{M}-]+|[\d.]{7,}|localhost)(:\d+)?)([/?#]\S*)?$/iu;

// Each is a File, and the field for its address.
let files = [];
// The address that the pasted text was last checked with.
let usedAddress = null;
// What the example took the place of.
let setAside = null;

const way = () => form.elements.way.value;

// Returns what Check would do: its `jobs`, or a `lack` and the `field` that has it.
export function plan() {
  const text = paste.value.trim();
  if (way() === "fetch") return fetching(url.value.trim(), url);
  if (way() === "paste" && ADDRESS.test(text)) return fetching(text, paste);
  const given = way() === "files" ? files : text ? [{ body: paste.value, name: "the pasted text", field: pasteUrl }] : [];
  if (!given.length && way() === "files") return { lack: "Choose or drop a file first.", field: byId("choose") };
  if (!given.length) {
    const or = pasteUrl.value.trim() ? " To have the page downloaded, choose “Fetch a page”." : "";
    return { lack: `Paste an article first.${or}`, field: paste };
  }
  const jobs = given.map(({ body, name, field }) => ({ body, name, field, address: field.value.trim() }));
  const wrong = jobs.find(({ address }) => address && !ADDRESS.test(address));
  if (wrong) return { lack: `“${wrong.address}” is not a web address.`, field: wrong.field };
  const what = jobs.length > 1 ? counted(jobs.length, "file") : jobs[0].name;
  const where = jobs.length === 1 && jobs[0].address ? `, as published at ${jobs[0].address}` : "";
  return { jobs, what, says: `This checks ${what}${where}. Nothing is fetched.` };
}

function fetching(address, field) {
  if (!ADDRESS.test(address)) return { lack: address ? `“${address}” is not a web address.` : "Give a URL first.", field };
  const jobs = [{ fetches: true, name: address, address }];
  return { jobs, what: address, says: `This fetches ${address}, and checks it. That site sees the visit.` };
}

function showPlan(before = "") {
  const { jobs, says } = plan();
  const fetches = way() === "fetch" || Boolean(jobs?.[0].fetches);
  for (const panel of form.querySelectorAll("[data-way]")) panel.hidden = panel.dataset.way !== way();
  byId("plan").textContent = before + (says ?? (fetches ? "The page will be fetched." : "Nothing is fetched."));
  byId("plan").classList.remove("notice");
  byId("check").textContent = fetches ? "Fetch and check" : "Check";
  byId("restore").hidden = !setAside || way() !== "paste";
}

export function showLack({ lack, field }) {
  byId("plan").textContent = lack;
  byId("plan").classList.add("notice");
  field.focus();
}

export function noteChecked() {
  if (way() === "paste") usedAddress = pasteUrl.value;
}

export function setFiles(chosen) {
  files = [...chosen].map((file) => {
    const attributes = { inputMode: "url", autocapitalize: "none", spellcheck: false, placeholder: "Where it was published (optional)" };
    const field = Object.assign(element("input"), attributes, { ariaLabel: `Where ${file.name} was published` });
    return { body: file, name: file.name, field };
  });
  form.elements.way.value = "files";
  showFiles();
}

function showFiles() {
  const items = files.map((file) => {
    const remove = Object.assign(element("button.link", "Remove"), { type: "button", ariaLabel: `Remove ${file.name}` });
    remove.addEventListener("click", () => {
      files = files.filter((other) => other !== file);
      showFiles();
      byId("choose").focus();
    });
    return element("li", element("strong", file.name), remove, file.field);
  });
  byId("files").replaceChildren(...items);
  showPlan();
}

export function setExample(text) {
  if (paste.value.trim() && paste.value !== text) setAside = [paste.value, pasteUrl.value];
  [paste.value, pasteUrl.value] = [text, ""];
  form.elements.way.value = "paste";
  showPlan();
}

byId("restore").addEventListener("click", () => {
  [[paste.value, pasteUrl.value], setAside] = [setAside, null];
  usedAddress = pasteUrl.value;
  showPlan();
  paste.focus();
});

// A small correction keeps the address. Anything pasted, or the loss of half the text, ends its use.
let isNewText = false;
paste.addEventListener("beforeinput", ({ inputType }) => {
  const replaced = paste.selectionEnd - paste.selectionStart;
  isNewText = inputType.startsWith("insertFrom") || replaced * 2 >= paste.value.length;
});
form.addEventListener("input", ({ target }) => {
  const isStale = target === paste && (isNewText || !paste.value) && usedAddress && pasteUrl.value === usedAddress;
  if (isStale) pasteUrl.value = "";
  if (isStale || target === pasteUrl) usedAddress = null;
  showPlan(isStale ? "The earlier text’s address was removed. " : "");
});
showPlan();
