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
  fill("listing", ...listingControls(list));
  fill("list", list ? ratesTable(list, rates.slice(...range)) : itemTable(items.slice(...range)));
  if (!items.length) fill("list", element("p", {}, say("none")));
  fill("pages", ...(pages > 1 ? pageControls(page, pages) : []));
  byId("save-rows").onclick = () => {
    const rows = list ? ratesAsRows(list, rates) : itemsAsRows(items);
    saveCsv(`${list ?? "items"}-${data.date}.csv`, rows.map((row) => row.map(asPlainText)));
  };
  showCorrections();
  if (focused !== "search") /** @type {HTMLInputElement} */ (byId("search")).value = view.get("q") ?? "";
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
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

/** A button for each filter, which removes it. */
function chips() {
  return [...view].flatMap(([name, value]) => {
    const text = describedFilter(name, value);
    const onclick = () => changeView({ [name]: view.getAll(name).filter((each) => each !== value) });
    return text ? element("button", { className: "chip", onclick, ariaLabel: say("remove", { text }) }, `${text} ×`) : [];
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
  if (["wrong", "doubtful", "pending"].includes(name)) return say(`only_${name}`);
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
  search.oninput = () => changeView({ q: search.value || null }, true);
  byId("save-corrections").onclick = saveCorrections;
  /** @type {HTMLDetailsElement} */ (byId("filters")).open = matchMedia("(min-width: 800px)").matches;
  byId("list-pending").onclick = () => changeView({ ...withoutFilters(), pending: "yes", unshared: "yes" });
  byId("clear-pending").onclick = clearPending;
  window.onstorage = showCorrections;
  window.onhashchange = draw;
  draw();
}

start();
