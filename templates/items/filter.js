// Which items a view holds.

/** @typedef {(item: number) => boolean} Test */

const CHANGES = ["fixed", "broke", "both_right", "both_wrong"];
// Where an item has a number, and is not right or wrong.
const GRADED_CHANGES = ["fixed", "broke", "level"];
const SPAN_MISTAKES = ["missed_span", "invented", "boundary", "wrong_type"];
const LABEL_OUTCOMES = ["caught", "missed", "false_alarm", "passed"];

/**
 * A test of a column's text, which is worked out once for each distinct value.
 * @param {Column | undefined} column
 * @param {(value: string) => boolean} accepts
 * @returns {Test}
 */
function testOf(column, accepts) {
  if (!column) return () => accepts("");
  const accepted = column.values.map(accepts);
  return (item) => accepted[column.codes[item]];
}

/**
 * With several labels, the outcome is that of the one label in the view, if there is one.
 * @param {System} system
 * @returns {(item: number) => string}
 */
function outcomesOf(system) {
  const label = view.get("label");
  if (label === null || !data.labels.length) return (item) => valueIn(system, "outcome", item);
  const isDue = testOf(data.columns.truth, (set) => labelsIn(set).includes(label));
  const isGiven = testOf(system.columns.answer, (set) => labelsIn(set).includes(label));
  return (item) => LABEL_OUTCOMES[(isDue(item) ? 0 : 2) + (isGiven(item) ? 0 : 1)];
}

/**
 * What the system did to each item against the other. It is "" where the other lacks the item.
 * @param {System} system
 * @param {System} other
 * @returns {(item: number) => string}
 */
function changesOf(system, other) {
  const isShared = testOf(other.columns.outcome, Boolean);
  if (system.columns.behind && other.columns.behind) {
    return (item) => {
      const [own, theirs] = [system, other].map((each) => Number(valueIn(each, "behind", item)));
      return isShared(item) ? GRADED_CHANGES[own < theirs ? 0 : own > theirs ? 1 : 2] : "";
    };
  }
  const [isWrong, wasWrong] = [system, other].map((each) => testOf(each.columns.is_wrong, Boolean));
  return (item) => {
    if (!isShared(item)) return "";
    if (isWrong(item)) return wasWrong(item) ? "both_wrong" : "broke";
    return wasWrong(item) ? "fixed" : "both_right";
  };
}

/**
 * @param {string} query
 * @param {System[]} systems
 * @returns {Test}
 */
function searchFor(query, systems) {
  const wanted = query.normalize().toLowerCase().trim();
  const holdsIt = (/** @type {string} */ text) => text.replaceAll("\x1e", data.joiner).toLowerCase().includes(wanted);
  const tests = [data, ...systems].flatMap((owner) =>
    ["id", "group", "word", "said", "heard", "due", "given", ...columnsOf(owner, "text:")]
      .filter((name) => name in owner.columns)
      .map((name) => testOf(owner.columns[name], holdsIt)),
  );
  for (const { columns } of systems) if (columns.line) tests.push(testOf(columns.line, (line) => holdsIt(heardIn(line))));
  if (wanted.includes(" ") && data.columns.sentence) {
    tests.push(testOfSentences(data, "word", holdsIt), ...systems.map((each) => testOfSentences(each, "heard", holdsIt)));
  }
  return (item) => tests.some((test) => test(item));
}

/** @param {string} line the words that were said, where a misheard one is followed by what was heard */
function heardIn(line) {
  const words = line.split("\x1e").map((word) => word.split("\x1f").pop());
  return words.filter(Boolean).join(data.joiner);
}

/**
 * A test of the sentence that an item's word is in, which is worked out once for each sentence.
 * @param {Data | System} owner
 * @param {string} name the column of words
 * @param {(sentence: string) => boolean} accepts
 * @returns {Test}
 */
function testOfSentences(owner, name, accepts) {
  /** @type {Map<number, boolean>} */
  const known = new Map();
  return (item) => {
    const code = data.columns.sentence.codes[item];
    const words = () => sentenceOf(item).map((each) => valueIn(owner, name, each));
    if (!known.has(code)) known.set(code, accepts(words().filter(Boolean).join(data.joiner)));
    return known.get(code) ?? false;
  };
}

/** The tests that leave the items on which the report counts the chosen system. */
function testsOfTheSystem() {
  const { outcome, is_unshared: isUnshared } = chosenSystem().columns;
  /** @type {[string, Test][]} */
  const tests = [["system", testOf(outcome, Boolean)]];
  if (isUnshared && !view.has("unshared")) tests.push(["unshared", testOf(isUnshared, (value) => !value)]);
  return tests;
}

/** The view's tests, by the name of the control that sets them. */
function testsInView() {
  const [system, other, tests] = [chosenSystem(), otherSystem(), testsOfTheSystem()];
  for (const name of ["test_set", "group", "word", "truth", "doubtful", ...columnsOf(data, "slice:")]) {
    const wanted = view.getAll(name);
    if (name === "word" && wanted.length && data.columns.said) {
      tests.push([name, testOf(data.columns.said, (said) => said.split("\x1e").includes(wanted[0]))]);
    } else if (wanted.length) {
      tests.push([name === "truth" ? "cell" : name, testOf(data.columns[name], (value) => wanted.includes(value))]);
    }
  }
  const [outcome, change, query] = ["outcome", "change", "q"].map((name) => view.get(name));
  const answers = view.getAll("answer");
  if (answers.length) tests.push(["cell", testOf(system.columns.answer, (value) => answers.includes(value))]);
  if (view.has("answered")) tests.push(["answered", testOf(system.columns.answer, Boolean)]);
  if (view.has("wrong")) tests.push(["wrong", testOf(system.columns.is_wrong, Boolean)]);
  if (view.has("pending")) tests.push(["pending", (item) => pending.has(correctionKey(item))]);
  const kind = view.get("kind");
  if (kind) tests.push(["kind", testOf(system.columns.kinds, (kinds) => kinds.split(" ").includes(kind))]);
  if (outcome) {
    const outcomeOf = outcomesOf(system);
    tests.push(["outcome", (item) => outcomeOf(item) === outcome]);
  }
  if (change && other) {
    const changeOf = changesOf(system, other);
    tests.push(["change", (item) => changeOf(item) === change]);
  }
  if (query) tests.push(["q", searchFor(query, other ? [system, other] : [system])]);
  return tests;
}

/**
 * The items in the view, and for each control those that only it keeps out. A control's counts include those, so
 * that they say what a click would show.
 * @typedef {{items: number[], keptOutBy: Map<string, number[]>}} Found
 * @returns {Found}
 */
function findItems() {
  const tests = testsInView();
  /** @type {Found} */
  const found = { items: [], keptOutBy: new Map(tests.map(([control]) => [control, []])) };
  for (let item = 0; item < data.size; item++) {
    let keptOutBy = "";
    for (const [control, test] of tests) {
      if (control !== keptOutBy && !test(item)) keptOutBy = keptOutBy ? "several" : control;
      if (keptOutBy === "several") break;
    }
    (keptOutBy ? found.keptOutBy.get(keptOutBy) : found.items)?.push(item);
  }
  return found;
}

/**
 * How many items each value of a control would show.
 * @template Value
 * @param {Found} found
 * @param {string} control
 * @param {(item: number) => Value} valueOf
 */
function countsFor(found, control, valueOf) {
  /** @type {Map<Value, number>} */
  const counts = new Map();
  for (const items of [found.items, found.keptOutBy.get(control) ?? []]) {
    for (const item of items) {
      const value = valueOf(item);
      counts.set(value, (counts.get(value) ?? 0) + 1);
    }
  }
  return counts;
}

/**
 * An item without a score comes last.
 * @param {number[]} items
 */
function sorted(items) {
  const order = view.get("sort");
  const { mistakes, score } = chosenSystem().columns;
  const column = order === "most_wrong" ? data.columns.systems_wrong : order === "most_mistakes" ? mistakes : score;
  if (!order || !column) return items;
  const keys = column.values.map((text) => (text ? Number(text) * (order === "lowest" ? 1 : -1) : Number.MAX_VALUE));
  return [...items].sort((one, other) => keys[column.codes[one]] - keys[column.codes[other]]);
}
