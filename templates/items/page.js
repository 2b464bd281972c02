// Puts the page together, and draws it again whenever the view changes.

const ROWS_ON_A_PAGE = 50;

function draw() {
  const focused = document.activeElement?.id;
  readView();
  loadCorrections();
  const found = findItems();
  const items = sorted(found.items);
  const list = listsOfRates().find((each) => each === view.get("list"));
  const rates = list ? ratesOf(list, items) : [];
  const pages = Math.max(1, Math.ceil((list ? rates : items).length / ROWS_ON_A_PAGE));
  const page = Math.min(pages, Math.max(1, Math.floor(Number(view.get("page"))) || 1));
  const range = [(page - 1) * ROWS_ON_A_PAGE, page * ROWS_ON_A_PAGE];

  fill("controls", ...sidebar(found));
  fill("count", say("count", { n: items.length, total: sizeWithoutFilters() }));
  fill("chips", ...chips());
  const unknown = unknownParts().map(([name, value]) => `${name}=${value}`);
  fill("not-found", unknown.length > 0 && say("not_found", { text: unknown.join(", ") }));
  fill("listing", ...listingControls(list));
  fill("list", list ? ratesTable(list, rates.slice(...range)) : itemTable(items.slice(...range)));
  if (!items.length) fill("list", element("p", {}, say("none")));
  fill("pages", ...(pages > 1 ? pageControls(page, pages) : []));
  byId("save-rows").onclick = () => {
    const rows = list ? ratesAsRows(list, rates) : itemsAsRows(items);
    saveCsv(`${list ?? "items"}-${data.date}.csv`, rows.map((row) => row.map(asPlainText)));
  };
  showCorrections();
  const [search, query] = [/** @type {HTMLInputElement} */ (byId("search")), view.get("q") ?? ""];
  if (search.value !== query) search.value = query;
  if (focused) (document.getElementById(focused) ?? byId("count")).focus({ preventScroll: true });
}

/**
 * @param {string} id
 * @param {...Child} children
 */
function fill(id, ...children) {
  byId(id).replaceChildren(...children.flatMap((child) => child || []));
}

function sizeWithoutFilters() {
  const tests = testsOfTheSystem().map(([, test]) => test);
  let size = 0;
  for (let item = 0; item < data.size; item++) size += Number(tests.every((test) => test(item)));
  return size;
}

/** A button for each filter, which removes it. Its id is its place, so the next one gets the focus. */
function chips() {
  const filters = [...view].filter(([name, value]) => describedFilter(name, value));
  return filters.map(([name, value], at) => {
    const text = describedFilter(name, value);
    const onclick = () => changeView({ [name]: view.getAll(name).filter((each) => each !== value) });
    const ariaLabel = say("remove", { text });
    return element("button", { id: `chip:${at}`, className: "chip", onclick, ariaLabel }, `${text} ×`);
  });
}

/**
 * @param {string} name
 * @param {string} value
 * @returns {string} "" for a part of the view that is no filter
 */
function describedFilter(name, value) {
  if (name === "outcome" || (name === "change" && otherSystem())) {
    return [...data.outcomes, ...LABEL_OUTCOMES, ...CHANGES].includes(value) ? outcomeName(value) : value;
  }
  if (name === "truth" || name === "answer" || name === "label") return `${say(name)}: ${className(value)}`;
  if (name === "kind") return SPAN_MISTAKES.includes(value) ? say(value) : value;
  if (["wrong", "doubtful", "pending", "answered"].includes(name)) return say(`only_${name}`);
  if (name === "unshared") return chosenSystem().columns.is_unshared ? say("also_unshared") : "";
  if (name === "q") return `“${value}”`;
  return Object.hasOwn(data.titles, name) ? `${data.titles[name]}: ${displayName(name, value)}` : "";
}

/** @param {string | undefined} list */
function listingControls(list) {
  /** @type {[string | null, string][]} */
  const lists = [[null, say("items")]];
  for (const each of listsOfRates()) lists.push([each, say("by", { text: data.titles[each].toLowerCase() })]);
  /** @type {[string | null, string][]} */
  const orders = [[null, say("as_given")]];
  if (data.columns.systems_wrong) orders.push(["most_wrong", say("most_wrong")]);
  if (chosenSystem().columns.mistakes) orders.push(["most_mistakes", say("most_mistakes")]);
  if (chosenSystem().columns.score) orders.push(["highest", say("highest")], ["lowest", say("lowest")]);
  return [
    lists.length > 1 && chooser("list", say("list"), lists),
    !list && orders.length > 1 && chooser("sort", say("sort"), orders),
  ];
}

/**
 * @param {number} page
 * @param {number} pages
 */
function pageControls(page, pages) {
  /** @type {(id: string, to: number) => HTMLElement} */
  const button = (id, to) => {
    const onclick = () => {
      changeView({ page: String(to) });
      byId("count").focus();
    };
    return element("button", { id, onclick, disabled: to < 1 || to > pages }, say(id));
  };
  return [button("previous", page - 1), say("of", { n: page, total: pages }), button("next", page + 1)];
}

async function start() {
  await unpack(byId("data").textContent ?? "");
  const search = /** @type {HTMLInputElement} */ (byId("search"));
  search.oninput = () => changeView({ q: search.value || null }, view.has("q"));
  byId("save-corrections").onclick = saveCorrections;
  // A wide page has no button that would open the filters.
  const [filters, wide] = [/** @type {HTMLDetailsElement} */ (byId("filters")), matchMedia("(min-width: 800px)")];
  filters.open = wide.matches;
  wide.onchange = () => (filters.open ||= wide.matches);
  byId("list-pending").onclick = () => changeView({ ...withoutFilters(), pending: "yes", unshared: "yes" });
  byId("clear-pending").onclick = clearPending;
  window.onstorage = showCorrections;
  window.onhashchange = draw;
  draw();
}

start();
