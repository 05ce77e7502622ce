// Draws scenes. Every cluster, centroid, distance and boundary arrives worked out; the only sums here place marks.
function makePlot(data) {
  const $ = (id) => document.getElementById(id);
  const [left, right, bottom, top] = data.box;
  const isLine = data.points[0].length === 1;
  const CROSS = "M-7-7L7 7M7-7L-7 7";
  const [LINE_POINTS, LINE_CENTROIDS] = [bottom - 12, top + 20];
  const badges = [...document.querySelectorAll("[data-badge]")];
  const keys = [...document.querySelectorAll("[data-key]")];
  const key = (cluster) => keys[cluster === null ? 0 : cluster + 1].querySelector("path");
  const colour = (cluster) => key(cluster).getAttribute("stroke");
  let axes = [0, 1];
  let position = 0;
  let place;

  function add(parent, tag, attributes, text = "") {
    const element = parent.appendChild(document.createElementNS($("plot").namespaceURI, tag));
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.textContent = text;
    return element;
  }

  function spot(shares, row = LINE_POINTS) {
    return [left + shares[axes[0]] * (right - left), isLine ? row : bottom + shares[axes[1]] * (top - bottom)];
  }

  const centroidSpots = (stand) => data.stands[stand].places.map((shares) => spot(shares, LINE_CENTROIDS));
  const move = (element, [x, y]) => (element.style.transform = `translate(${x}px, ${y}px)`);
  const size = ([a, b]) => Math.hypot(b[0] - a[0], b[1] - a[1]);
  const through = (spots) => "M" + spots.map((each) => each.join(" ")).join("L");

  const marks = data.points.map(() => add($("points"), "g", {}));
  for (const mark of marks) add(mark, "path", {});
  const crosses = data.centroidNames.map((name, cluster) => {
    const cross = add($("centroids"), "g", { stroke: colour(cluster) });
    if (isLine) add(cross, "path", { class: "stem", d: `M0 0V${bottom - LINE_CENTROIDS}` });
    add(cross, "path", { class: "halo", d: CROSS });
    add(cross, "path", { class: "cross", d: CROSS });
    add(cross, "text", { fill: colour(cluster) }, name);
    return cross;
  });

  function label(text, at, isBold, preferred) {
    const { x, y, leader } = place(text, at, isBold, preferred);
    if (leader) add($("leaders"), "path", { d: through(leader) });
    return { x, y };
  }

  function drawPoints(scene, spots, clusters) {
    marks.forEach((mark, index) => {
      move(mark, spots[index]);
      mark.dataset.cluster = clusters[index] ?? "";
      mark.classList.toggle("faint", scene.cluster !== null && clusters[index] !== scene.cluster);
      const model = key(clusters[index]);
      for (const name of ["d", "fill", "stroke"]) mark.firstChild.setAttribute(name, model.getAttribute(name));
    });
    for (const index of scene.ringed) add($("rays"), "circle", { class: "ring", cx: spots[index][0], cy: spots[index][1], r: 9 });
    for (const [badge, points] of scene.badges) {
      for (const index of points) move($("badges").appendChild(badges[badge].querySelector("path").cloneNode()), spots[index]);
    }
    data.names.forEach((name, index) => add($("names"), "text", label(name, spots[index], false), name));
  }

  function drawCentroids(centres) {
    crosses.forEach((cross, cluster) => {
      const centre = centres[cluster];
      cross.classList.toggle("absent", !centre);
      if (!centre) return;
      const { x, y } = label(data.centroidNames[cluster], centre, true);
      move(cross, centre);
      move(cross.lastChild, [x - centre[0], y - centre[1]]);
    });
  }

  function drawTrails(centres) {
    const stands = data.scenes.slice(0, position + 1).filter(Boolean).map((scene) => scene.centroids);
    const history = stands.filter((stand, index) => stand !== stands[index - 1]).map(centroidSpots);
    centres.forEach((_, cluster) => {
      const all = history.map((stand) => stand[cluster]).filter(Boolean);
      const stops = all.filter((each, index) => String(each) !== String(all[index - 1]));
      if (stops.length < 2) return;
      const trail = add($("trails"), "g", { stroke: colour(cluster) });
      add(trail, "path", { d: through(stops) });
      for (const [cx, cy] of stops.slice(0, -1)) add(trail, "circle", { cx, cy, r: data.names.length ? 6.5 : 2 });
    });
  }

  // The way that a distance is measured: straight, by right angles, or on its own row above a line.
  function route(from, to, row) {
    if (isLine) return [from, [from[0], row], [to[0], row], to[1] === LINE_POINTS ? to : [to[0], row]];
    return data.route === "right-angled" ? [from, [to[0], from[1]], to] : [from, to];
  }

  function placesAlong(corners) {
    const legs = corners.slice(1).map((end, index) => [corners[index], end]);
    const [a, b] = isLine ? legs[1] : legs.reduce((one, other) => (size(other) > size(one) ? other : one));
    const at = (share) => [a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1]) - (isLine ? 8 : 0)];
    return [0.5, 0.35, 0.65, 0.2, 0.8].map(at);
  }

  function drawRays(scene, spots, clusters, centres) {
    scene.rays.forEach(([point, cluster, other, length, isMarked], index) => {
      const row = LINE_CENTROIDS + 14 + ((LINE_POINTS - LINE_CENTROIDS - 36) * (index + 0.7)) / scene.rays.length;
      const corners = route(spots[point], other === null ? centres[cluster] : spots[other], row);
      const [stroke, kind] = [colour(cluster ?? clusters[other]), isMarked ? "marked" : ""];
      add($("rays"), "path", { class: `ray ${kind}`, d: through(corners), stroke, pathLength: 1 });
      if (!length || (scene.rays.length > 8 && !(isMarked && other === null))) return;
      const places = placesAlong(corners);
      const isShort = !isLine && size([corners[0], corners.at(-1)]) < 30 + 7 * length.length;
      add($("lengths"), "text", { class: kind, fill: stroke, ...label(length, places[0], isMarked, isShort ? [] : places) }, length);
    });
  }

  function drawSpokes(scene, spots, clusters, centres) {
    clusters.forEach((cluster, index) => {
      if (centres[cluster] && (scene.cluster ?? cluster) === cluster) {
        add($("spokes"), "path", { d: through([spots[index], centres[cluster]]), stroke: colour(cluster) });
      }
    });
  }

  function drawMap(number) {
    if ($("map").dataset.number === String(number)) return;
    $("map").dataset.number = number;
    for (const id of ["map", "borders"]) $(id).replaceChildren();
    if (number === null) return;
    for (const [cluster, d] of data.maps[number].areas) {
      add($("map"), "path", cluster === null ? { class: "tie", d } : { d, fill: colour(cluster) });
    }
    add($("borders"), "path", { d: data.maps[number].borders });
  }

  function explain(scene, clusters, centres, title) {
    keys.forEach((each, index) => (each.hidden = !clusters.includes(index ? index - 1 : null) && !centres[index - 1]));
    for (const note of document.querySelectorAll("[data-when]")) note.hidden = !$("plot").querySelector(note.dataset.when);
    badges.forEach((each, index) => (each.hidden = !scene.badges.some(([badge, points]) => badge === index && points.length)));
    const words = [$("plot").dataset.words.replace("#", () => title), data.labellings[scene.labels].words, data.stands[scene.centroids].words];
    $("plot").setAttribute("aria-label", words.join(" ").trim());
  }

  return function draw(at, title, chosenAxes) {
    [position, axes] = [at, chosenAxes];
    const scene = data.scenes[position];
    const { clusters } = data.labellings[scene.labels];
    const spots = data.points.map((shares) => spot(shares));
    const centres = centroidSpots(scene.centroids);
    const room = { left: left + 1, right: right + 14, top: top - 10, bottom: bottom - 1, lineAt: isLine && LINE_POINTS };
    place = makeLabeller(room, [...(data.names.length ? spots : []), ...centres], getComputedStyle($("names")));
    for (const id of ["spokes", "trails", "rays", "leaders", "badges", "names", "lengths"]) $(id).replaceChildren();
    $("shapes").innerHTML = data.shapes[scene.shapes];
    ["across", "up"].forEach((way, index) => {
      for (const axis of document.querySelectorAll(`[data-${way}]`)) {
        axis.classList.toggle("absent", Number(axis.dataset[way]) !== axes[index]);
      }
    });
    drawMap(scene.map);
    drawPoints(scene, spots, clusters);
    drawCentroids(centres);
    drawRays(scene, spots, clusters, centres);
    if (scene.spokes) drawSpokes(scene, spots, clusters, centres);
    if (scene.trails) drawTrails(centres);
    explain(scene, clusters, centres, title);
  };
}
