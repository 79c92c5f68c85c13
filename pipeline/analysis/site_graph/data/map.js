// The map, drawn by sigma.js.

// So many sites can all be named, and so many links can each have an arrow.
const FEW_SITES = 60;
const FEW_LINKS = 300;

const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
const within = (least, value, most) => Math.min(most, Math.max(least, value));

// Colours as they look through the paper. Opaque, since thousands of links would add up to black.
function tinter(strength) {
  const [paper, known] = [channels(pageColour("paper")), {}];
  return (colour) => (known[colour] ??= `rgb(${channels(colour).map((value, at) => Math.round(value * strength + paper[at] * (1 - strength)))})`);
}

// How each site and each link looks in this view. The more there is, the smaller and paler each part.
function sceneOf({ width, height }) {
  const room = within(0.55, Math.min(width, height) / 690, 1);
  const smallest = within(0.9, (room * 70) / Math.sqrt(shown.sites.length), 6);
  const largest = room * (11 + 2 * smallest);
  const values = columns[view.size];
  const [least, most] = [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b)));
  const isChosen = view.site !== null;
  const links = new Set(isChosen ? shown.links.filter((link) => data.sources[link] === view.site || data.targets[link] === view.site) : shown.links);
  const near = new Set(isChosen ? [view.site, ...[...links].flatMap((link) => [data.sources[link], data.targets[link]])] : shown.sites);
  const [faded, linked] = [tinter(0.16), tinter(links.size < FEW_LINKS ? 0.75 : isChosen ? 0.55 : within(0.13, 12 / links.size ** 0.42, 0.55))];
  const [cited, citing] = ["cited", "citing"].map(pageColour);
  const arrow = { size: within(1, 12 / Math.sqrt(links.size), 2), type: "arrow" };
  return {
    site(site) {
      const share = (values[site] - least) / (most - least || 1);
      const isNear = near.has(site);
      return {
        size: smallest + (largest - smallest) * Math.sqrt(share),
        color: isNear ? colourOf(site) : faded(colourOf(site)),
        label: isNear ? columns.site[site] : null,
        forceLabel: site === view.site || (isNear && near.size <= FEW_SITES),
        hidden: !shown.has[site],
        highlighted: site === view.site,
        zIndex: isNear ? 1 + share : 0,
      };
    },
    link(link) {
      if (!links.has(link)) return { hidden: true };
      if (isChosen) return { ...arrow, color: linked(data.targets[link] === view.site ? cited : citing) };
      return { ...(links.size < FEW_LINKS ? arrow : { size: 0.6 }), color: linked(colourOf(data.sources[link])) };
    },
  };
}

function createMap() {
  const graph = new graphology.DirectedGraph();
  for (const site of everySite) graph.addNode(site, { x: data.x[site], y: data.y[site], site });
  for (const link of everyLink) graph.addEdgeWithKey(link, data.sources[link], data.targets[link], { link });

  let scene, camera;
  const proposed = [];
  // sigma draws at once. It starts without the links, which are drawn when the camera is in place.
  const sigma = new Sigma(graph.emptyCopy(), byId("map"), {
    nodeReducer: (_, { x, y, site }) => ({ x, y, site, ...(scene?.site(site) ?? { hidden: true }) }),
    edgeReducer: (_, { link }) => scene.link(link),
    zoomToSizeRatioFunction: (ratio) => (ratio / (camera?.zoom() ?? 1)) ** 0.35,
    edgeProgramClasses: { arrow: Sigma.rendering.createEdgeArrowProgram({ lengthToThicknessRatio: 5, widenessToThicknessRatio: 4 }) },
    zIndex: true, stagePadding: 0, minEdgeThickness: 1, hideEdgesOnMove: everyLink.length > 30000,
    enableCameraRotation: false, minCameraRatio: 0.002, maxCameraRatio: 5, allowInvalidContainer: true,
    labelDensity: 0.6, labelGridCellSize: 135, labelRenderedSizeThreshold: 3.5,
    defaultDrawNodeLabel: (_, site) => site.label && proposed.push(site),
    defaultDrawNodeHover: (context, marked) => drawMarked(context, { ...marked, label: columns.site[marked.site] }),
  });
  camera = createCamera(sigma);

  function redraw() {
    scene = sceneOf(sigma.getDimensions());
    camera.place();
    if (sigma.getGraph() === graph) sigma.refresh();
    else sigma.setGraph(graph);
  }

  sigma.on("afterRender", () => drawLabels(sigma.getCanvases().labels.getContext("2d"), proposed.splice(0)));
  sigma.on("resize", () => queueMicrotask(redraw));
  sigma.on("clickNode", ({ node }) => select(Number(node)));
  sigma.on("clickStage", ({ event }) => select(camera.siteNear(event)));
  sigma.on("enterNode", () => (byId("map").style.cursor = "pointer"));
  sigma.on("leaveNode", () => (byId("map").style.cursor = ""));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
  byId("save").addEventListener("click", () => saveImage(sigma));
  return { sigma, camera, redraw };
}

function saveImage(sigma) {
  sigma.refresh(); // a WebGL canvas can be read only just after it is drawn
  const layers = Object.values(sigma.getCanvases());
  const image = Object.assign(element("canvas"), { width: layers[0].width, height: layers[0].height });
  const context = Object.assign(image.getContext("2d"), { fillStyle: pageColour("paper") });
  context.fillRect(0, 0, image.width, image.height);
  for (const layer of layers) context.drawImage(layer, 0, 0, image.width, image.height);
  Object.assign(element("a"), { href: image.toDataURL(), download: "graph.png" }).click();
}
