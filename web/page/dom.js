// Describes elements, and changes the document to match a description. Elements that stay keep
// their focus, scroll position and running animations. A string is only ever text, never markup.

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, {key: string, props: Props}>} */
const drawn = new WeakMap();

/**
 * @param {string} selector A tag with any classes, as in "button.primary".
 * @param {Props | null} [props]
 * @param {Child[]} children One that is false or null still holds its place.
 * @returns {VNode}
 */
export function h(selector, props, ...children) {
  const [tag = "div", ...classes] = selector.split(".");
  const className = [...classes, props?.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: className || null }, children: flatten(children) };
}

/**
 * @param {Child} child
 * @returns {(VNode | string)[]}
 */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (child === false || child === null || child === undefined) return [""];
  return [typeof child === "number" ? String(child) : child];
}

/**
 * Makes `content` the children of `parent`.
 * @param {Element} parent
 * @param {Child} content
 */
export function draw(parent, content) {
  const wanted = flatten(content).map((child, index) => {
    const key =
      typeof child === "string" ? `${index}` : `${child.tag} ${child.props.key ?? `#${index}`}`;
    return { key, child };
  });
  const keys = new Set(wanted.map(({ key }) => key));
  /** @type {Map<string, ChildNode>} */
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const key = drawn.get(node)?.key;
    if (key !== undefined && keys.has(key)) kept.set(key, node);
    else node.remove();
  }

  let next = parent.firstChild;
  for (const { key, child } of wanted) {
    const node = kept.get(key) ?? create(parent, child);
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
    if (typeof child !== "string") update(/** @type {HTMLElement} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
    drawn.set(node, { key, props: typeof child === "string" ? {} : child.props });
  }
}

/**
 * @param {Element} parent
 * @param {VNode | string} child
 */
function create(parent, child) {
  if (typeof child === "string") return document.createTextNode(child);
  const isSvg = child.tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

/**
 * @param {HTMLElement} element
 * @param {VNode} node
 */
function update(element, { props, children }) {
  const old = drawn.get(element)?.props ?? {};
  for (const name of Object.keys({ ...old, ...props })) {
    const value = props[name];
    if (value === old[name] || name === "key" || name === "after" || name === "value") continue;
    if (name.startsWith("on")) Reflect.set(element, name, value ?? null);
    else if (name === "style") element.style.cssText = String(value ?? "");
    else if (name === "checked") Reflect.set(element, name, value);
    else if (value === null || value === undefined) element.removeAttribute(name);
    else if (typeof value === "boolean" && !name.startsWith("aria-"))
      element.toggleAttribute(name, value);
    else element.setAttribute(name, String(value));
  }
  const oldOptions = optionValues(element);
  draw(element, children);
  // A select takes its value only once it has that option, which may arrive later.
  if (props.value !== old.value || ("value" in props && optionValues(element) !== oldOptions))
    Reflect.set(element, "value", props.value ?? "");
  props.after?.(element);
}

/** @param {HTMLElement} element */
function optionValues(element) {
  return element instanceof HTMLSelectElement && [...element.options].map((it) => it.value).join();
}

/**
 * The value of the field that an event came from.
 * @param {Event} event
 */
export function fieldValue(event) {
  return /** @type {HTMLInputElement} */ (event.target).value;
}
