// The form: sends what was pasted, dropped or named, and hands the answer to result.js.

import { resultView, titleOf } from "./result.js";

const byId = (id) => document.getElementById(id);
const [form, paste, url, key, picker] = ["form", "paste", "url", "key", "record"].map(byId);
const LONE_URL = /^(https?:\/\/|www\.)\S+$/i;

let results = [];
let pending = null;
// The request that was refused for want of a key, to be sent again once there is one.
let refused = null;
// The URL of the last page fetched, which says nothing about whatever is pasted next.
let fetched = null;

function headers() {
  // A header holds bytes, and the service compares them with the key's UTF-8.
  const bytes = String.fromCharCode(...new TextEncoder().encode(key.value.trim()));
  // The hyphen passes proxies that drop a header with an underscore.
  return bytes ? { "api-key": bytes } : {};
}

async function send(path, body, what) {
  pending?.abort();
  const { signal } = (pending = new AbortController());
  refused = null;
  byId("status").textContent = `Checking ${what}…`;
  byId("output").ariaBusy = "true";
  let reply;
  try {
    const response = await fetch(path, { method: "POST", body, headers: headers(), signal });
    const unreadable = { status: response.status, message: `status ${response.status}` };
    reply = await response.json().catch(() => unreadable);
  } catch {
    reply = { message: "the service did not answer" };
  }
  if (signal.aborted) return;
  show(reply, what);
  if (reply.status === 401) {
    refused = [path, body, what];
    askForKey();
  }
}

function show(reply, what) {
  results = reply.results ?? [];
  const problem = reply.status === 401 ? "the API key is missing or wrong" : reply.message;
  const several = `${reply.more ? "the first " : ""}${results.length} records of `;
  byId("output").ariaBusy = "false";
  byId("blank").hidden = true;
  byId("error").textContent = results.length ? "" : `Could not check ${what}: ${problem}.`;
  byId("status").textContent = results.length ? `Checked ${results.length > 1 ? several : ""}${what}.` : "";
  byId("picker").hidden = results.length < 2;
  picker.replaceChildren(...results.map((one, at) => new Option(`${at + 1}. ${titleOf(one)}`, at)));
  showResult();
  byId("output").focus({ preventScroll: true });
  // On a narrow screen the result stands below the form.
  if (byId("output").offsetTop > form.offsetTop + form.offsetHeight) byId("output").scrollIntoView();
  else scrollTo(0, 0);
}

function showResult() {
  const result = results[picker.selectedIndex];
  byId("result").replaceChildren(...(result ? [resultView(result)] : []));
}

function askForKey() {
  byId("key-row").hidden = false;
  key.focus();
  key.select();
}

function sendContent(body, what) {
  if (url.value.trim() === fetched) url.value = "";
  fetched = null;
  const query = url.value.trim() ? `?${new URLSearchParams({ url: url.value.trim() })}` : "";
  send(`/v1/explain${query}`, body, what);
}

function sendFile(file) {
  if (!file) return;
  paste.value = "";
  sendContent(file, file.name);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const text = paste.value.trim();
  if (refused?.[1] instanceof File && !text) {
    send(...refused);
  } else if (text && !LONE_URL.test(text)) {
    sendContent(paste.value, "the pasted text");
  } else if (text || url.value.trim()) {
    url.value = fetched = text || url.value.trim();
    paste.value = "";
    send("/v1/explain-url", JSON.stringify({ url: fetched }), "the URL");
  } else {
    byId("status").textContent = "Paste an article, give a URL or choose a file first.";
    paste.focus();
  }
});
paste.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
picker.addEventListener("change", showResult);
byId("choose").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", ({ target }) => {
  sendFile(target.files[0]);
  target.value = "";
});
byId("example").addEventListener("click", async () => {
  paste.value = await (await fetch("/static/example.json")).text();
  url.value = "";
  form.requestSubmit();
});

document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
document.addEventListener("dragleave", (event) => {
  if (!event.relatedTarget) document.body.classList.remove("dropping");
});
document.addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  sendFile(event.dataTransfer.files[0]);
});

const api = await (await fetch("/openapi.json")).json();
if (api.security) {
  byId("key-row").hidden = false;
  if (!paste.value) key.focus();
}
