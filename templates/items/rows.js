// The list of items, each in its kind's own way.

/** @param {number[]} items */
function itemTable(items) {
  const systems = [chosenSystem(), otherSystem()].flatMap((each) => each ?? []);
  /** @type {[string, (item: number) => Child[]][]} */
  const columns = [[say("item"), aboutItem]];
  if (data.columns.truth) columns.push([say("truth"), truthOf]);
  if (data.columns.due) columns.push([say("truth"), (item) => [valueIn(data, "due", item)]]);
  for (const system of systems) columns.push([system.name, (item) => answerOf(system, item)]);
  if (data.columns.systems_wrong) columns.push([say("systems_wrong"), howManyAreWrong]);
  if (Object.keys(data.choices).length) columns.push([say("correct_to"), (item) => [correctionControl(item)]]);
  return tableOf(
    columns.map(([title]) => title),
    items.map((item) => columns.map(([, cell]) => cell(item))),
  );
}

/** @param {number} item */
function truthOf(item) {
  const before = valueIn(data, "corrected_from", item);
  const mark = before && element("small", { className: "corrected" }, say("corrected_from", { text: className(before) }));
  return [className(valueIn(data, "truth", item)), mark];
}

/** @param {number} item */
function aboutItem(item) {
  const facts = ["test_set", "group", ...columnsOf(data, "slice:")]
    .filter((name) => valueIn(data, name, item))
    .map((name) => `${data.titles[name]} ${displayName(name, valueIn(data, name, item))}`);
  if (valueIn(data, "repeat", item)) facts.unshift(say("repeat", { n: valueIn(data, "repeat", item) }));
  const said = valueIn(data, "said", item).replaceAll("\x1e", data.joiner);
  const body = element(
    "div",
    {},
    data.columns.word && inItsSentence(data, "word", item, "own"),
    said && element("div", {}, said),
    ...textsOf(data, item),
    element("small", {}, [valueIn(data, "id", item), ...facts].join(" · ")),
  );
  return [element("div", { className: "about" }, mediaControl(item, body), body)];
}

/**
 * @param {Data | System} owner
 * @param {number} item
 */
function textsOf(owner, item) {
  const names = columnsOf(owner, "text:").filter((name) => valueIn(owner, name, item));
  return names.flatMap((name) => [
    names.length > 1 && element("small", {}, data.titles[name]),
    folded(valueIn(owner, name, item)),
  ]);
}

/**
 * @param {Data | System} owner
 * @param {string} name the column of words
 * @param {number} item
 * @param {string} tone of the item's own word
 */
function inItsSentence(owner, name, item, tone) {
  const words = (data.columns.sentence ? sentenceOf(item) : [item]).flatMap((each) => {
    const word = valueIn(owner, name, each);
    return [each === item ? element("mark", { className: tone }, word || "–") : word, data.joiner];
  });
  return element("div", {}, ...words);
}

/**
 * @param {System} system
 * @param {number} item
 * @returns {Child[]}
 */
function answerOf(system, item) {
  const outcome = valueIn(system, "outcome", item);
  if (!outcome) return [element("small", {}, say("not_run"))];
  const [score, edits] = ["score", "edits"].map((name) => valueIn(system, name, item));
  const answer = valueIn(system, "answer", item);
  const isMissedBySilence = outcome !== "unanswered" && system.columns.answer && !answer;
  const told = [say(outcome), isMissedBySilence && say("unanswered")];
  told.push(score && say("score", { n: score }), Number(edits) > 0 && say("edits", { n: edits }));
  told.push(...valueIn(system, "kinds", item).split(" ").map((kind) => kind && say(kind)));
  const below = element("small", {}, told.filter(Boolean).join(" · "));
  const texts = textsOf(system, item);
  if (system.columns.line) return [withEditsMarked(system, item), below];
  if (system.columns.heard) return [inItsSentence(system, "heard", item, outcome), ...texts, below];
  const own = valueIn(system, "given", item);
  if (own) return [element("div", {}, element("mark", { className: outcome }, own)), ...texts, below];
  if (system.columns.behind) {
    const beside = [outcome === "wrong" && say(outcome), valueIn(system, "also", item)];
    const others = element("small", {}, beside.filter(Boolean).join(" · "));
    return [element("div", {}, element("mark", { className: outcome }, score)), ...texts, others];
  }
  if (data.labels.length && answer) return [labelsMarked(valueIn(data, "truth", item), answer), ...texts, below];
  if (!answer) return [element("mark", { className: outcome }, below.textContent ?? ""), ...texts];
  const shown = valueIn(system, "rating", item) || className(answer);
  return [element("div", {}, element("mark", { className: outcome }, shown)), ...texts, below];
}

/**
 * @param {System} system
 * @param {number} item
 */
function withEditsMarked(system, item) {
  const words = alignedWords(system, item).flatMap(([said, heard]) =>
    said === heard
      ? [said, data.joiner]
      : [said && element("del", {}, said), heard && element("ins", {}, heard), data.joiner],
  );
  return element("div", {}, ...words);
}

/**
 * @param {string} truth
 * @param {string} answer
 */
function labelsMarked(truth, answer) {
  const [due, given] = [labelsIn(truth), labelsIn(answer)];
  const marks = [...new Set([...given, ...due])].flatMap((label) => {
    if (!given.includes(label)) return [element("mark", { className: "missed" }, `− ${className(label)}`), " "];
    if (!due.includes(label)) return [element("mark", { className: "false_alarm" }, `+ ${className(label)}`), " "];
    return [element("mark", { className: "caught" }, className(label)), " "];
  });
  return element("div", {}, ...marks);
}

/** @param {number} item */
function howManyAreWrong(item) {
  if (!valueIn(data, "systems", item)) return [];
  const share = say("of", { n: valueIn(data, "systems_wrong", item), total: valueIn(data, "systems", item) });
  return [element("div", {}, share), valueIn(data, "doubtful", item) && element("small", {}, say("doubtful"))];
}
