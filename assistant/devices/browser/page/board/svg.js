// Makes SVG elements. All text goes in as text.

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * It takes whatever room it is given, and keeps its shape.
 * @param {string} className
 * @param {number} width
 * @param {number} height
 * @param {Node[]} children
 */
export function drawing(className, width, height, ...children) {
  const whole = svg("svg", { class: className, viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" }, ...children);
  whole.style.aspectRatio = `${width} / ${height}`;
  return whole;
}

/**
 * @param {string} name
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
export const shape = (name, x, y, size) => svg("use", { href: `#art-${name}`, x, y, width: size, height: size });

/** @param {string} name */
export const isDrawn = (name) => document.getElementById(`art-${name}`) !== null;
