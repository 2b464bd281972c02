// Corrected labels. Those that the report was built with are in force. The browser keeps the rest, which are pending.

/**
 * By the item's test set and id, as JSON.
 * @type {Map<string, string>}
 */
const pending = new Map();

/**
 * Each correction has an entry of its own, so that two tabs cannot overwrite each other's.
 * @param {string} key
 */
function storedAs(key) {
  const [testSet] = JSON.parse(key);
  return `reportgen:${data.fingerprints[testSet]}:${key}`;
}

function correctionsInForce() {
  return new Map(data.corrections.map(([testSet, id, truth]) => [JSON.stringify([testSet, id]), truth]));
}

function loadCorrections() {
  if (window.onbeforeunload) return; // the browser could not keep one, so this tab's own list is the whole
  const inForce = correctionsInForce();
  try {
    const stored = Object.entries(localStorage).sort();
    pending.clear();
    for (const [name, truth] of stored) {
      const key = /^reportgen:\w+:(\[.*\])$/s.exec(name)?.[1];
      if (key && storedAs(key) === name && inForce.get(key) !== truth) pending.set(key, truth);
    }
  } catch {
    // Some mail programs allow no storage. `correct` says so once it matters.
  }
}

/**
 * @param {string} key
 * @param {string} truth or "" to take the correction back
 */
function correct(key, truth) {
  if (truth) pending.set(key, truth);
  else pending.delete(key);
  try {
    if (truth) localStorage.setItem(storedAs(key), truth);
    else localStorage.removeItem(storedAs(key));
  } catch {
    byId("warning").textContent = say("not_kept");
    window.onbeforeunload = (event) => event.preventDefault();
  }
}

/** Brings the buttons and the rows up to date, with what any other tab has done. */
function showCorrections() {
  loadCorrections();
  const total = new Map([...correctionsInForce(), ...pending]).size;
  const save = /** @type {HTMLButtonElement} */ (byId("save-corrections"));
  save.textContent = say("save_corrections", { n: total });
  save.disabled = !total;
  save.hidden = !Object.keys(data.choices).length;
  byId("list-pending").textContent = say("list_pending", { n: pending.size });
  for (const id of ["list-pending", "clear-pending"]) byId(id).hidden = !pending.size;
  for (const each of document.querySelectorAll(".correction")) {
    const control = /** @type {HTMLInputElement} */ (each);
    if (control !== document.activeElement && control.validity.valid) control.value = pending.get(control.name) ?? "";
    control.closest("tr")?.classList.toggle("pending", pending.has(control.name));
  }
}

function clearPending() {
  if (!confirm(say("really_clear", { n: pending.size }))) return;
  for (const key of [...pending.keys()]) correct(key, "");
  draw();
}

/** @param {number} item */
function correctionKey(item) {
  const [testSet, id] = ["test_set", "id"].map((name) => valueIn(data, name, item));
  // An item's repeats share one truth. The second repeat of 7 is 7/2, and its fourth word is 7/2#4.
  const isRerun = Number(valueIn(data, "repeat", item)) > 1;
  return JSON.stringify([testSet, isRerun ? id.replace(/\/\d+(#\d+)?$/, "$1") : id]);
}

/** @param {number} item */
function correctionControl(item) {
  const [testSet, id, truth] = ["test_set", "id", "truth"].map((name) => valueIn(data, name, item));
  if (!Object.hasOwn(data.choices, testSet)) return undefined;
  const shared = { name: correctionKey(item), className: "correction", ariaLabel: `${say("correct_to")}: ${id}` };
  const others = data.choices[testSet].filter((each) => each !== truth);
  const options = others.map((value) => element("option", { value }, className(value)));
  const control = data.labels.length
    ? element("input", { ...shared, placeholder: truth, title: say("labels_hint") })
    : element("select", shared, element("option", { value: "" }, say("keep")), ...options);
  const refusal = element("small", { className: "refused", role: "alert" });
  control.oninput = () => {
    const unknown = data.labels.length ? unknownLabels(control.value) : [];
    refusal.textContent = unknown.length ? say("unknown_label", { text: unknown.join(", ") }) : "";
    control.setCustomValidity(refusal.textContent);
    correct(control.name, unknown.length ? "" : control.value.trim());
    showCorrections();
  };
  return element("div", {}, control, refusal);
}

/** @param {string} typed a list of labels, by their own names or the team's */
function unknownLabels(typed) {
  const plain = (/** @type {string} */ text) => text.normalize().toLowerCase().replace(/^[\s"'[]+|[\s"'\]]+$/g, "");
  const known = new Set(data.labels.flatMap((label) => [plain(label), plain(className(label))]));
  const parts = typed.split(";").flatMap((part) => (known.has(plain(part)) ? [] : part.split(/[,|]/)));
  return parts.map(plain).filter((part) => part && !known.has(part));
}

/**
 * One file with all of them, so that it can take the place of any earlier one.
 * A cell that a spreadsheet would run gets an apostrophe, and its row says so, for reportgen to take it off again.
 */
function saveCorrections() {
  loadCorrections();
  const rows = [...new Map([...correctionsInForce(), ...pending])].map(([key, truth]) => {
    const [testSet, id] = JSON.parse(key);
    return [id, truth, testSet || data.testSetName];
  });
  const header = ["id", "corrected_truth", "test_set"].slice(0, rows.some(([, , testSet]) => testSet) ? 3 : 2);
  const guarded = rows.map((row) => header.filter((_, at) => asPlainText(row[at]) !== row[at]).join(" "));
  const cells = rows.map((row, at) => [...row.slice(0, header.length).map(asPlainText), guarded[at]]);
  const table = [[...header, "apostrophe_before"], ...cells];
  saveCsv(`corrections-${data.date}.csv`, guarded.some(Boolean) ? table : table.map((row) => row.slice(0, -1)));
}
