// The menus, the legend, and the line that says what is shown.

const COLOUR_MEANINGS = { community: "Colour: groups of sites that link mostly to each other, each named after its leading site." };
const filterButtons = new WeakMap();

// A line of a list that sets a filter, and takes it off again.
function filterButton(grouping, value, changes, ...looks) {
  const isOn = () => view.filters[grouping] === value;
  const toggle = () => {
    narrow(isOn() ? { filters: filtersWith(grouping, undefined) } : changes());
    showMap();
  };
  const made = Object.assign(entryButton(toggle, ...looks), { ariaPressed: isOn() });
  filterButtons.set(made, isOn);
  return made;
}

function drawLegend() {
  const grouping = view.colour;
  const all = [...groups[grouping].values()];
  // The sites with no value come last, but belong among the first lines, since their grey is on the map.
  const unknown = all.at(-1).value === null ? [all.pop()] : [];
  const first = [...all.slice(0, data.palette.length), ...unknown];
  fillList(byId("legend"), [...first, ...all.slice(data.palette.length)], first.length, ({ value, colour, name, sites }) =>
    element("li", filterButton(grouping, value, () => ({ filters: filtersWith(grouping, value) }), colour, name, figure(sites))),
  );
}

// Every filter in force stands beside the map, as a button that takes it off.
function drawFilters() {
  const chip = (text, changes) => {
    const remove = () => {
      narrow(changes());
      byId("reset").focus({ preventScroll: true });
    };
    return Object.assign(button("chip", remove, element("span.name", text), "×"), { ariaLabel: `Remove the filter ${text}` });
  };
  const chips = Object.entries(view.filters).map(([name, value]) =>
    chip(`${GROUPINGS[name]}: ${groups[name].get(value).name}`, () => ({ filters: filtersWith(name, undefined) })),
  );
  if (view.weight) chips.push(chip(`Weight: ${figure(view.weight)} or more`, () => ({ weight: 0 })));
  byId("chips").replaceChildren(...chips);
  byId("showing").textContent = `Showing ${some(shown.sites.length, "site")} and ${some(shown.links.length, "link")}.`;
}

function drawControls() {
  for (const name of ["size", "colour", "search"]) if (byId(name).value !== view[name]) byId(name).value = view[name];
  for (const [name, found] of Object.entries(groups)) byId(`only-${name}`).selectedIndex = 1 + [...found.keys()].indexOf(view.filters[name]);
  for (const one of document.querySelectorAll("[aria-pressed]")) one.ariaPressed = filterButtons.get(one)();
  byId("weight").value = Math.max(0, weightSteps.indexOf(view.weight));
  drawWeight();
  byId("meaning").textContent = `Size: ${data.measures[view.size][1].replace(/^./, (letter) => letter.toLowerCase())}. ${COLOUR_MEANINGS[view.colour] ?? ""}`;
  byId("not-understood").hidden = notUnderstood.length === 0;
  byId("not-understood").textContent = `This link asks for something that is not in this graph: ${notUnderstood.join(", ")}`;
}

function drawWeight() {
  byId("weight").ariaValueText = byId("weight-shown").textContent = figure(weightSteps[byId("weight").value] ?? 0);
}

function createControls() {
  for (const [name, found] of Object.entries(groups)) {
    const values = [...found.keys()];
    const menu = Object.assign(element("select", new Option("All")), { id: `only-${name}` });
    menu.setAttribute("autocomplete", "off");
    for (const group of found.values()) menu.append(new Option(group.name));
    menu.addEventListener("change", () => narrow({ filters: filtersWith(name, values[menu.selectedIndex - 1]) }));
    byId("filters").append(element("label", GROUPINGS[name], menu));
    byId("colour").append(new Option(GROUPINGS[name], name));
  }
  byId("size").addEventListener("change", ({ target }) => change({ size: target.value, sort: null, reverse: false }));
  byId("colour").addEventListener("change", ({ target }) => change({ colour: target.value }));
  byId("weight-row").hidden = weightSteps.length < 2;
  byId("weight").max = weightSteps.length - 1;
  byId("weight").addEventListener("input", drawWeight);
  byId("weight").addEventListener("change", ({ target }) => narrow({ weight: Number(target.value) && weightSteps[target.value] }));
}
