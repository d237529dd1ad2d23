// Drawing. Users' text enters the page as text nodes only.

const ROW_HEIGHT = 34; // of a term in the list, as in the style sheet
const SPARE_ROWS = 5;
const SIGNS = { accepted: "✓", dictionary: "✓", rejected: "✕", dismissed: "✕" };
const examples = new Map(data.examples.map(([pair, sentences]) => [pair.join("\t"), sentences]));

let view = []; // the terms that pass the filters; a decision moves nothing out from under the cursor
let at = { term: 0, pair: 0, more: false };

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const number = (count) => count.toLocaleString("en");
const times = (count) => (count === undefined ? "" : count ? `${number(count)}×` : "not in the text");
const tag = (text, className = "") => (text ? element("span", { className: `tag ${className}`, lang: "en" }, text) : "");

/** The current term's candidates, without those that have no chance, unless they were asked for. */
function shownPairs() {
  const query = fold($("search").value).trim();
  const wanted = (pair, index) =>
    at.more || !index || pair.decision || !(pair.value < data.leastChance) || pair.value === null || (query && fold(pair.word.text).includes(query));
  return view[at.term] ? pairsOf(view[at.term]).filter(wanted) : [];
}

/** Only the rows in sight exist. */
function drawList() {
  const first = Math.max(0, Math.min(Math.floor($("list").scrollTop / ROW_HEIGHT), view.length) - SPARE_ROWS);
  const rows = view.slice(first, first + Math.ceil(innerHeight / ROW_HEIGHT) + 2 * SPARE_ROWS).map((term, offset) => {
    const pairs = pairsOf(term);
    const best = exportedOf(term, pairs)[0] ?? pairs.find((pair) => pair.state === "undecided") ?? pairs[0];
    const state = isDismissed(term) ? "dismissed" : (best?.state ?? "");
    return element(
      "div",
      { className: state, ariaCurrent: String(first + offset === at.term), onclick: () => go(first + offset) },
      element("span", { className: "sign" }, SIGNS[state] ?? (best ? "" : "?")),
      element("bdi", { className: "head" }, headword(term)),
      element("bdi", { className: "best", lang: $("candidates").lang }, best?.word.text ?? ""),
      element("span", { className: "number" }, best?.value?.toFixed(2) ?? ""),
    );
  });
  $("terms").style.cssText = `height: ${view.length * ROW_HEIGHT}px; padding-top: ${first * ROW_HEIGHT}px`;
  $("terms").replaceChildren(...rows);
}

function candidateRow(term, pair, index, exported) {
  const { word, value, state } = pair;
  const place = exported.findIndex((other) => other.word.text === word.text);
  const button = (name, sign, pressed, act) =>
    element("button", { name, title: name, ariaLabel: name, ariaPressed: String(pressed), tabIndex: -1, onclick: () => ((at.pair = index), act()) }, sign);
  const toggle = (choice) => () => decide([word.text, state === choice ? "undecided" : choice]);
  const differs = disagreement(decisions.key({ term: term.text, candidate: word.text }));
  const tags = [tag(value === null && "dictionary"), tag(place >= 0 && "exported", "good"), tag(differs, "differs")];
  const why = element("div", { className: "why", lang: "en" }, pair.why);
  const bar = element("span", { className: "bar", style: `--share: ${100 * value}%` });
  return element(
    "tr",
    { className: state, ariaCurrent: String(index === at.pair), onclick: () => ((at.pair = index), draw()) },
    element("td", {}, element("bdi", { className: "word" }, word.text), ...tags, why),
    element("td", { className: "number muted", lang: "en" }, times(word.count)),
    element("td", { className: "number" }, ...(typeof value === "number" ? [bar, value.toFixed(2)] : [])),
    element(
      "td",
      { className: "number" },
      button("Accept", "✓", isSettled(pair), toggle("accepted")),
      button("Reject", "✕", state === "rejected", toggle("rejected")),
      button("Prefer", "★", isSettled(pair) && place === 0, () => decide([word.text, "preferred"])),
      button("Correct", "✎", false, () => edit("candidate")),
    ),
  );
}

function drawExamples(term, candidate) {
  const languages = [$("terms").lang, $("candidates").lang];
  const quote = ([before, word, after, file], side) =>
    element("p", { dir: "auto", lang: languages[side] }, before, element("mark", {}, word), after, element("cite", {}, file));
  const aligned = (candidate && examples.get(`${term}\t${candidate}`)) || [];
  $("aligned").hidden = !aligned.length;
  $("aligned-sentences").replaceChildren(...aligned.map(quote));
  const columns = [[term, `${term}\t`], [candidate, `\t${candidate}`]].map(([word, key], side) => {
    const others = (examples.get(key) ?? []).filter((sentence) => String(sentence) !== String(aligned[side]));
    const none = element("p", { className: "muted" }, examples.has(key) ? "No further sentence." : "No sentence on this page.");
    const sentences = others.length ? others.map((sentence) => quote(sentence, side)) : [none];
    return element("div", { hidden: !word }, element("h3", { lang: languages[side] }, word), ...sentences);
  });
  $("apart").replaceChildren(...columns);
}

function draw() {
  const [term, pairs] = [view[at.term], shownPairs()];
  drawList();
  $("tally").textContent = `${number(tally.accepted.size)} accepted · ${number(tally.rejected.size)} rejected`;
  $("waiting").replaceChildren(tag(tally.waiting.size && `${number(tally.waiting.size)} not in the last run`, "differs"));
  $("count").textContent = `${number(view.length)} of ${number(terms.size)} terms`;
  $("undo").disabled = !undoSteps.length;
  [$("nothing").hidden, $("detail").hidden] = [Boolean(term), !term];
  if (!term) return;

  at.pair = Math.max(0, Math.min(at.pair, pairs.length - 1));
  const remark = term.remark === "general" ? "general word or fragment: exported only if accepted" : term.remark && `no suggestion: ${term.remark}`;
  const differs = disagreement(decisions.key({ term: term.text, candidate: "" }));
  $("term").textContent = headword(term);
  $("about").replaceChildren(times(term.count), tag(headword(term) !== term.text && `corrected from ${term.text}`), tag(remark), tag(differs, "differs"));
  $("detail").className = isDismissed(term) ? "dismissed" : "";
  $("dismiss").ariaPressed = String(isDismissed(term));
  const exported = exportedOf(term);
  $("candidates").replaceChildren(...pairs.map((pair, index) => candidateRow(term, pair, index, exported)));
  const hidden = pairsOf(term).length - pairs.length;
  Object.assign($("more"), { hidden: !hidden, textContent: `${hidden} more, with little chance` });
  drawExamples(term.text, pairs[at.pair]?.word.text ?? "");
}
