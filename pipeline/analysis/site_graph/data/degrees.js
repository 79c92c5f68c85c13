// The degree distribution of the sites shown, with both axes on a scale of tens.

function shape(tag, attributes, text = "") {
  const node = document.createElementNS(byId("degrees").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return node;
}

// Pairs of a degree, and how many sites have that or more.
function atLeast(name) {
  const degrees = columns[name].filter((degree, site) => degree > 0 && shown.has[site]).sort((a, b) => a - b);
  return degrees.flatMap((degree, at) => (degree === degrees[at - 1] ? [] : [[degree, degrees.length - at]]));
}

function drawDegrees() {
  const [left, right, top, bottom] = [62, 314, 8, 158];
  const curves = { cited: atLeast("in_degree"), citing: atLeast("out_degree") };
  const points = Object.values(curves).flat();
  const [across, up] = [0, 1].map((axis) => Math.max(1, Math.ceil(Math.log10(Math.max(1, ...points.map((point) => point[axis]))))));
  const x = (degree) => left + ((right - left) * Math.log10(degree)) / across;
  const y = (sites) => bottom - ((bottom - top) * Math.log10(sites)) / up;
  const tens = (last) => Array.from({ length: last + 1 }, (_, power) => 10 ** power);
  byId("degrees").replaceChildren(
    ...tens(up).flatMap((sites) => [
      shape("line", { x1: left, x2: right, y1: y(sites), y2: y(sites) }),
      shape("text", { x: left - 6, y: y(sites) + 3, "text-anchor": "end" }, figure(sites)),
    ]),
    ...tens(across).map((degree) => shape("text", { x: x(degree), y: bottom + 14, "text-anchor": "middle" }, figure(degree))),
    shape("text", { x: (left + right) / 2, y: bottom + 28, "text-anchor": "middle" }, "neighbours"),
    ...Object.entries(curves).flatMap(([tone, curve]) => [
      shape("polyline", { class: tone, points: curve.map(([degree, sites]) => `${x(degree)},${y(sites)}`).join(" ") }),
      ...curve.slice(-1).map(([degree, sites]) => shape("circle", { class: tone, cx: x(degree), cy: y(sites), r: 2.5 })),
    ]),
  );
}
