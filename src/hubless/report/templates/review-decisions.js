const randomName = () => String.fromCharCode(...crypto.getRandomValues(new Uint8Array(6)).map((n) => 97 + (n % 26)));

/**
 * The decisions that the last run had, and those made in this browser. Each is a row of the
 * download: [term, candidate, verdict, correction, time, reviewer]. The newest about a pair counts.
 */
class Decisions {
  constructor({ project, decisions, spellings, bothWays }, onUnstored) {
    Object.assign(this, { bothWays, onUnstored, prefix: `hubless2:${project}:`, latest: 0 });
    this.spellings = new Map(spellings); // a decided term -> the same term as this page lists it
    this.given = new Map(); // a pair's key -> the last run's decision
    this.own = new Map(); // a pair's key -> a time -> this browser's decision
    this.undone = new Map(); // those that a file may still hold
    const stored = this.storage((items) => Object.entries(items)) ?? [];
    this.reviewer = this.storage((items) => items.getItem("hubless:reviewer")) ?? randomName();
    this.storage((items) => items.setItem("hubless:reviewer", this.reviewer));
    for (const decision of decisions.map(Decisions.fromRow)) {
      if (decision.verdict === "undone") this.take(decision);
      else this.given.set(this.key(decision), decision);
    }
    for (const [name, value] of stored) {
      if (name.startsWith(`hubless1:${project}:[`)) this.takeVersion1(name, value);
      else this.takeStored(name, value);
    }
  }

  static fromRow([term, candidate, verdict, correction, time, reviewer]) {
    return { term, candidate, verdict, correction, time, reviewer };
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

  recall(name) {
    return this.storage((items) => JSON.parse(items.getItem(this.prefix + name)));
  }

  remember(name, value) {
    const item = this.prefix + name;
    this.storage((items) => (value ? items.setItem(item, JSON.stringify(value)) : items.removeItem(item)));
  }

  take(decision) {
    const key = this.key(decision);
    if (decision.verdict === "undone") return this.undone.set(key + decision.time, decision);
    if (!this.own.has(key)) this.own.set(key, new Map());
    this.own.get(key).set(decision.time, decision);
    this.latest = Math.max(this.latest, decision.time);
  }

  /** Each decision is stored apart, so that two tabs never overwrite each other's work. */
  takeStored(name, value) {
    if (!name?.startsWith(this.prefix + "[")) return false;
    const [term, candidate, time] = JSON.parse(name.slice(this.prefix.length));
    this.own.get(this.keyOfItem(name))?.delete(time);
    if (value) this.take({ term, candidate, time, reviewer: this.reviewer, ...JSON.parse(value) });
    return true;
  }

  /** Version 1 stored a verdict's letter, the run's letter at that time, and "!" until a download. */
  takeVersion1(name, [letter, givenThen, fresh]) {
    const [term, candidate] = JSON.parse(name.slice(name.indexOf("[")));
    const givenNow = this.given.get(this.key({ term, candidate }))?.verdict[0] ?? "u";
    const verdict = { a: "accepted", r: "rejected", u: "undecided" }[letter];
    if (letter === givenNow) this.storage((items) => items.setItem(name, letter + letter));
    else if (fresh || givenThen === givenNow || givenNow === "u") {
      this.take({ term, candidate, verdict, correction: "", time: 0, reviewer: "" });
    }
  }

  keyOfItem(name) {
    return this.key(Decisions.fromRow(JSON.parse(name.slice(this.prefix.length))));
  }

  store({ term, candidate, time }, value) {
    const name = JSON.stringify([term, candidate, time]);
    this.takeStored(this.prefix + name, value && JSON.stringify(value));
    this.remember(name, value);
  }

  /** This browser's decisions about a pair, oldest first. */
  history(key) {
    const standing = [...(this.own.get(key)?.values() ?? [])].filter(({ time }) => !this.undone.has(key + time));
    return standing.sort((a, b) => a.time - b.time);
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
  set(pair, verdict, correction = "") {
    const key = this.key(pair);
    const history = this.history(key);
    // Clearing what only this browser knows is no decision, and must not overrule anyone else's.
    if (verdict === "undecided" && !this.given.has(key) && history[0]?.time) {
      history.forEach((decision) => this.erase(decision));
      // They come back a millisecond later, since a file may already say that they were undone.
      return () => history.forEach((d) => this.store({ ...d, time: d.time + 1 }, { verdict: d.verdict, correction: d.correction }));
    }
    // A clock that runs late must not lose to the decision that it replaces.
    const time = Math.max(Date.now(), this.latest + 1, (this.current(key)?.time ?? 0) + 1);
    this.store({ ...pair, time }, { verdict, correction });
    return () => this.history(key).filter((d) => d.time >= time).forEach((d) => this.erase(d));
  }

  erase(decision) {
    const inSomeFile = decision.time <= (this.recall("downloaded") ?? this.downloaded);
    this.store(decision, inSomeFile ? { verdict: "undone", correction: "" } : null);
  }

  /** The download: tab-separated, with the byte-order mark that tells Excel it is UTF-8. */
  download(header) {
    const asText = (word) => {
      // A spreadsheet would make a formula, a number, a date or a truth value of these.
      const text = /^\P{L}|\p{Nd}|^(true|false)$/iu.test(word) ? "'" + word : word;
      return /["\t\r\n,;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
    };
    const standing = Array.from(this.keys(), (key) => this.current(key)).filter(Boolean);
    const lines = [...standing, ...this.undone.values()].map(({ term, candidate, verdict, correction, time, reviewer }) =>
      [asText(term), asText(candidate), verdict, asText(correction), time ? new Date(time).toISOString() : "", asText(reviewer)].join("\t"),
    );
    this.downloaded = Math.max(this.latest, this.recall("downloaded") ?? 0);
    this.remember("downloaded", this.downloaded);
    return new Blob(["\ufeff", [header.join("\t"), ...lines, ""].join("\n")], { type: "text/tab-separated-values" });
  }
}
