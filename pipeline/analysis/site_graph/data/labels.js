// The names on the map.

const LABEL_FONT = "600 12px system-ui, sans-serif";
const LONGEST_LABEL = 40;
const LINE_HEIGHT = 16;

const pageColour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();

// Where a site's label may stand, wholly on the map: to its right, to its left, above or below it.
function placesFor(context, { label, x, y, size }) {
  context.font = LABEL_FONT;
  const text = label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL)}…` : label;
  const { width } = context.measureText(text);
  const last = context.canvas.clientWidth - width - 6;
  const centred = Math.max(6, Math.min(x - width / 2, last));
  const beside = [x + size + 7, x - size - 7 - width].filter((left) => left >= 6 && left <= last).map((left) => [left, y]);
  return [...beside, [centred, y - size - 13], [centred, y + size + 13]].map(([left, middle]) => ({ text, left, middle, width }));
}

// The chosen site, or the one under the pointer, gets a ring and its name on a plate.
function drawMarked(context, site) {
  const [{ text, left, middle, width }] = placesFor(context, site);
  Object.assign(context, { strokeStyle: pageColour("ink"), fillStyle: pageColour("ink"), lineWidth: 2 });
  context.beginPath();
  context.arc(site.x, site.y, site.size + 1.5, 0, 2 * Math.PI);
  context.stroke();
  context.fillRect(left - 4, middle - 10, width + 8, 20);
  context.fillStyle = pageColour("card");
  context.fillText(text, left, middle + 4);
}

// sigma proposes labels, which may collide. The chosen site goes first and then the largest, and a
// label that would cover another label, or a larger site, is left out.
function drawLabels(context, proposed) {
  const { clientWidth, clientHeight } = context.canvas;
  const inSight = proposed.filter(({ x, y }) => x >= 0 && y >= 0 && x <= clientWidth && y <= clientHeight);
  const taken = [];
  const overlaps = (one, other) =>
    Math.abs(other.middle - one.middle) < LINE_HEIGHT && one.left < other.left + other.width + 6 && other.left < one.left + one.width + 6;
  const covers = ({ left, middle, width }, { x, y, size }) => Math.abs(y - middle) < size + 5 && x + size > left && x - size < left + width;
  Object.assign(context, { lineWidth: 3.5, lineJoin: "round", strokeStyle: pageColour("paper"), fillStyle: pageColour("ink") });
  for (const site of inSight.sort((a, b) => b.highlighted - a.highlighted || b.size - a.size)) {
    const free = placesFor(context, site).filter((one) => !taken.some((other) => overlaps(one, other)));
    const clearOf = (least) => free.find((one) => !inSight.some((other) => other.size >= least && covers(one, other)));
    const place = site.highlighted ? free[0] : (clearOf(0) ?? clearOf(site.size));
    if (!place) continue;
    taken.push(place);
    if (site.highlighted) continue;
    context.strokeText(place.text, place.left, place.middle + 4);
    context.fillText(place.text, place.left, place.middle + 4);
  }
}
