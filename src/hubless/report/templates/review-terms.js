// The terms, with what is decided about them, and those that pass the filters.

const $ = (id) => document.getElementById(id);
const data = JSON.parse($("review-data").textContent);
const decisions = new Decisions(data, () => ($("unstored").hidden = false));
const candidates = data.candidates.map(([text, count]) => ({ text, count }));
const candidateNamed = new Map(candidates.map((word) => [word.text, word]));
const terms = new Map();
const tally = { accepted: new Set(), rejected: new Set(), waiting: new Set() }; // of keys
for (const [text, count, remark, rows] of data.terms) terms.set(text, { text, count, remark, rows, decided: new Map() });

const accepts = (decision) => ["accepted", "preferred"].includes(decision?.choice);
const choiceOf = (decision) => (accepts(decision) ? "accepted" : (decision?.choice ?? "undecided"));
const meaning = (decision) => (decision?.choice ?? "undecided") + (decision?.correction ?? "");
const ownDecision = (term) => term.decided.get(""); // about the term itself
const isDismissed = (term) => ownDecision(term)?.choice === "not a term";
const headword = (term) => ownDecision(term)?.correction || term.text;
const isSettled = (pair) => ["accepted", "dictionary"].includes(pair.state);

/** Note the decision that now counts for a key. A decided pair is listed even if nothing suggests it. */
function attach(key) {
  const decision = decisions.current(key);
  const [term, candidate] = decision ? decisions.listed(decision) : JSON.parse(key);
  if (term && !terms.has(term) && choiceOf(decision) !== "undecided") {
    terms.set(term, { text: term, remark: "", rows: [], decided: new Map() });
  }
  for (const keys of Object.values(tally)) keys.delete(key);
  tally[choiceOf(decision)]?.add(key);
  if (meaning(decision) !== meaning(decisions.given.get(key))) tally.waiting.add(key);
  terms.get(term)?.decided.set(candidate, decision);
  if (data.bothWays) terms.get(candidate)?.decided.set(term, decision);
}

/** How the last run or another reviewer disagrees with this browser, or "". */
function disagreement(key) {
  const [given, own, current] = [decisions.given.get(key), decisions.history(key).at(-1), decisions.current(key)];
  if (tally.waiting.has(key)) return given ? `last run: ${given.choice}` : "not in the last run";
  return own && choiceOf(own) !== choiceOf(current) ? `here ${own.choice}, but the last run has a newer decision` : "";
}

function pairsOf(term) {
  const pairs = new Map();
  for (const [index, value, why] of term.rows) {
    const word = candidates[index];
    if (!pairs.has(word.text)) pairs.set(word.text, { word, value, why: data.reasons[why], state: value === null ? "dictionary" : "undecided" });
  }
  for (const [text, decision] of term.decided) {
    if (!text || !decision) continue;
    if (!pairs.has(text)) pairs.set(text, { word: candidateNamed.get(text) ?? { text }, why: "", state: "undecided" });
    const pair = Object.assign(pairs.get(text), { decision });
    if (decision.choice === "rejected" || (accepts(decision) && pair.value !== null)) pair.state = choiceOf(decision);
  }
  // A dismissed word is nobody's synonym.
  return [...pairs.values()].filter(({ word }) => !(data.bothWays && terms.has(word.text) && isDismissed(terms.get(word.text))));
}

/** What the next run exports, in its order: the preferred, the dictionary's, the accepted, the likely. */
function exportedOf(term, pairs = pairsOf(term)) {
  if (isDismissed(term)) return [];
  const place = ({ decision, state }) => (decision?.choice === "preferred" ? -2 - decision.time : state === "dictionary" ? -1 : decision.time);
  const settled = pairs.filter(isSettled).sort((a, b) => place(a) - place(b));
  if ((settled.length && !data.bothWays) || term.remark === "general" || data.leastExported >= 1) return settled;
  return [...settled, ...pairs.filter((pair) => pair.state === "undecided" && pair.value >= data.leastExported)];
}

/** Search ignores case, width, and the difference between hiragana and katakana. */
function fold(text) {
  const toHiragana = (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60);
  return text.normalize("NFKC").toLowerCase().replace(/[ァ-ヶ]/g, toHiragana);
}

/** How far a word is from a query: the same, a whole word of it, a word's start, a part, or Infinity. */
function distanceFrom(query) {
  const start = String.raw`(?<![\p{L}\p{N}])` + query.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const patterns = [String.raw`${start}s?(?![\p{L}\p{N}])`, start, ""].map((pattern) => new RegExp(pattern, "u"));
  return (word) => {
    word.plain ??= fold(word.text);
    if (!query || word.plain === query) return 0;
    return word.plain.includes(query) ? 1 + patterns.findIndex((pattern) => pattern.test(word.plain)) : Infinity;
  };
}

const hasChoice = (choice) => (term) => [...term.decided.values()].some((decision) => choiceOf(decision) === choice);
const isBegun = (term) => [...term.decided.values()].some((decision) => choiceOf(decision) !== "undecided");
const bestValue = (term) => (term.rows.length ? (term.rows[0][1] ?? 1) : -1);
const SHOWS = {
  all: (term) => !isDismissed(term),
  untouched: (term) => term.rows.length && !isBegun(term),
  exported: (term) => exportedOf(term).length,
  accepted: hasChoice("accepted"),
  rejected: hasChoice("rejected"),
  dismissed: isDismissed,
  changed: (term) => [...term.decided.keys()].some((candidate) => disagreement(decisions.key({ term: term.text, candidate }))),
  unanswered: (term) => term.remark && term.remark !== "general",
};
const alphabet = new Intl.Collator().compare;
const ORDERS = {
  listed: () => 0,
  best: (a, b) => bestValue(b) - bestValue(a),
  count: (a, b) => (b.count ?? 0) - (a.count ?? 0),
  alphabet: (a, b) => alphabet(headword(a), headword(b)),
};

const [VIA_CANDIDATE, VIA_UNLIKELY] = [1.5, 3]; // added to the distance of a term that does not match itself

function filtered({ search, least, show, order }) {
  const query = fold(search).trim();
  const distance = distanceFrom(query);
  const distances = query ? candidates.map(distance) : [];
  const found = [];
  for (const term of terms.values()) {
    term.distance = 0;
    if (query) {
      const typed = Array.from(term.decided.keys(), (text) => distance({ text }));
      const ofRows = term.rows.map(([index, value]) => distances[index] + ((value ?? 1) < data.leastChance ? VIA_UNLIKELY : 0));
      const corrected = headword(term) === term.text ? term : { text: headword(term) };
      term.distance = Math.min(distance(term), distance(corrected), VIA_CANDIDATE + Math.min(...ofRows, ...typed));
    }
    if (term.distance < Infinity && (!Number(least) || bestValue(term) >= least) && SHOWS[show](term)) found.push(term);
  }
  return found.sort((a, b) => a.distance - b.distance || ORDERS[order](a, b));
}
