// The view: which systems are shown, and which items. It lives in the address, so that it can be sent.

/** @type {URLSearchParams} */
let view;

/** An address that names no system has those that the page opens on. */
function readView() {
  const start = new URLSearchParams(data.start);
  view = new URLSearchParams(location.hash.slice(1) || start);
  if (view.has("system")) return;
  for (const [name, value] of start) if (name === "system" || name === "other") view.set(name, value);
}

/**
 * Sets these parts of the view, and goes back to the first page. A null removes a part.
 * @param {Record<string, string | string[] | null>} changes
 * @param {boolean} isTyping so that the Back button does not undo one letter at a time
 */
function changeView(changes, isTyping = false) {
  view.delete("page");
  view.set("system", chosenSystem().key);
  for (const [name, values] of Object.entries(changes)) {
    view.delete(name);
    for (const value of values === null ? [] : [values].flat()) view.append(name, value);
  }
  if (isTyping) location.replace(`#${view}`);
  else location.hash = view.toString();
}

/**
 * Sets these parts of the view, or removes them if they are all set already.
 * @param {Record<string, string>} parts
 */
function toggleView(parts) {
  changeView(isInView(parts) ? Object.fromEntries(Object.keys(parts).map((name) => [name, null])) : parts);
}

/** @param {Record<string, string>} parts */
function isInView(parts) {
  return Object.entries(parts).every(([name, value]) => view.get(name) === value);
}

function chosenSystem() {
  return data.systems.find((each) => each.key === view.get("system")) ?? data.systems[0];
}

function otherSystem() {
  return data.systems.find((each) => each.key === view.get("other") && each !== chosenSystem());
}

/** The change to the view that leaves only its systems. */
function withoutFilters() {
  const names = [...view.keys()].filter((name) => name !== "system" && name !== "other");
  return Object.fromEntries(names.map((name) => [name, null]));
}

/** The parts of the address that name a system, a column or a value that this page does not have. */
function unknownParts() {
  return [...view].filter(([name, value]) => {
    if (name === "system" || name === "other") return !data.systems.some((each) => each.key === value);
    if (name === "label") return !data.labels.includes(value);
    if (name === "change") return !otherSystem() || ![...CHANGES, ...GRADED_CHANGES].includes(value);
    if (name === "outcome") return ![...data.outcomes, ...LABEL_OUTCOMES].includes(value);
    if (name === "truth") return !data.classes.includes(value) && !data.columns.truth?.values.includes(value);
    const isOfAColumn = name.startsWith("slice:") || name === "test_set" || name === "group";
    return isOfAColumn && !data.columns[name]?.values.includes(value);
  });
}
