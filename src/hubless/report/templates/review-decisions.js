const randomName = () => String.fromCharCode(...crypto.getRandomValues(new Uint8Array(6)).map((n) => 97 + (n % 26)));

/**
 * The decisions that the last run had, and those made in this browser. Each is a row of the
 * download. The newest about a pair counts, unless a row with its time says that it is undone.
 */
class Decisions {
  given = new Map(); // a pair's key -> the last run's decision
  own = new Map(); // a pair's key -> this browser's decisions
  undone = new Map(); // a pair's key and a time -> the row that says so
  latest = 0; // the time of this browser's newest decision

  constructor({ project, decisions, spellings, bothWays }, onUnstored) {
    Object.assign(this, { bothWays, onUnstored, prefix: `hubless2:${project}:` });
    this.spellings = new Map(spellings); // a decided term -> the same term as this page lists it
    this.reviewer = this.storage((items) => (items["hubless:reviewer"] ??= randomName())) ?? randomName();
    for (const [term, candidate, choice, correction, time, reviewer] of decisions) {
      const decision = { term, candidate, choice, correction, time, reviewer };
      if (choice === "undone") this.take(decision);
      else this.given.set(this.key(decision), decision);
    }
    for (const [name, value] of this.storage(Object.entries) ?? []) {
      if (name.startsWith(`hubless1:${project}:[`)) this.takeVersion1(name, value);
      else this.takeStored(name, value);
    }
  }

  listed({ term, candidate }) {
    return [this.spellings.get(term) ?? term, candidate];
  }

  key(pair) {
    return JSON.stringify(this.bothWays ? this.listed(pair).sort() : this.listed(pair));
  }

  storage(use) {
    try {
      return use(localStorage);
    } catch {
      this.onUnstored();
    }
  }

  /** Note a decision of this browser, and return its pair's key. */
  take(decision) {
    const key = this.key(decision);
    if (decision.choice === "undone") this.undone.set(key + decision.time, decision);
    else this.own.set(key, [...(this.own.get(key) ?? []), decision]);
    if (decision.reviewer === this.reviewer) this.latest = Math.max(this.latest, decision.time);
    return key;
  }

  takeStored(name, value) {
    return value && name.startsWith(this.prefix + "[") && this.take(JSON.parse(value));
  }

  /** Version 1 stored a choice's letter, the run's letter at that time, and "!" until a download. */
  takeVersion1(name, [letter, givenThen, fresh]) {
    const [term, candidate] = JSON.parse(name.slice(name.indexOf("[")));
    const givenNow = this.given.get(this.key({ term, candidate }))?.choice[0] ?? "u";
    const choice = { a: "accepted", r: "rejected", u: "undecided" }[letter];
    if (letter === givenNow) this.storage((items) => items.setItem(name, letter + letter));
    else if (fresh || givenThen === givenNow || givenNow === "u") {
      this.take({ term, candidate, choice, correction: "", time: 0, reviewer: "" });
    }
  }

  /** Each decision is stored apart, so that two tabs never overwrite each other's work. */
  store(decision) {
    const name = this.prefix + this.take(decision) + decision.time;
    this.storage((items) => items.setItem(name, JSON.stringify(decision)));
  }

  /** This browser's decisions about a pair, oldest first. */
  history(key) {
    const kept = (this.own.get(key) ?? []).filter(({ time }) => !this.undone.has(key + time));
    return kept.sort((a, b) => a.time - b.time);
  }

  current(key) {
    const [given, own] = [this.given.get(key), this.history(key).at(-1)];
    if (!given || this.undone.has(key + given.time)) return own;
    // At the same time, the run's copy may have been edited by hand.
    return own && (own.time > given.time || !given.time) ? own : given;
  }

  keys() {
    return new Set([...this.given.keys(), ...this.own.keys()]);
  }

  /** Decide, and return a function that takes it back. */
  set(pair, choice, correction = "") {
    const key = this.key(pair);
    const history = this.history(key);
    const erase = (decision) => this.store({ ...decision, choice: "undone", correction: "" });
    // Clearing what only this browser knows is no decision, and must not overrule anyone else's.
    if (choice === "undecided" && !this.given.has(key) && history[0]?.time) {
      history.forEach(erase);
      // They come back a millisecond later, since a file may already say that they were undone.
      return () => history.forEach((decision) => this.store({ ...decision, time: decision.time + 1 }));
    }
    // A clock that runs late must not lose to the decision that it replaces.
    const time = Math.max(Date.now(), this.latest + 1, (this.current(key)?.time ?? 0) + 1);
    this.store({ ...pair, choice, correction, time, reviewer: this.reviewer });
    return () => this.history(key).filter((decision) => decision.time >= time).forEach(erase);
  }

  /** The download: tab-separated, with the byte-order mark that tells Excel it is UTF-8. */
  download(header) {
    const asText = (word) => {
      // A spreadsheet would make a formula, a number, a date or a truth value of these.
      const text = /^\P{L}|\p{Nd}|^(true|false)$/iu.test(word) ? "'" + word : word;
      return /["\t\r\n,;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
    };
    const counting = Array.from(this.keys(), (key) => this.current(key)).filter(Boolean);
    const lines = [...counting, ...this.undone.values()].map(({ term, candidate, choice, correction, time, reviewer }) =>
      [asText(term), asText(candidate), choice, asText(correction), time ? new Date(time).toISOString() : "", asText(reviewer)].join("\t"),
    );
    return new Blob(["\ufeff", [header.join("\t"), ...lines, ""].join("\n")], { type: "text/tab-separated-values" });
  }
}
