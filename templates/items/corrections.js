// Corrected labels. The browser keeps them until they are saved as a file for --corrections.

/**
 * By the item's test set and id, as JSON.
 * @type {Map<string, string>}
 */
let corrections = new Map();

function loadCorrections() {
  try {
    corrections = new Map(JSON.parse(localStorage.getItem(`reportgen:${data.fingerprint}`) ?? "[]"));
  } catch {
    // Some mail programs allow no storage. `correct` says so once it matters.
  }
}

/**
 * @param {string} key
 * @param {string} truth or "" to take the correction back
 */
function correct(key, truth) {
  if (!window.onbeforeunload) loadCorrections(); // another tab may have made some
  if (truth) corrections.set(key, truth);
  else corrections.delete(key);
  try {
    localStorage.setItem(`reportgen:${data.fingerprint}`, JSON.stringify([...corrections]));
  } catch {
    byId("warning").textContent = say("not_kept");
    window.onbeforeunload = (event) => event.preventDefault();
  }
  for (const control of document.getElementsByName(key)) {
    if (control !== document.activeElement) /** @type {HTMLInputElement} */ (control).value = truth;
  }
  showCorrectionCount();
}

function showCorrectionCount() {
  const button = /** @type {HTMLButtonElement} */ (byId("save-corrections"));
  button.textContent = say("save_corrections", { n: corrections.size });
  button.disabled = !corrections.size;
  button.hidden = !Object.keys(data.choices).length;
}

/** @param {number} item */
function correctionControl(item) {
  const [testSet, id, truth] = ["test_set", "id", "truth"].map((name) => valueIn(data, name, item));
  // An item's repeats share one truth. The second repeat of 7 is 7/2, and its fourth word is 7/2#4.
  const isRerun = Number(valueIn(data, "repeat", item)) > 1;
  const key = JSON.stringify([testSet, isRerun ? id.replace(/\/\d+(#\d+)?$/, "$1") : id]);
  const ariaLabel = `${say("correct_to")}: ${id}`;
  const now = corrections.get(key) ?? "";
  if (!Object.hasOwn(data.choices, testSet)) return undefined;
  if (data.labels.length) {
    const input = element("input", { name: key, value: now, placeholder: truth, ariaLabel, title: say("labels_hint") });
    input.oninput = () => correct(key, input.value.trim());
    return input;
  }
  const others = data.choices[testSet].filter((each) => each !== truth);
  const options = others.map((value) => element("option", { value, selected: value === now }, className(value)));
  const select = element("select", { name: key, ariaLabel }, element("option", { value: "" }, say("keep")), ...options);
  select.onchange = () => correct(key, select.value);
  return select;
}

/** Its cells are exact, since reportgen reads them back. */
function saveCorrections() {
  const rows = [...corrections].map(([key, truth]) => {
    const [testSet, id] = JSON.parse(key);
    return data.columns.test_set ? [id, truth, testSet] : [id, truth];
  });
  const header = ["id", "corrected_truth", ...(data.columns.test_set ? ["test_set"] : [])];
  saveCsv(`corrections-${data.date}.csv`, [header, ...rows]);
}
