// Shows one slide at a time, and keeps the plot, the chart and the diagrams in step with it.
(function play() {
  const $ = (id) => document.getElementById(id);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const data = JSON.parse($("scenes").textContent);
  const drawPlot = data && makePlot(data);
  const slides = all(".slide");
  const panes = document.querySelector(".panes");
  const stageOf = (index) => slides[index]?.dataset.at;
  const roundOf = (index) => slides[index].dataset.round;
  const positions = slides.map((_, index) => index);
  const rounds = [...new Set(positions.map(roundOf))].filter(Boolean);
  const chooser = $("rounds");
  const SIZES = [1, 0.94, 0.88, 0.82, 0.76];
  const ROWS_SO_FAR = 5;
  let position = 0;
  let axes = [0, 1];

  // A line of mathematics says its spoken form, as it does to a screen reader.
  function title() {
    const words = (node) => node.getAttribute?.("aria-label") ?? node.textContent;
    const heading = [...slides[position].querySelector("h2").childNodes].map(words).join("");
    return [slides[position].querySelector(".kind")?.textContent, heading].filter(Boolean).join(": ");
  }

  function drawChart() {
    const reading = "reading" in slides[position].dataset ? Number(slides[position].dataset.reading) : null;
    const falls = all(".fall");
    if (!falls.length) return;
    $("no-reading").hidden = reading !== null;
    $("cursor").classList.toggle("absent", reading === null);
    all(".reading").forEach((each, index) => (each.hidden = index !== reading));
    falls.forEach((fall, index) => fall.classList.toggle("reached", reading !== null && index <= reading));
    const dot = falls[reading ?? 0].querySelector("circle");
    $("cursor").style.transform = `translate(${dot.getAttribute("cx")}px, ${dot.getAttribute("cy")}px)`;
  }

  function drawViews() {
    const scene = data?.scenes[position];
    const { still } = slides[position].dataset;
    all(".still").forEach((each, index) => (each.hidden = String(index) !== still));
    for (const board of all(".board")) board.hidden = !scene;
    document.querySelector(".views").hidden = !scene && !still;
    if (scene) drawPlot(position, title(), axes);
  }

  // A table that gains a row with each slide shows the latest rows from the slides before.
  function gatherRows() {
    const body = slides[position].querySelector(".so-far tbody");
    if (body?.rows.length !== 1) return;
    for (let index = position - 1; body.rows.length < ROWS_SO_FAR; index--) {
      const row = slides[index]?.querySelector(".so-far tbody tr:last-child");
      if (!row) return;
      body.prepend(row.cloneNode(true));
    }
  }

  // A remote cannot scroll, so a slide shrinks a little to fit. Past that, the styles pin its conclusion.
  function fit() {
    const [pane, slide] = [$("working"), slides[position]];
    const fitsAt = (size) => {
      slide.style.setProperty("--size", size);
      return pane.scrollHeight <= pane.clientHeight;
    };
    if (!SIZES.some(fitsAt)) fitsAt(SIZES[2]);
  }

  function markPinned() {
    const conclusion = slides[position].querySelector(".conclusion");
    const above = conclusion?.previousElementSibling?.getBoundingClientRect();
    conclusion?.classList.toggle("pinned", conclusion.getBoundingClientRect().top < above?.bottom - 4);
  }

  function markPlace() {
    const [stage, round] = [stageOf(position), roundOf(position)];
    panes.classList.toggle("ending", stage === stageOf(slides.length - 1));
    for (const part of all("[data-stage]")) part.classList.toggle("lit", part.dataset.stage === slides[position].dataset.lit);
    for (const button of all("[data-goes]")) button.setAttribute("aria-current", button.dataset.goes === stage && "step");
    $("back").setAttribute("aria-disabled", position === 0);
    $("next").setAttribute("aria-disabled", position === slides.length - 1);
    $("count").textContent = $("count").dataset.words.replace("#", position + 1);
    $("progress").style.transform = `scaleX(${(position + 1) / slides.length})`;
    if (chooser?.type === "range") {
      chooser.value = Math.max(0, rounds.indexOf(round));
      chooser.setAttribute("aria-valuetext", round || "–");
      $("round").textContent = round;
    } else if (chooser) {
      chooser.value = round ? rounds.indexOf(round) : "";
    }
  }

  function show(wanted) {
    position = Math.max(0, Math.min(slides.length - 1, wanted));
    const hadFocus = $("working").contains(document.activeElement);
    slides.forEach((slide, index) => slide.classList.toggle("current", index === position));
    if (hadFocus) $("working").focus({ preventScroll: true });
    gatherRows();
    markPlace();
    drawViews();
    drawChart();
    fit();
    $("working").scrollTop = 0;
    markPinned();
  }

  function go(wanted) {
    show(wanted);
    $("announcer").textContent = `${$("count").textContent}. ${title()}`;
    const overshoot = document.querySelector(".stages").getBoundingClientRect().top;
    if (overshoot < 0) scrollBy(0, overshoot);
    history.replaceState(null, "", `${location.href.split("#")[0]}#${position + 1}`);
  }

  function goToStage(stage) {
    const candidates = positions.filter((index) => stageOf(index) === stage);
    const isHere = (index) => chooser?.type !== "range" && roundOf(index) === roundOf(position);
    go(candidates.find(isHere) ?? candidates[0]);
  }

  function skipStage(way) {
    const starts = positions.filter((index) => stageOf(index) !== stageOf(index - 1));
    go(way > 0 ? (starts.find((index) => index > position) ?? position) : (starts.filter((index) => index < position).pop() ?? 0));
  }

  function pickAxis(index, feature) {
    if (axes[1 - index] === feature) axes.reverse();
    axes[index] = feature;
    [$("across").value, $("up").value] = axes;
    show(position);
  }

  function onKey(event) {
    const { target, key } = event;
    const scrollsSideways = target.matches(".scroll") && target.scrollWidth > target.clientWidth;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    // A remote sends Page Down and Page Up, so those step wherever the focus is. Arrows belong to what has it.
    const needsArrows = target.matches("input, select") || scrollsSideways;
    const way = { PageDown: 1, PageUp: -1, ...(!needsArrows && { ArrowRight: 1, ArrowLeft: -1 }) }[key];
    if (!way) return;
    event.preventDefault();
    if (event.shiftKey) skipStage(way);
    else go(position + way);
  }

  const showLinked = () => show((parseInt(location.hash.slice(1), 10) || 1) - 1);
  $("back").addEventListener("click", () => go(position - 1));
  $("next").addEventListener("click", () => go(position + 1));
  for (const button of all("[data-goes]")) button.addEventListener("click", () => goToStage(button.dataset.goes));
  chooser?.addEventListener("input", () => go(positions.find((index) => roundOf(index) === rounds[chooser.value])));
  // Some remotes send arrows, so a list or a slider that was worked by pointer lets go of the focus.
  for (const control of all("input, select")) {
    let isPointed = false;
    control.addEventListener("pointerdown", () => (isPointed = true));
    control.addEventListener("keydown", () => (isPointed = false));
    control.addEventListener(control.type === "range" ? "click" : "change", () => isPointed && control.blur());
  }
  ["across", "up"].forEach((id, index) => $(id)?.addEventListener("change", () => pickAxis(index, Number($(id).value))));
  document.addEventListener("keydown", onKey);
  addEventListener("hashchange", showLinked);
  addEventListener("scroll", markPinned, true);
  addEventListener("resize", fit);
  document.documentElement.classList.add("live");
  showLinked();
})();
