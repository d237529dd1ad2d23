const VERDICTS = { a: "accepted", r: "rejected", u: "undecided" };

/** The decisions that the workflow already has, overlaid with those made in this browser. */
class Decisions {
  constructor(project, decided, onUnsaved) {
    this.prefix = `hubless1:${project}:`;
    this.onUnsaved = onUnsaved;
    this.given = new Map(decided.map(([a, b, yes]) => [Decisions.key(a, b), yes ? "a" : "r"]));
    this.current = new Map(this.given);
    this.fresh = new Set(); // not yet downloaded
    for (const item of this.storage((items) => Object.entries(items)) ?? []) this.take(...item);
  }

  static key(term, candidate) {
    return JSON.stringify([term, candidate]);
  }

  // Each pair is stored apart, so that two tabs never overwrite each other's work. Its value is
  // the verdict's letter, the workflow's letter at that time, and "!" until it is downloaded.
  take(name, value) {
    if (!value || !name.startsWith(this.prefix + "[")) return false;
    const key = name.slice(this.prefix.length);
    const [letter, givenThen, fresh] = value;
    fresh ? this.fresh.add(key) : this.fresh.delete(key);
    // A file that was given back after the download is the later word.
    if (fresh || givenThen === (this.given.get(key) ?? "u")) this.current.set(key, letter);
    return true;
  }

  storage(use) {
    try {
      return use(localStorage);
    } catch {
      this.onUnsaved();
    }
  }

  save(key) {
    const value = this.current.get(key) + (this.given.get(key) ?? "u");
    this.storage((items) => items.setItem(this.prefix + key, value + (this.fresh.has(key) ? "!" : "")));
  }

  set(term, candidate, verdict) {
    const key = Decisions.key(term, candidate);
    this.current.set(key, verdict[0]);
    this.fresh.add(key);
    this.save(key);
  }

  /** [term, candidate, verdict] for each decision, and each one that was taken back. */
  rows() {
    return Array.from(this.current, ([key, letter]) => [...JSON.parse(key), VERDICTS[letter]]);
  }

  get lastTerm() {
    return this.storage((items) => items.getItem(this.prefix + "term"));
  }

  set lastTerm(term) {
    this.storage((items) => items.setItem(this.prefix + "term", term));
  }

  /** The download: tab-separated, with the byte-order mark that tells Excel it is UTF-8. */
  download(header) {
    const asText = (term) => {
      // A spreadsheet would make a formula, a number, a date or a truth value of these.
      const text = /^\P{L}|\p{Nd}|^(true|false)$/iu.test(term) ? "'" + term : term;
      return /["\t\r\n,;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
    };
    const lines = this.rows().map(([a, b, verdict]) => [asText(a), asText(b), verdict].join("\t"));
    for (const key of this.fresh) {
      this.fresh.delete(key);
      this.save(key);
    }
    const text = [header.join("\t"), ...lines.sort(), ""].join("\n");
    return new Blob(["\ufeff", text], { type: "text/tab-separated-values" });
  }
}
