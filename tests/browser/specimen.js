// A project whose site has every kind of page, with text that is hard to lay out.

import { cpSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT, Project, record } from "./harness/project.js";

const FAMILY = "lock-contention";
const SOURCE = [
  "   * waits for the lock.",
  "   */",
  "  @Override",
  "  public void acquire(Map<String, Long> owners, int attempts) throws IOException {",
  `    if (attempts > 3 && owners.containsKey("${"a-long-key-".repeat(12)}")) { // give up`,
  '      throw new LockException(String.format("lock %d is held by <%s>", id, owner));',
  "    }",
  "  }",
];

const full = record("lock %d is held by <%s>", {
  id: "00000000000000aa",
  slug: "lock-is-held",
  aliases: ["00000000000000bb", "lock-is-taken"],
  errorCode: "ERR_LOCKED",
  errorClass: "LockException",
  errorType: "exception",
  httpStatus: 423,
  severity: "critical",
  filePath: `core/src/main/java/${"deeply/nested/".repeat(6)}Lock.java`,
  lineNumber: 45,
  sourceCode: SOURCE.join("\n"),
  sourceCodeStart: 40,
  sourceCodeEnd: 47,
  documentation: "Another **writer** holds the `Lock<T>`. See [the guide](https://docs.example/locks).",
  triggerScenarios: "Two writers start at once.",
  commonSituations: "A rolling deploy.",
  solutions: ["Run one writer.", "Try again:\n```sh\nacme run --retry 3\n```"],
  preventionTips: ["Elect a leader."],
  exampleFix: '// before\nlock.acquire(owners, 1);\n// after\nlock.acquire(owners, 3); // "thrice"',
  validationCode: "if (lock.isHeld()) return;",
  typeGuard: "boolean isLocked(Exception e) { return e instanceof LockException; }",
  tryCatchPattern: "try { run(); } catch (LockException e) { retry(); }",
  tags: ["locking", "c++", "测试"],
  backgroundTag: FAMILY,
  analyzedSha: "0123456789abcdef0123456789abcdef01234567",
  analyzedAt: "2026-03-04",
});

const unbroken = "Unbroken".repeat(30);
const others = [
  record("no explanation yet"),
  record("lock %s has no owner", {
    slug: "scanned",
    filePath: "core/src/main/java/Owners.java",
    lineNumber: 45,
    lineEnd: 46,
    sourceCode: SOURCE.slice(4).join("\n"),
    sourceCodeStart: 44,
    analyzedSha: "0123456789abcdef",
    function: `Owners.${unbroken}`,
    signature: "public void release(Map<String, Long> owners)",
    condition: `attempts > 3 && owners.containsKey("${unbroken}")`,
    functionDoc: "Gives the `Lock<T>` back.",
    provokedBy: { filePath: "core/src/test/OwnersTest.java", lineNumber: 7, name: "releasesTwice" },
    locations: [{ filePath: "py/owners.py", lineNumber: 3, function: "release", condition: "not owner" }],
    since: "0.9.0",
    removedIn: "1.2.0",
    formerMessages: [{ errorMessage: `no owner for %s ${unbroken}`, until: "1.0.0" }],
    backgroundTag: FAMILY,
  }),
  record(`${unbroken}\n\tat a second line \u001b[31m</script>`, {
    slug: "unbroken",
    errorClass: unbroken,
    severity: "warning",
    documentation: `${unbroken} \`${unbroken}\` https://docs.example/${unbroken}`,
    tags: ["locking", unbroken.slice(0, 90)],
    backgroundTag: "no-article",
  }),
  record("lock timed out", {
    repo: `acme/${unbroken.slice(0, 90)}`,
    severity: "info",
    backgroundTag: FAMILY,
  }),
  record("no such lock", { filePath: "py/locks.py" }),
  record("连接数据库失败", { repo: "api/.errors", backgroundTag: FAMILY }),
  ...["a.go", "b.go"].map((filePath) => record("not found", { errorCode: "E404", filePath })),
  {
    repo: "acme/lib",
    description: "Locks for everyone.",
    language: "Java",
    stars: 1234,
    defaultBranch: "main",
  },
  { slug: FAMILY, title: "Two writers, one lock", summary: "Why locks are refused, and what to do." },
];

const MARKDOWN = `+++
repo = "acme/lib"
errorMessage = "written in Markdown"
+++
## What it means

> A quote, with *emphasis*.

| Setting | Meaning |
|:--|--:|
| \`${unbroken}\` | wide |

### A heading inside

- a list

## Further reading

[Back up](#what-it-means)
`;

/** One address for each kind of page that a reader stays on. */
export const KINDS = {
  home: "",
  library: "acme/lib/",
  "library with a long name": `acme/${unbroken.slice(0, 90)}/`,
  "later page of a list": "acme/big/page/2/",
  "full error": "acme/lib/lock-is-held/",
  "errors of a folder": "acme/lib/by/folder/py/",
  "table of codes": "acme/lib/by/code/",
  "changes by release": "acme/lib/by/release/",
  "scanned error": "acme/lib/scanned/",
  "bare error": "acme/lib/no-explanation-yet/",
  "error with unbroken text": "acme/lib/unbroken/",
  "Markdown error": "acme/lib/written-in-markdown/",
  "shared slug": "acme/lib/e404/",
  "shared code": "c/E404.html",
  "removed error": "acme/lib/lock-was-lost/",
  families: "info/",
  "family with an article": `info/${FAMILY}/`,
  "family without an article": "info/no-article/",
  tags: "tags/",
  tag: "tags/locking/",
  search: "search/",
  "search with hits": "search/#q=lock%207%20is%20held%20by%20%3Cme%3E",
  "not found": "404.html",
};

/** Addresses that forward to the full error. */
export const FORWARDS = [
  "e/00000000000000aa.html",
  "e/00000000000000bb.html",
  "c/ERR_LOCKED.html",
  "acme/lib/lock-is-taken/",
];

/** @param {string} [config] the content of `errbook.toml` */
export function specimen(config = "") {
  const many = Array.from({ length: 210 }, (_, n) => record(`bad value number ${n}`, { repo: "acme/big" }));
  const project = new Project([record("lock was lost", { errorCode: "ERR_LOST", slug: "lock-was-lost" })]);
  project.write("errbook.toml", config).run("pin");
  project.write("records/all.json", JSON.stringify([full, ...others, ...many]));
  return project.write("records/markdown.md", MARKDOWN);
}

/** A copy of this repository's own project, for pages with real text. */
export function ownReference() {
  const project = new Project();
  for (const input of ["records", "errbook.toml", "links.tsv"]) {
    cpSync(join(CHECKOUT, input), project.path(input), { recursive: true });
  }
  return project;
}
