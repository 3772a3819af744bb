"use strict";
const LABEL_HEIGHT = 18, MARGIN = 3, SMALLEST_AREA = 12;
const [map, nav, tree] = ["map", "path", "tree"].map(id => document.getElementById(id));
const root = JSON.parse(tree.textContent);
let shown;

const describe = node =>
  `${node.name}: ${node.bytes.toLocaleString("en")} bytes (${(100 * node.bytes / root.bytes).toFixed(2)}%)`;

// The squarified layout of Bruls, Huizing and van Wijk: a row takes nodes while that makes its boxes squarer.
function* layOut(parent, x, y, width, height) {
  const scale = width * height / parent.bytes;
  const nodes = parent.children.filter(node => node.bytes * scale >= SMALLEST_AREA);
  const area = index => nodes[index].bytes * scale;
  for (let start = 0, end = 0; start < nodes.length; start = end) {
    const isColumn = width >= height, side = Math.min(width, height);
    let sum = 0;
    for (let best = Infinity; end < nodes.length; sum += area(end++)) {
      const square = ((sum + area(end)) / side) ** 2;
      const worst = Math.max(area(start) / square, square / area(end));
      if (worst > best) break;
      best = worst;
    }
    const thickness = sum / side;
    for (let index = start, along = 0; index < end; index++) {
      const length = area(index) / thickness;
      yield isColumn ? [nodes[index], x, y + along, thickness, length] : [nodes[index], x + along, y, length, thickness];
      along += length;
    }
    if (isColumn) { x += thickness; width -= thickness; } else { y += thickness; height -= thickness; }
  }
}

function draw(path, depth, hue, x, y, width, height) {
  const node = path.at(-1), box = document.createElement("div");
  box.style.cssText = `left:${x}px;top:${y}px;width:${width}px;height:${height}px;` +
    `background:hsl(${hue} ${depth ? 55 : 0}% ${92 - 4 * depth}%)`;
  box.title = describe(node);
  if (width > 30 && height >= LABEL_HEIGHT) box.textContent = box.title;
  box.onclick = () => show(node.children ? path : path.slice(0, -1));
  map.append(box);

  const inner = [x + MARGIN, y + LABEL_HEIGHT, width - 2 * MARGIN, height - LABEL_HEIGHT - MARGIN];
  if (!node.children || inner[2] < 10 || inner[3] < 10) return;
  for (const [child, ...place] of layOut(node, ...inner)) {
    if (depth < 2) hue += 47;
    draw([...path, child], depth + 1, hue, ...place);
  }
}

function show(path) {
  shown = path;
  nav.replaceChildren(...path.map((node, index) => Object.assign(document.createElement("button"), {
    textContent: node.name,
    onclick: () => show(path.slice(0, index + 1)),
  })));
  map.replaceChildren();
  draw(path, 0, 160, 0, 0, map.clientWidth, map.clientHeight);
}

document.title = root.name;
window.onresize = () => show(shown);
window.onkeydown = event => { if (event.key === "Escape" && shown.length > 1) show(shown.slice(0, -1)); };
show([root]);
