// Which part of the map is in sight, and the gestures that move it.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEP_PX = 80;
// How far from a site a click or a finger may land, and still mean it.
const REACH_PX = matchMedia("(pointer: coarse)").matches ? 22 : 6;
// One site alone has no extent to fit.
const CLOSEST_FIT = 0.05;

function createCamera(sigma) {
  const camera = sigma.getCamera();
  const places = everySite.map((site) => ({ x: sigma.getNodeDisplayData(site).x, y: sigma.getNodeDisplayData(site).y }));
  const stateOf = ([x, y, ratio]) => ({ x, y, ratio, angle: 0 });
  let home = [0.5, 0.5, 1];
  let isPlacing = false;

  function fitted() {
    if (shown.sites.length === 0) return [0.5, 0.5, 1];
    const corner = (pick) => shown.sites.map((site) => places[site]).reduce((a, b) => ({ x: pick(a.x, b.x), y: pick(a.y, b.y) }));
    const [low, high] = [Math.min, Math.max].map(corner);
    const [from, to] = [low, high].map((point) => sigma.framedGraphToViewport(point, { cameraState: stateOf([0.5, 0.5, 1]) }));
    const { width, height } = sigma.getDimensions();
    // Few sites are drawn large and all named, which takes a wider margin.
    const filled = shown.sites.length > FEW_SITES ? 0.88 : 0.7;
    const ratio = Math.max(Math.abs(to.x - from.x) / width, Math.abs(to.y - from.y) / height) / filled;
    return [(low.x + high.x) / 2, (low.y + high.y) / 2, Math.max(ratio, CLOSEST_FIT)];
  }

  camera.on("updated", ({ x, y, ratio }) => isPlacing || amend({ at: [x, y, ratio].map((value) => Number(value.toFixed(5))) }));
  listenForMoves(sigma, camera);
  return {
    zoom: () => home[2],
    place() {
      home = fitted();
      cancelAnimationFrame(camera.nextFrame); // a glide that is under way would carry on from here
      isPlacing = true;
      camera.setState(stateOf(view.at ?? home));
      isPlacing = false;
    },
    // Only a site that is out of sight moves the map, so that the reader keeps their bearings.
    revealing(site) {
      if (view.at === null) return null;
      const { x, y } = sigma.framedGraphToViewport(places[site]);
      const { width, height } = sigma.getDimensions();
      return x < 0 || y < 0 || x > width || y > height ? [places[site].x, places[site].y, view.at[2]].map((value) => Number(value.toFixed(5))) : view.at;
    },
    siteNear(point) {
      let [nearest, least] = [null, REACH_PX];
      for (const site of shown.sites) {
        const { x, y } = sigma.framedGraphToViewport(places[site]);
        const gap = Math.hypot(x - point.x, y - point.y) - sigma.scaleSize(sigma.getNodeDisplayData(site).size);
        if (gap < least) [nearest, least] = [site, gap];
      }
      return nearest;
    },
  };
}

function listenForMoves(sigma, camera) {
  // Where the page scrolls, one finger and the plain wheel are the page's, so sigma must not hear them.
  // A tap still reaches it, as a click.
  const leaveToPage = (type, isThePages) =>
    byId("map").addEventListener(type, (event) => stacked.matches && isThePages(event) && event.stopPropagation(), { capture: true, passive: true });
  leaveToPage("touchstart", ({ touches }) => touches.length < 2);
  leaveToPage("wheel", ({ ctrlKey, metaKey }) => !ctrlKey && !metaKey);

  byId("zoom-in").addEventListener("click", () => camera.animatedZoom());
  byId("zoom-out").addEventListener("click", () => camera.animatedUnzoom());
  byId("fit").addEventListener("click", () => change({ at: null }));
  byId("map").addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const { width, height } = sigma.getDimensions();
    const step = ARROWS[event.key];
    if (step) camera.setState(sigma.viewportToFramedGraph({ x: width / 2 + step[0] * STEP_PX, y: height / 2 + step[1] * STEP_PX }));
    else if (event.key === "+" || event.key === "=") camera.animatedZoom();
    else if (event.key === "-") camera.animatedUnzoom();
    else return;
    event.preventDefault();
  });
}
