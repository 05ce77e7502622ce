// Lets the up and down arrows move through a column of boxes.
export function moveWithArrows(boxes) {
  boxes.forEach((box, at) => {
    box.addEventListener("focus", () => box.select());
    box.addEventListener("keydown", (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      boxes[at + step]?.focus();
    });
  });
}
