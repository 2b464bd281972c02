// Words, groups or classes in place of items, with their rates of mistakes.

/**
 * Each kind of mistake, with the outcomes of the items in which it could be made.
 * @type {Record<string, string[]>}
 */
const CHANCES = { false_alarm: ["false_alarm", "passed", "unanswered"], missed: ["missed", "caught"] };

/** @typedef {{value: string, counts: [number, number][]}} Rates the mistakes and chances, for each kind of mistake */

/** What can be listed in place of items: each list's column, which is also its part of the view. */
function listsOfRates() {
  const lists = [(data.columns.word || chosenSystem().columns.line) && "word", data.columns.group && "group"];
  return [...lists, data.labels.length ? "label" : data.columns.truth && "truth"].flatMap((each) => each || []);
}

/** @param {string} list */
function kindsOfMistake(list) {
  return data.outcomes.includes("caught") || list === "label" ? Object.keys(CHANCES) : ["wrong"];
}

/**
 * The rows of a list, with the most mistakes first.
 * @param {string} list
 * @param {number[]} items
 */
function ratesOf(list, items) {
  const [system, kinds] = [chosenSystem(), kindsOfMistake(list)];
  /** @type {Map<string, Rates>} */
  const rows = new Map();
  /** @type {(value: string, kind: number, mistakes: number, chances: number) => void} */
  const add = (value, kind, mistakes, chances) => {
    const row = rows.get(value) ?? { value, counts: kinds.map(() => [0, 0]) };
    rows.set(value, row);
    row.counts[kind][0] += mistakes;
    row.counts[kind][1] += chances;
  };
  for (const item of items) {
    const [value, outcome] = [valueIn(data, list, item), valueIn(system, "outcome", item)];
    if (list === "label") {
      const [due, given] = [labelsIn(valueIn(data, "truth", item)), labelsIn(valueIn(system, "answer", item))];
      for (const label of given) add(label, 0, Number(!due.includes(label)), 1);
      for (const label of due) add(label, 1, Number(!given.includes(label)), 1);
    } else if (list === "word" && system.columns.line) {
      for (const [said, heard] of alignedWords(system, item)) if (said) add(said, 0, Number(said !== heard), 1);
    } else if (system.columns.edits) {
      add(value, 0, Number(valueIn(system, "edits", item)), Number(valueIn(system, "length", item)));
    } else if (kinds.length > 1) {
      kinds.forEach((kind, at) => add(value, at, Number(outcome === kind), Number(CHANCES[kind].includes(outcome))));
    } else {
      add(value, 0, Number(Boolean(valueIn(system, "is_wrong", item))), 1);
    }
  }
  const mistakes = (/** @type {Rates} */ row) => row.counts.reduce((sum, [count]) => sum + count, 0);
  return [...rows.values()].sort((one, other) => mistakes(other) - mistakes(one));
}

/** @param {string} list */
function titlesOfRates(list) {
  return [data.titles[list], ...kindsOfMistake(list).map((kind) => say(`${list === "label" ? "label_" : ""}rate_${kind}`))];
}

/**
 * @param {string} list
 * @param {Rates[]} rows
 */
function ratesTable(list, rows) {
  const cells = rows.map(({ value, counts }) => {
    const onclick = () => changeView({ [list]: value, list: null });
    const name = displayName(list === "label" ? "truth" : list, value);
    const figures = counts.map(([n, total]) =>
      total ? [say("of", { n, total }), " ", element("strong", {}, `${((100 * n) / total).toFixed(1)}%`)] : ["–"],
    );
    return [[element("button", { className: "link", onclick }, name)], ...figures];
  });
  return tableOf(titlesOfRates(list), cells);
}
