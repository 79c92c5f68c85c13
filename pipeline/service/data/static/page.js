// Sends what inputs.js has gathered, and hands the answers to result.js.

import { byId, counted, element } from "./elements.js";
import { noteChecked, plan, setExample, setFiles, showLack } from "./inputs.js";
import { resultView, titleOf } from "./result.js";

const [form, key, picker] = ["form", "key", "record"].map(byId);
const NO_ANSWER = "the service did not answer. Is it still running?";

let results = [];
let pending = null;

function headers() {
  // A header holds bytes, and the service compares them with the key's UTF-8.
  const bytes = String.fromCharCode(...new TextEncoder().encode(key.value.trim()));
  // The hyphen passes proxies that drop a header with an underscore.
  return bytes ? { "api-key": bytes } : {};
}

async function ask({ fetches, address, body }, signal) {
  const query = address ? `?${new URLSearchParams({ url: address })}` : "";
  const path = fetches ? "/v1/explain-url" : `/v1/explain${query}`;
  try {
    if (body instanceof File) await body.slice(0, 1).arrayBuffer();
  } catch {
    return { message: "it is a folder, or has changed since it was chosen" };
  }
  try {
    const response = await fetch(path, { method: "POST", body: fetches ? JSON.stringify({ url: address }) : body, headers: headers(), signal });
    if (response.status === 401) return { status: 401, message: "the API key is missing or wrong" };
    return await response.json().catch(() => ({ message: `status ${response.status}` }));
  } catch {
    return { message: NO_ANSWER };
  }
}

async function check({ jobs, what }) {
  pending?.abort();
  const { signal } = (pending = new AbortController());
  const answered = [];
  byId("output").ariaBusy = "true";
  for (const job of jobs) {
    byId("status").textContent = `Checking ${job.name}…`;
    answered.push({ job, reply: await ask(job, signal) });
    if (signal.aborted) return;
    if (answered.at(-1).reply.status === 401) break;
  }
  results = answered.flatMap(({ job, reply }) => (reply.results ?? []).map((one) => ({ ...one, from: jobs.length > 1 && job.name })));
  show(summary(what), answered.flatMap(problemsOf));
  if (answered.at(-1).reply.status === 401) askForKey();
}

function problemsOf({ job, reply }) {
  if (!reply.results?.length) return [element("p.notice.bad", `Could not check ${job.name}: ${reply.message.replace(/(?<![.?])$/, ".")}`)];
  const notes = [
    reply.more && `Only the first ${reply.results.length} records of ${job.name} are shown. newsprep run reads them all.`,
    reply.results.length > 1 && job.address && `The address was not used, since ${job.name} has several records.`,
  ];
  return notes.filter(Boolean).map((note) => element("p.notice", note));
}

function summary(what) {
  if (!results.length) return "";
  const [articles, discarded, failed] = ["articles", "discarded", "failed"].map((outcome) => results.filter((one) => one.outcome === outcome).length);
  if (results.length === 1) return `Checked ${what}: ${articles ? "an article" : discarded ? "not an article" : "it could not be read"}.`;
  return `Checked ${results.length} records of ${what}: ${counted(articles, "article")}, ${discarded} discarded, ${failed} failed.`;
}

function show(status, problems) {
  byId("output").ariaBusy = "false";
  byId("blank").hidden = true;
  byId("status").textContent = status;
  byId("error").replaceChildren(...problems);
  byId("picker").hidden = results.length < 2;
  picker.replaceChildren(...results.map((one, at) => new Option(`${at + 1}. ${one.from ? `${one.from}: ` : ""}${titleOf(one)}`, at)));
  showResult();
  byId("output").focus({ preventScroll: true });
  // On a narrow screen the result stands below the form.
  if (byId("output").offsetTop >= form.offsetTop + form.offsetHeight) byId("output").scrollIntoView();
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

function checkFiles(files) {
  if (!files.length) return;
  setFiles(files);
  form.requestSubmit();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const wanted = plan();
  if (wanted.lack) return showLack(wanted);
  noteChecked();
  check(wanted);
});
byId("paste").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
picker.addEventListener("change", showResult);
byId("choose").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", ({ target }) => {
  checkFiles(target.files);
  target.value = "";
});
byId("example").addEventListener("click", async () => {
  const response = await fetch("/static/example.json", { cache: "no-store" }).catch(() => null);
  if (response?.ok) {
    setExample(await response.text());
    form.requestSubmit();
  } else {
    pending?.abort();
    results = [];
    show("", [element("p.notice.bad", `Could not load the example: ${NO_ANSWER}`)]);
  }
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
  checkFiles(event.dataTransfer.files);
});

// If this fails, the first check asks for the key.
const api = await fetch("/openapi.json").then((response) => response.json()).catch(() => ({}));
if (api.security) {
  byId("key-row").hidden = false;
  if (!byId("paste").value) key.focus();
}
