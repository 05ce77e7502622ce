"use strict";
// Sets labels beside marks so that none lies over another. They are measured here, in the reader's own typeface.
function makeLabeller(room, marks, font) {
  const REACH = 6, RING_GAP = 8, RINGS = 40;
  // In sixteenths of a turn. Beside a point on a number line, a label would seem to be its neighbour's.
  const [UPWARDS, ROUND] = [[4, 3, 5], [2, 6, 4, 14, 10, 12, 0, 8, 1, 3, 5, 7, 9, 11, 13, 15]];
  const pen = document.createElement("canvas").getContext("2d");
  const taken = marks.map(([x, y]) => ({ x, y, across: REACH, up: REACH }));
  const meets = (a, b) => Math.abs(a.x - b.x) < a.across + b.across && Math.abs(a.y - b.y) < a.up + b.up;
  const isInside = ({ x, y, across, up }) => x - across >= room.left && x + across <= room.right && y - up >= room.top && y + up <= room.bottom;
  const isFree = (box) => isInside(box) && !taken.some((other) => meets(box, other));
  const clamp = (value, middle, half) => Math.max(middle - half, Math.min(middle + half, value));
  const nearest = (box, [x, y]) => [clamp(x, box.x, box.across), clamp(y, box.y, box.up)];
  const gap = (box, spot) => Math.hypot(...nearest(box, spot).map((end, axis) => end - spot[axis]));

  function* candidates(spot, size, preferred) {
    for (const [x, y] of preferred) yield { x, y, ...size, isPlain: true };
    const turns = spot[1] === room.lineAt ? UPWARDS : room.lineAt ? [4, ...ROUND] : ROUND;
    for (let ring = 0; ring < RINGS; ring++) {
      for (const angle of turns.map((turn) => (turn * Math.PI) / 8)) {
        const [right, down] = [Math.cos(angle), -Math.sin(angle)];
        const [side, reach] = [Math.max(Math.abs(right), Math.abs(down)), REACH + 3 + ring * RING_GAP];
        const box = { x: spot[0] + right * (reach + size.across / side), y: spot[1] + down * (reach + size.up / side), ...size };
        // With no line to its mark, a label must be nearer to it than to any other.
        if (ring || marks.every((other) => gap(box, other) >= gap(box, spot) - 0.01)) yield { ...box, isPlain: !ring };
      }
    }
  }

  // The middle of the text's baseline, and the ends of a line to it if it has to stand off.
  return function place(text, spot, isBold, preferred = []) {
    pen.font = `${isBold ? "bold" : ""} ${font.fontSize} ${font.fontFamily}`;
    const size = { across: pen.measureText(text).width / 2 + 1, up: 0.54 * parseFloat(font.fontSize) };
    let box = { x: spot[0], y: spot[1] - 2 * size.up, ...size, isPlain: true };
    for (const each of candidates(spot, size, preferred)) {
      if (isFree(each)) {
        box = each;
        break;
      }
    }
    taken.push(box);
    return { x: box.x, y: box.y + 0.6 * size.up, leader: box.isPlain ? null : [spot, nearest(box, spot)] };
  };
}
