// What the keys and the buttons do.

const FILTERS = ["search", "least", "show", "order"];
const VIEW_ITEM = `${decisions.prefix}view`; // where the browser keeps the filters and the current term
const undoSteps = []; // each with its place, and functions that take its decisions back
let editing = "new"; // what the text field holds: a `new` candidate, a `candidate` or the `headword`

const selected = () => shownPairs()[at.pair]?.word.text;
const filters = () => Object.fromEntries(FILTERS.map((id) => [id, $(id).value]));

function refilter() {
  view = filtered(filters());
  $("least-shown").value = Number($("least").value).toFixed(2);
}

function go(term, pair = 0) {
  if (view[term] !== view[at.term]) stopEditing();
  at = { term, pair, more: at.more && term === at.term };
  const [list, top] = [$("list"), term * ROW_HEIGHT];
  $("terms").style.height = `${view.length * ROW_HEIGHT}px`;
  list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + 3 * ROW_HEIGHT - list.clientHeight));
  draw();
  decisions.storage((items) => items.setItem(VIEW_ITEM, JSON.stringify({ ...filters(), term: view[term]?.text })));
}

function moveTerm(step) {
  if (view[at.term + step]) go(at.term + step);
}

function movePair(step) {
  if (shownPairs()[at.pair + step]) go(at.term, at.pair + step);
  else if (view[at.term + step]) go(at.term + step, step < 0 ? Infinity : 0);
}

/** Each change is [candidate, choice, correction]; the candidate "" stands for the term itself. */
function decide(...changes) {
  const term = view[at.term];
  const step = { term, pair: at.pair, more: at.more, keys: [], takeBacks: [] };
  for (const [candidate, choice, correction = ""] of changes) {
    if (!term || candidate === undefined) continue;
    const pair = { term: term.text, candidate };
    const key = decisions.key(pair);
    const before = decisions.current(key);
    if (choiceOf(before) === choice && (before?.correction ?? "") === correction) continue;
    step.takeBacks.unshift(decisions.set(pair, choice, correction));
    step.keys.push(key);
    attach(key);
  }
  if (step.keys.length) undoSteps.push(step);
  draw();
}

function undo() {
  const step = undoSteps.pop();
  if (!step) return;
  step.takeBacks.forEach((takeBack) => takeBack());
  step.keys.forEach(attach);
  if (!view.includes(step.term)) view.splice(at.term, 0, step.term); // what was undone is shown
  go(view.indexOf(step.term));
  Object.assign(at, { pair: step.pair, more: step.more });
  draw();
}

function edit(what) {
  const text = { new: "", candidate: selected(), headword: view[at.term] && headword(view[at.term]) }[what];
  if (text === undefined) return;
  editing = what;
  $("editing").textContent = what === "new" ? "Add" : `Correct the ${what}`;
  Object.assign($("typed"), { value: text, lang: $(what === "headword" ? "terms" : "candidates").lang, corrects: text });
  $("typed").select();
  $("typed").focus();
}

function stopEditing() {
  [editing, $("editing").textContent, $("typed").value] = ["new", "Add", ""];
  $("typed").blur();
}

function saveTyped() {
  const [text, old, term] = [$("typed").value.replaceAll("\t", " ").trim(), $("typed").corrects, view[at.term]];
  if (editing === "headword") {
    if (text && text !== old) decide(text === term.text ? ["", "undecided"] : ["", "corrected", text]);
  } else if (text) {
    const replaces = editing === "candidate" && text !== old;
    const [first, second] = exportedOf(term).filter(isSettled);
    const choice = replaces && second && first.word.text === old ? "preferred" : "accepted";
    decide([replaces ? old : undefined, "rejected"], [text, choice]);
    go(at.term, shownPairs().findIndex((pair) => pair.word.text === text));
  }
  stopEditing();
}

function download() {
  const href = URL.createObjectURL(decisions.download(data.header));
  element("a", { href, download: $("download").dataset.filename }).click();
}

const dismiss = () => view[at.term] && decide(["", isDismissed(view[at.term]) ? "undecided" : "not a term"]);
const showMore = () => ((at.more = true), draw());
const rejectRest = () => decide(...shownPairs().filter((pair) => pair.state === "undecided").map((pair) => [pair.word.text, "rejected"]));
const DECIDING_KEYS = {
  a: () => (decide([selected(), "accepted"]), movePair(1)),
  enter: () => (decide([selected(), "accepted"]), moveTerm(1)),
  r: () => (decide([selected(), "rejected"]), movePair(1)),
  x: () => (rejectRest(), moveTerm(1)),
  n: () => (dismiss(), moveTerm(1)),
  p: () => decide([selected(), "preferred"]),
  c: () => decide([selected(), "undecided"]),
};
const KEYS = {
  ...DECIDING_KEYS,
  u: undo,
  m: showMore,
  t: () => edit("new"),
  e: () => edit("candidate"),
  h: () => edit("headword"),
  arrowdown: () => movePair(1),
  arrowup: () => movePair(-1),
  j: () => movePair(1),
  k: () => movePair(-1),
  arrowright: () => moveTerm(1),
  arrowleft: () => moveTerm(-1),
  "/": () => ($("search").focus(), $("search").select()),
};

function onKey(event) {
  const [key, target] = [event.key.toLowerCase(), event.target];
  // Enter also confirms a word in a Japanese input method; Safari marks that by code 229 alone.
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || event.keyCode === 229) return;
  if (target.matches("input, select")) {
    if (key !== "enter" && key !== "escape") return;
    if (target !== $("typed")) target.blur();
    else key === "enter" ? saveTyped() : stopEditing();
  } else if (Object.hasOwn(KEYS, key) && !(key === "enter" && target.matches("button"))) {
    if (!(event.repeat && key in DECIDING_KEYS)) KEYS[key]();
    if (document.activeElement !== $("typed")) $("candidates").children[at.pair]?.scrollIntoView({ block: "nearest" });
  } else return;
  event.preventDefault();
}

const BUTTONS = { undo, download, dismiss, more: showMore, save: saveTyped, correct: () => edit("headword") };
// After a click the keys go back to the review; a button that was reached by Tab keeps them.
for (const [id, act] of Object.entries(BUTTONS)) $(id).onclick = (event) => (event.detail && $(id).blur(), act());
for (const id of FILTERS) $(id).oninput = () => (stopEditing(), refilter(), go(0));
$("least").onpointerup = () => $("least").blur();
// The second half of a double click would take back the first.
$("detail").addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
$("list").onscroll = window.onresize = drawList;
document.onkeydown = onKey;
window.onstorage = (event) => {
  const key = decisions.takeStored(event.key, event.newValue); // from another tab
  if (key) attach(key);
  draw();
};

decisions.keys().forEach(attach);
const lastView = decisions.storage((items) => JSON.parse(items.getItem(VIEW_ITEM)));
if (lastView) for (const id of FILTERS) $(id).value = lastView[id];
refilter();
go(Math.max(0, view.findIndex((term) => term.text === lastView?.term)));
