const ROW_HEIGHT = 34; // of a term in the list, as in the style sheet
const SIGNS = { accepted: "✓", rejected: "✕", undecided: "" };
const $ = (id) => document.getElementById(id);
const data = JSON.parse($("review-data").textContent);
const [termExamples, candidateExamples] = JSON.parse($("example-data").textContent).map((side) => new Map(side));
const decisions = new Decisions(data.project, data.decided, () => ($("unsaved").hidden = false));

const terms = new Map(); // text -> {text, pairs: [{term, text, value, verdict}], reason}
const steps = []; // what undo restores
let tally; // pairs by verdict
let view = []; // [{term, pairs}] that pass the filters; a decision moves nothing out from under the cursor
let at = { term: 0, pair: 0 };

function termNamed(text) {
  if (!terms.has(text)) terms.set(text, { text, pairs: [] });
  return terms.get(text);
}

function addPair(term, text, value) {
  term.pairs.push({ term, text, value, verdict: "undecided" });
  return term.pairs.at(-1);
}

/** Decided pairs that are no longer suggested are listed too, so that they can be changed. */
function markDecided() {
  tally = { accepted: 0, rejected: 0, undecided: 0 };
  for (const [text, candidate, verdict] of decisions.rows()) {
    const known = terms.get(text)?.pairs.find((pair) => pair.text === candidate);
    if (known || verdict !== "undecided") (known ?? addPair(termNamed(text), candidate, null)).verdict = verdict;
    tally[verdict]++;
  }
}

// Filtering

const folded = new Map();

/** Search ignores case, width, and the difference between hiragana and katakana. */
function fold(text) {
  let plain = folded.get(text);
  if (plain === undefined) {
    const toHiragana = (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60);
    folded.set(text, (plain = text.normalize("NFKC").toLowerCase().replace(/[ァ-ヶ]/g, toHiragana)));
  }
  return plain;
}

function filter() {
  const query = fold($("search").value).trim();
  const show = $("show").value;
  const least = $("least").value === $("least").min ? null : Number($("least").value);
  const matches = (item) => !query || (item.plain ??= fold(item.text)).includes(query);
  const passes = (pair) =>
    (least === null || (pair.value !== null && pair.value >= least)) && (!(show in SIGNS) || pair.verdict === show);
  view = [];
  for (const term of terms.values()) {
    const named = matches(term);
    if (show === "untouched" && term.pairs.some((pair) => pair.verdict !== "undecided")) continue;
    const pairs = show === "unanswered" ? [] : term.pairs.filter((pair) => passes(pair) && (named || matches(pair)));
    const unanswered = term.reason !== undefined && named && (show === "unanswered" || (show === "all" && least === null));
    if (pairs.length || unanswered) view.push({ term, pairs, closeness: !query || term.plain === query ? 0 : named ? 1 : 2 });
  }
  const best = (entry) => entry.pairs[0]?.value ?? -Number.MAX_VALUE;
  const alphabet = new Intl.Collator().compare;
  const order = {
    listed: () => 0,
    best: (a, b) => best(b) - best(a),
    alphabet: (a, b) => alphabet(a.term.text, b.term.text),
  }[$("order").value];
  view.sort((a, b) => a.closeness - b.closeness || order(a, b));
  $("least-shown").value = Number($("least").value).toFixed(2);
  $("count").textContent = `${view.length.toLocaleString("en")} of ${terms.size.toLocaleString("en")} terms`;
}

// Drawing. Users' text enters the page as text nodes only.

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const decimals = (pair) => pair?.value?.toFixed(2) ?? "";

/** Only the rows in sight exist. */
function drawList() {
  const first = Math.max(0, Math.min(Math.floor($("list").scrollTop / ROW_HEIGHT), view.length) - 5);
  const rows = view.slice(first, first + Math.ceil(innerHeight / ROW_HEIGHT) + 10).map(({ term, pairs }, offset) => {
    const having = (verdict) => pairs.find((pair) => pair.verdict === verdict);
    const best = having("accepted") ?? having("undecided") ?? pairs[0];
    const row = element(
      "div",
      { className: best?.verdict ?? "", ariaCurrent: String(first + offset === at.term) },
      element("span", { className: "sign" }, SIGNS[best?.verdict] ?? "?"),
      element("bdi", {}, term.text),
      element("bdi", { className: "best", lang: $("candidates").lang }, best?.text ?? ""),
      element("span", { className: "number" }, decimals(best)),
    );
    row.onclick = () => go(first + offset);
    return row;
  });
  $("terms").style.cssText = `height: ${view.length * ROW_HEIGHT}px; padding-top: ${first * ROW_HEIGHT}px`;
  $("terms").replaceChildren(...rows);
}

function candidateRow(pair, index) {
  const button = (verdict, title) => {
    const chosen = pair.verdict === verdict;
    const onclick = () => decide([pair], chosen ? "undecided" : verdict);
    return element("button", { value: verdict, title, ariaLabel: title, ariaPressed: String(chosen), tabIndex: -1, onclick }, SIGNS[verdict]);
  };
  const bar = element("span", { className: "bar", hidden: pair.value === null });
  bar.style.setProperty("--share", `${(100 * (pair.value - $("least").min)) / ($("least").max - $("least").min)}%`);
  return element(
    "tr",
    { className: pair.verdict, ariaCurrent: String(index === at.pair), onclick: () => go(at.term, index) },
    element("td", { className: "word" }, element("bdi", {}, pair.text)),
    element("td", { className: "number" }, bar, decimals(pair) || "earlier"),
    element("td", {}, button("accepted", "Accept"), button("rejected", "Reject")),
  );
}

function drawExamples(id, word, examples) {
  const sentences = (examples.get(word) ?? []).map(([before, term, after]) =>
    element("p", { dir: "auto" }, before, element("mark", {}, term), after),
  );
  if (!sentences.length) sentences.push(element("p", { className: "muted", lang: "en" }, "No example sentence."));
  $(id).replaceChildren(element("h3", {}, word), ...sentences);
}

function draw() {
  const { term, pairs = [] } = view[at.term] ?? {};
  drawList();
  $("term").textContent = term?.text ?? "";
  $("nothing").hidden = Boolean(term);
  $("reason").hidden = term?.reason === undefined;
  $("reason").textContent = `No suggestion: ${term?.reason}`;
  $("table").hidden = $("examples").hidden = !pairs.length;
  $("candidates").replaceChildren(...pairs.map(candidateRow));
  if (pairs.length) {
    drawExamples("term-examples", term.text, termExamples);
    drawExamples("candidate-examples", pairs[at.pair].text, candidateExamples);
  }
  const waiting = decisions.fresh.size ? ` · ${decisions.fresh.size} not yet downloaded` : "";
  $("tally").textContent = `${tally.accepted} accepted · ${tally.rejected} rejected${waiting}`;
  $("undo").disabled = !steps.length;
}

// Actions

function go(term, pair = 0) {
  at = { term, pair };
  const list = $("list");
  const top = term * ROW_HEIGHT;
  $("terms").style.height = `${view.length * ROW_HEIGHT}px`;
  list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + 3 * ROW_HEIGHT - list.clientHeight));
  draw();
  if (view[term]) decisions.lastTerm = view[term].term.text;
}

function moveTerm(step) {
  view[at.term + step] ? go(at.term + step) : draw();
}

function movePair(step) {
  const before = view[at.term - 1];
  if (view[at.term]?.pairs[at.pair + step]) go(at.term, at.pair + step);
  else if (step < 0 && before) go(at.term - 1, Math.max(0, before.pairs.length - 1));
  else moveTerm(step);
}

function setVerdict(pair, verdict) {
  tally[pair.verdict]--;
  tally[verdict]++;
  pair.verdict = verdict;
  decisions.set(pair.term.text, pair.text, verdict);
}

function decide(pairs, verdict) {
  const changed = pairs.filter((pair) => pair.verdict !== verdict);
  if (changed.length) steps.push(changed.map((pair) => [pair, pair.verdict]));
  for (const pair of changed) setVerdict(pair, verdict);
}

function undo() {
  const step = steps.pop();
  if (!step) return;
  for (const [pair, verdict] of step) setVerdict(pair, verdict);
  const [[pair]] = step;
  const place = () => view.findIndex(({ pairs }) => pairs.includes(pair));
  if (place() < 0) {
    // What was undone is always shown.
    [$("search").value, $("least").value, $("show").value] = ["", $("least").min, "all"];
    filter();
  }
  go(place(), view[place()].pairs.indexOf(pair));
}

function download() {
  const href = URL.createObjectURL(decisions.download(data.header));
  element("a", { href, download: $("download").dataset.filename }).click();
  draw();
}

const shown = () => view[at.term]?.pairs ?? [];
const selected = () => shown().slice(at.pair, at.pair + 1);
const KEYS = {
  a: () => (decide(selected(), "accepted"), movePair(1)),
  enter: () => (decide(selected(), "accepted"), moveTerm(1)),
  r: () => (decide(selected(), "rejected"), movePair(1)),
  x: () => (decide(shown().filter((pair) => pair.verdict === "undecided"), "rejected"), moveTerm(1)),
  c: () => (decide(selected(), "undecided"), draw()),
  u: undo,
  arrowdown: () => movePair(1),
  arrowup: () => movePair(-1),
  j: () => movePair(1),
  k: () => movePair(-1),
  arrowright: () => moveTerm(1),
  arrowleft: () => moveTerm(-1),
  "/": () => ($("search").focus(), $("search").select()),
};

function onKey(event) {
  const key = event.key.toLowerCase();
  const { target } = event;
  // Enter also confirms a word in a Japanese input method; Safari marks that by code 229 alone.
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || event.keyCode === 229) return;
  if (target === $("search")) {
    if (!["enter", "escape", "arrowdown"].includes(key)) return;
    target.blur();
  } else if (Object.hasOwn(KEYS, key) && (key.length === 1 || !target.matches("input, select, button"))) {
    KEYS[key]();
    $("candidates").children[at.pair]?.scrollIntoView({ block: "nearest" });
  } else return;
  event.preventDefault();
}

// Start

let [lowest, highest] = [0, 1];
for (const [text, candidates, values] of data.terms) {
  const term = termNamed(text);
  candidates.forEach((candidate, index) => addPair(term, candidate, values[index]));
  [lowest, highest] = [Math.min(lowest, ...values), Math.max(highest, ...values)];
}
markDecided();
for (const [text, reason] of data.unanswered) termNamed(text).reason = reason;
Object.assign($("least"), { min: Math.floor(lowest), max: Math.ceil(highest), value: Math.floor(lowest) });

for (const id of ["search", "least", "show", "order"]) $(id).oninput = () => (filter(), go(0));
// After a click the keys go back to the review; a control that was reached by Tab keeps them.
for (const id of ["least", "undo", "download"]) $(id).onpointerup = () => $(id).blur();
for (const id of ["show", "order"]) $(id).onpointerdown = () => ($(id).onchange = () => ($(id).blur(), ($(id).onchange = null)));
$("undo").onclick = undo;
$("download").onclick = download;
$("list").onscroll = window.onresize = drawList;
document.onkeydown = onKey;
let pendingSync; // another tab's download touches many pairs at once
window.onstorage = (event) => {
  if (!decisions.take(event.key, event.newValue)) return;
  clearTimeout(pendingSync);
  pendingSync = setTimeout(() => (markDecided(), draw()), 50);
};

filter();
const lastTerm = decisions.lastTerm;
go(Math.max(0, view.findIndex(({ term }) => term.text === lastTerm)));
