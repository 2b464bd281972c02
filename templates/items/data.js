// What Python packed into the page, and how to read it. export/items_page.py writes it.

/**
 * A column of text: each item's value is `values[codes[item]]`.
 * @typedef {{values: string[], codes: number[]}} Column
 */

/**
 * @typedef {object} System
 * @property {string} key
 * @property {string} name
 * @property {Record<string, Column>} columns see model/item_list.py
 */

/**
 * @typedef {object} Data
 * @property {number} size
 * @property {Record<string, Column>} columns see model/item_list.py
 * @property {System[]} systems
 * @property {string[]} outcomes
 * @property {string[]} classes those of the matrix
 * @property {string[]} labels where an item can have several
 * @property {Record<string, string[]>} labelsInSet
 * @property {Record<string, string[]>} choices by test set, what a corrected truth can be
 * @property {string} joiner what stands between two words
 * @property {string} start the view to open on
 * @property {Record<string, string>} fingerprints by test set, of its ids and its truths before any correction
 * @property {[string, string, string][]} corrections those in force: the test set, the id and the truth
 * @property {string} testSetName of the only one, where the file of corrections must name it
 * @property {string} date
 * @property {Record<string, Record<string, string>>} names by column, the team's names for its values
 * @property {Record<string, string>} titles by column
 * @property {Record<string, string>} messages
 */

/** @type {Data} */
let data;

/** @param {string} packed gzipped JSON in base64 */
async function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  data = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/**
 * One item's value in a column, or "" where there is no such column.
 * @param {Data | System} owner
 * @param {string} name
 * @param {number} item
 */
function valueIn(owner, name, item) {
  const column = owner.columns[name];
  return column ? column.values[column.codes[item]] : "";
}

/**
 * @param {Data | System} owner
 * @param {string} prefix such as "slice:"
 */
function columnsOf(owner, prefix) {
  return Object.keys(owner.columns).filter((name) => name.startsWith(prefix));
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
function say(key, values = {}) {
  return data.messages[key].replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString("en"));
}

/**
 * A value by the team's name for it.
 * @param {string} column
 * @param {string} value
 */
function displayName(column, value) {
  if (value === " ") return "␣";
  const names = data.names[column] ?? {};
  return (Object.hasOwn(names, value) ? names[value] : value) || say("blank");
}

/** @param {string} set the name of a set of labels */
function labelsIn(set) {
  return Object.hasOwn(data.labelsInSet, set) ? data.labelsInSet[set] : [];
}

/**
 * The words that were said, each with what the system heard. A word that it added has "" for what was said.
 * @param {System} system
 * @param {number} item
 * @returns {[string, string][]}
 */
function alignedWords(system, item) {
  const words = (valueIn(system, "line", item) || valueIn(data, "said", item)).split("\x1e").filter(Boolean);
  return words.map((word) => {
    const [said, heard = said] = word.split("\x1f");
    return [said, heard];
  });
}

/** @type {Map<number, number[]> | undefined} */
let sentences;

/**
 * The items of this word's sentence, in reading order.
 * @param {number} item
 */
function sentenceOf(item) {
  const { codes } = data.columns.sentence;
  if (!sentences) {
    sentences = new Map(data.columns.sentence.values.map((_, code) => [code, []]));
    for (let each = 0; each < data.size; each++) sentences.get(codes[each])?.push(each);
  }
  if (!valueIn(data, "sentence", item)) return [item];
  const position = (/** @type {number} */ each) => Number(valueIn(data, "position", each));
  return (sentences.get(codes[item]) ?? []).sort((one, other) => position(one) - position(other));
}
