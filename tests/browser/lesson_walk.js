// Steps through a lesson, and lists what a reader could not see. With `isWhole`, a slide that has no conclusion must fit.
(isWhole) => {
  const faults = [];
  const root = document.documentElement;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const box = (element) => element.getBoundingClientRect();
  const isShown = (element) => box(element).width > 0;

  // A text's box is its whole line, of which the letters fill about the middle two thirds.
  function ink(text) {
    const [{ x, y, width, height }, matrix] = [text.getBBox(), text.getScreenCTM()];
    const corners = [[x, y + height / 6], [x + width, y + (5 * height) / 6]].map((at) => new DOMPoint(...at).matrixTransform(matrix));
    const [xs, ys] = [corners.map((at) => at.x), corners.map((at) => at.y)];
    return { words: text.textContent, left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys), bottom: Math.max(...ys) };
  }

  function* labelFaults(svg) {
    const [frame, labels] = [box(svg), [...svg.querySelectorAll("text")].filter(isShown).map(ink)];
    for (const [index, a] of labels.entries()) {
      if (a.left < frame.left - 1 || a.right > frame.right + 1 || a.top < frame.top - 1 || a.bottom > frame.bottom + 1) {
        yield `clips ${a.words}`;
      }
      for (const b of labels.slice(0, index)) {
        if (a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1) {
          yield `prints ${a.words} over ${b.words}`;
        }
      }
    }
    if (/NaN|undefined/.test(svg.innerHTML)) yield "has a mark astray";
  }

  function* slideFaults(slide) {
    const foot = Math.min(box(document.querySelector(".controls")).top, box(slide.parentElement).bottom) + 1;
    const conclusion = slide.querySelector(".conclusion");
    const [title, point] = [box(slide.querySelector("h2")), box(conclusion ?? slide)];
    if (root.scrollWidth > root.clientWidth) yield "scrolls sideways";
    if (title.top < 0 || title.bottom > foot || (conclusion && point.top < title.bottom - 4)) yield "hides its heading";
    if ((conclusion || isWhole) && point.bottom > foot) yield "hides its conclusion";
    for (const svg of all(".views > * > svg").filter(isShown)) yield* labelFaults(svg);
  }

  for (const [index, slide] of all(".slide").entries()) {
    for (const fault of slideFaults(slide)) faults.push(`step ${index + 1} ${fault}`);
    document.getElementById("next").click();
  }
  return faults;
}
