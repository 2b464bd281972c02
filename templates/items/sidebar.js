// The controls beside the list.

const MOST_IN_A_MATRIX = 8;
const MOST_CONFUSIONS = 10;
const MOST_CHECKBOXES = 12;

/** @param {Found} found */
function sidebar(found) {
  const [system, other] = [chosenSystem(), otherSystem()];
  /** @type {[string, string][]} */
  const systems = data.systems.map((each) => [each.key, each.name]);
  const others = systems.filter(([key]) => key !== system.key);
  const hasOneLabel = view.has("label") && data.labels.length > 0;
  /** @type {(key: string | null) => Record<string, string>} */
  const swapped = (key) => Object.fromEntries(key === other?.key ? [["other", system.key]] : []);
  return [
    chooser("system", say("system"), systems, system.key, swapped),
    data.labels.length > 0 &&
      chooser("label", say("label"), allOr(data.labels), view.get("label"), () => ({ outcome: null })),
    tiles(found, "outcome", hasOneLabel ? LABEL_OUTCOMES : data.outcomes, outcomesOf(system)),
    system.columns.kinds && tilesOfKinds(found, system),
    ...(data.classes.length ? matrix(found, system) : []),
    others.length > 0 &&
      chooser("other", say("other"), [[null, say("nobody")], ...others], other?.key ?? null, () => ({ change: null })),
    other && tiles(found, "change", system.columns.behind ? GRADED_CHANGES : CHANGES, changesOf(system, other)),
    ...["test_set", ...columnsOf(data, "slice:"), "group"].map((name) => name in data.columns && facet(found, name)),
    element(
      "div",
      { className: "field" },
      checkbox("wrong", "yes", say("only_wrong")),
      data.columns.doubtful && checkbox("doubtful", "yes", say("only_doubtful")),
      system.columns.is_unshared && checkbox("unshared", "yes", say("also_unshared")),
    ),
  ];
}

/**
 * @param {string[]} classes
 * @returns {[string | null, string][]}
 */
function allOr(classes) {
  return [[null, say("all")], ...classes.map((each) => /** @type {[string, string]} */ ([each, className(each)]))];
}

/** @param {string} name */
function className(name) {
  return name ? displayName("truth", name) : say("unanswered");
}

/** @param {string} outcome */
function outcomeName(outcome) {
  if (outcome === "unanswered" && data.outcomes.includes("missed")) return say("others_unanswered");
  return say(data.labels.length && LABEL_OUTCOMES.includes(outcome) ? `label_${outcome}` : outcome);
}

/**
 * @param {Found} found
 * @param {string} control
 * @param {string[]} values
 * @param {(item: number) => string} valueOf
 */
function tiles(found, control, values, valueOf) {
  const counts = countsFor(found, control, valueOf);
  const buttons = values.map((value) => {
    const count = element("strong", {}, (counts.get(value) ?? 0).toLocaleString("en"));
    return toggleButton({ [control]: value }, `tile ${value}`, count, " ", outcomeName(value));
  });
  return element("div", { className: "tiles" }, ...buttons);
}

/**
 * One sentence can have several kinds of mistake, and so counts under each.
 * @param {Found} found
 * @param {System} system
 */
function tilesOfKinds(found, system) {
  const counts = [...countsFor(found, "kind", (item) => valueIn(system, "kinds", item))];
  const buttons = SPAN_MISTAKES.map((kind) => {
    const total = counts.reduce((sum, [kinds, count]) => sum + (kinds.split(" ").includes(kind) ? count : 0), 0);
    return toggleButton({ kind }, "tile", element("strong", {}, total.toLocaleString("en")), " ", say(kind));
  });
  return element("div", { className: "tiles" }, ...buttons);
}

/**
 * The matrix, or for many classes its commonest confusions. The two lists reach any cell.
 * @param {Found} found
 * @param {System} system
 */
function matrix(found, system) {
  const { truth: truths } = data.columns;
  const { answer: answers } = system.columns;
  const width = answers.values.length;
  const counts = countsFor(found, "cell", (item) => truths.codes[item] * width + answers.codes[item]);
  const cells = [...counts].map(([code, count]) => ({
    truth: truths.values[Math.floor(code / width)],
    answer: answers.values[code % width],
    count,
  }));
  const answered = cells.some((each) => !each.answer) ? [...data.classes, ""] : data.classes;
  if (data.classes.length > MOST_IN_A_MATRIX) {
    const confusions = cells.filter((each) => each.truth !== each.answer).sort((one, two) => two.count - one.count);
    const buttons = confusions.slice(0, MOST_CONFUSIONS).map(({ truth, answer, count }) => {
      const names = element("span", {}, `${className(truth)} → ${className(answer)}`);
      return toggleButton({ truth, answer }, "confusion", names, element("small", {}, count.toLocaleString("en")));
    });
    return [
      element("div", { className: "field" }, element("span", {}, say("confusions")), ...buttons),
      chooser("truth", say("truth"), allOr(data.classes)),
      chooser("answer", say("answer"), allOr(answered)),
    ];
  }
  const rows = data.classes.map((truth) => {
    const buttons = answered.map((answer) => {
      const count = cells.find((each) => each.truth === truth && each.answer === answer)?.count ?? 0;
      const tone = truth === answer ? "right" : "wrong";
      const button = toggleButton({ truth, answer }, `cell ${count ? tone : ""}`, count.toLocaleString("en"));
      button.ariaLabel = `${className(truth)} → ${className(answer)}: ${count}`;
      return element("td", {}, button);
    });
    return element("tr", {}, element("th", { scope: "row" }, className(truth)), ...buttons);
  });
  const titles = answered.map((answer) => element("th", { scope: "col" }, className(answer)));
  const header = element("tr", {}, element("td", {}), ...titles);
  const table = element("table", {}, element("caption", {}, say("axes")), header, ...rows);
  return [element("div", { className: "matrix" }, table)];
}

/**
 * @param {Found} found
 * @param {string} name of a column
 */
function facet(found, name) {
  const counts = countsFor(found, name, (item) => valueIn(data, name, item));
  const { values } = data.columns[name];
  if (values.length > MOST_CHECKBOXES) {
    const offered = values.filter((value) => counts.has(value) || view.get(name) === value);
    /** @type {[string, string][]} */
    const options = offered.map((value) => [value, `${displayName(name, value)} (${counts.get(value) ?? 0})`]);
    return options.length <= 2000 && chooser(name, data.titles[name], [[null, say("all")], ...options]);
  }
  const boxes = values.map((value) => checkbox(name, value, displayName(name, value), counts.get(value) ?? 0));
  return element("fieldset", { className: "field" }, element("legend", {}, data.titles[name]), ...boxes);
}
