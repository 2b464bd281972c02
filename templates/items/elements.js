// The page's building blocks. Text only ever goes in as text nodes, so nothing of the user's is read as markup.

/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  for (const child of children) if (child) made.append(child);
  return made;
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * A button that turns some parts of the view on or off. Its id lets it keep the keyboard's focus.
 * @param {Record<string, string>} parts
 * @param {string} className
 * @param {...Child} children
 */
function toggleButton(parts, className, ...children) {
  const id = `${className}:${new URLSearchParams(parts)}`;
  const onclick = () => toggleView(parts);
  return element("button", { id, className, onclick, ariaPressed: String(isInView(parts)) }, ...children);
}

/**
 * A labelled list that sets one part of the view. An option whose value is null removes it.
 * @param {string} name
 * @param {string} title
 * @param {[string | null, string][]} options each one's value and text
 * @param {string | null} chosen
 * @param {(value: string | null) => Record<string, string | null>} also what else a new choice changes
 */
function chooser(name, title, options, chosen = view.get(name), also = () => ({})) {
  const select = element("select", { id: `choose:${name}` });
  for (const [value, text] of options) select.append(element("option", { selected: value === chosen }, text));
  select.onchange = () => {
    const [value] = options[select.selectedIndex];
    changeView({ ...also(value), [name]: value });
  };
  return element("label", { className: "field" }, element("span", {}, title), select);
}

/**
 * @param {string} name a part of the view that can have several values
 * @param {string} value
 * @param {string} text
 * @param {number} [count]
 */
function checkbox(name, value, text, count) {
  const others = view.getAll(name).filter((each) => each !== value);
  const checked = view.getAll(name).includes(value);
  const onchange = () => changeView({ [name]: checked ? others : [...others, value] });
  const box = element("input", { type: "checkbox", id: `check:${name}:${value}`, checked, onchange });
  const counted = count !== undefined && element("small", {}, count.toLocaleString("en"));
  return element("label", { className: "check" }, box, element("span", {}, text), counted);
}

/**
 * On a phone the cells stand one under another, each with its column's title.
 * @param {string[]} titles
 * @param {Child[][][]} rows
 */
function tableOf(titles, rows) {
  const header = element("tr", {}, ...titles.map((title) => element("th", { scope: "col" }, title)));
  const body = rows.map((cells) =>
    element(
      "tr",
      {},
      ...cells.map((children, at) => {
        const cell = element("td", {}, ...children);
        cell.dataset.title = titles[at];
        return cell;
      }),
    ),
  );
  return element("table", { className: "rows" }, element("thead", {}, header), element("tbody", {}, ...body));
}

const FOLDED_PAST = 200;

/** @param {string} text */
function folded(text) {
  const letters = [...text];
  if (letters.length <= FOLDED_PAST) return element("div", { className: "text" }, text);
  const start = element("summary", {}, element("span", {}, `${letters.slice(0, FOLDED_PAST * 0.7).join("")}…`));
  return element("details", { className: "text" }, start, text);
}
