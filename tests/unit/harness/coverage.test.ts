import { mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { CheckpointStore, createGate } from "@/lib/engines/harness/node";
import { scratch } from "../cli/scratch";
import { bash, picture } from "./workshop";

// Every command here stays inside the scratch folder. The project lies deeper in it than any line can climb.

afterEach(() => vi.unstubAllEnvs());

const FILES = ["f", "g.txt", "é", "a/f", "a/h.txt", "a/deep/f", "b/f", "app/[id]/f", "app/i/f", "../f"];
const LINKS = { link: "a/deep", "b/alias": "../g.txt", dangling: "b/new", "b/deep": "../a/deep" };

function project() {
  const place = scratch();
  const top = join(place.root, "tree");
  const home = join(top, "1/2/3/4/5/6/7/8/home");
  const cwd = join(home, "project");
  const store = new CheckpointStore({ folder: join(place.root, "store"), maxCount: 2 });
  const gate = createGate({
    home,
    cwd,
    checkpoints: store,
    policy: { mode: "auto-accept", dangerousPatterns: [] },
  });

  function reset() {
    rmSync(top, { recursive: true, force: true });
    for (const path of FILES.map((name) => join(cwd, name))) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, `was ${path}\n`);
    }
    for (const [name, target] of Object.entries(LINKS)) symlinkSync(target, join(cwd, name));
  }

  /** The steps of `whyask run` and `whyask undo`, in this process. */
  async function runAndUndo(command: string, setup?: string) {
    reset();
    if (setup) bash(setup, cwd, home);
    const before = JSON.stringify(picture(top));
    const admission = await gate.admit(command);
    if (!admission.isApproved) throw new Error(admission.stderr);
    bash(command, cwd, home);
    const hasChanged = JSON.stringify(picture(top)) !== before;
    // What is not covered can stand in an undo's way, as when a saved file's folder has become a file.
    const tolerate = (error: Error) => (admission.notCovered ? undefined : Promise.reject(error));
    const undone = admission.checkpoint && (await store.restore().catch(tolerate))?.restored;
    if (undone) expect(undone.notCovered).toEqual(admission.notCovered);
    const isRestored = JSON.stringify(picture(top)) === before;
    return { hasChanged, isRestored, notCovered: admission.notCovered, paths: undone?.paths };
  }
  return { ...place, top, home, cwd, gate, reset, runAndUndo };
}

test.each([
  "cd a && echo x > g && cd - && rm f",
  "pushd a; pushd deep; popd; rm f; popd; rm f",
  "cd missing; rm f",
  "cd missing || rm f",
  "false && cd a; rm f",
  "true || cd a && rm f",
  "cd a || [[ 1 ]] && rm f",
  "! cd a || rm f",
  "if false; then cd a; else cd b; fi; rm f",
  "case x in y) cd a;; esac; rm f",
  "cd a < missing; rm f",
  "cd a | true; cd b & wait; rm f",
  "{ cd a; echo x; } > f",
  "true; [[ 1 ]] > f",
  "cat <<E; cd a\n$(rm f)\nE",
  "rm -r a; cd a; rm f",
  "cd missing <<E\n&& x\nE\nrm f",
  "env -C a rm f",
  "env --chdir=link bash -c 'rm ../f'",
  "taskset -c 0-999 rm f",
  "timeout 60 nice -n 1 rm f",
  'rm -r "app/[id]"*',
  "rm -r app/\\[i*",
  "rm -r app/[i]*",
  "rm ??",
  "touch *.new",
  "rm link/../f",
  "cd link && rm ../f",
  "cd link && cd .. && rm f",
  "cd -P link && rm ../f",
  "cd link/../deep && rm f",
  "rm -r link/",
  "for i in 1 2; do ln -s a new; done",
  "for i in 1 2 3 4; do echo x > z; mv y z; mv x y; mv dangling x; done",
  "cp -rT a link/",
  "ln -sfn a b; ln -sfn ../f b",
  "mv b/deep b/deep",
  "mkdir -p x/y && cd x/y && echo x > ../../f",
  "ln -s a/f new && echo x > new",
  "ln -sfn b link && rm link/f",
  "mv link other && rm other/f",
  "cp -r b c && echo x > c/alias",
  "touch new.txt && cp *.txt b",
  "mkdir x && echo x > x/alias && cp -r x/. b",
  "for i in 1 2; do echo x > new; ln -sf f new; done",
  "mv a/[dh]* b*/deep/..; mv [ab]",
  "sed -i.bak s/was/is/ *.txt a/*.txt",
  "chmod -x f; chmod 600 b/alias; truncate -s 0 f; touch dangling",
  "rm a/deep/f && rmdir a/deep",
])("%j is undone whole, with no gap", async (command) => {
  const { hasChanged, isRestored, notCovered } = await project().runAndUndo(command);
  expect({ hasChanged, isRestored, notCovered }).toEqual({ hasChanged: true, isRestored: true });
});

test.each([
  ["X=f; rm $X", /`\$X`, whose place is known only when it runs/],
  ["cd $(echo a) && rm f", /`f`, whose place/],
  ["for i in 1 2; do cd a; cd deep; rm f; cd ..; done; rm ../f", /`f`, whose place/],
  ["env -C b rm f*; env -C a mkdir [ab]", /`\[ab\]`, whose place/],
  ["T='9 rm f'; timeout $T true", /what `timeout` changes/],
  [`${"cd .; ".repeat(101)}rm f`, /`f`, whose place/],
  ["eval cd a; rm f", /what `eval` changes/],
  ["ls() { cd a; }; ls; rm f", /the function `ls`/],
  ["echo f | xargs rm", /what `xargs` changes/],
  ["find a -name f -delete", /what `find` changes/],
  ["awk 'BEGIN { print 1 > \"f\" }'", /what `awk` changes/],
  ["sed -n 'w f' g.txt", /what `sed` changes/],
  ["sort -o f g.txt", /what `sort` changes/],
  ["cp -b g.txt f", /what `cp` changes besides/],
  ["HOME=$PWD/a; rm ~/f", /a change of HOME/],
  ["shopt -s globstar; rm **/f", /what `shopt` changes/],
  ["chmod 700 a", /the mode of the folder/],
  ["cd a/deep && mv ../deep ../../b/moved && rm ../f", /a folder which the line moves/],
  ["echo x > f", /other hard links/, "ln f twin"],
  ["rm -r a", /a\/pipe, which is no ordinary file/, "mkfifo a/pipe"],
  ["rm *", /-r is taken for an option/, "touch ./-r"],
])("line %# cannot be undone whole, and says so", async (command, gap, setup?: string) => {
  const { isRestored, notCovered } = await project().runAndUndo(command, setup);
  expect([isRestored, notCovered?.join()]).toEqual([false, expect.stringMatching(gap)]);
});

test.each(["cd a && rm f", "cd a; rm f", "(cd b); cd a || exit\nrm f", "if true; then cd a; rm f; fi"])(
  "%j saves only the place where it will run",
  async (command) => {
    const { runAndUndo, cwd } = project();
    expect((await runAndUndo(command)).paths).toEqual([join(cwd, "a/f")]);
  },
);

test("what Bash inherits counts: a PWD that leads through a link, and CDPATH", async () => {
  const { reset, home, cwd, root } = project();
  reset();
  vi.stubEnv("PWD", join(cwd, "link"));
  vi.stubEnv("CDPATH", home);
  const checkpoints = new CheckpointStore({ folder: join(root, "store") });
  const gate = createGate({ home, cwd: join(cwd, "a/deep"), checkpoints, policy: { mode: "auto-accept" } });
  expect(await gate.admit("cd .. && rm f")).toMatchObject({
    checkpoint: { paths: [join(cwd, "a/f"), join(cwd, "f")] },
    notCovered: [expect.stringContaining("CDPATH")],
  });
});

test("a glob with many stars is matched, and does not hang", async () => {
  const name = "a".repeat(200);
  const { runAndUndo, cwd } = project();
  const { paths } = await runAndUndo(`rm ${"*a".repeat(30)}*b`, `touch ${name} ${name}b`);
  expect(paths).toEqual([join(cwd, `${name}b`)]);
});

const { constantFrom: anyOf, oneof, tuple } = fc;
const spelt = (...pieces: (string | fc.Arbitrary<string>)[]) =>
  tuple(...pieces.map((piece) => (typeof piece === "string" ? fc.constant(piece) : piece))).map((words) =>
    words.join(" "),
  );
const folder = anyOf(..."a a b a/deep link b/deep new missing .. link/.. ~ 'app/[id]'".split(" "));
const path = anyOf(
  ...`f f g.txt new new a b link link/ dangling a/f a/deep b/alias b/deep new/f new/alias ../f link/../f ~/f "$PWD"/f
  *.txt a/* */f [ab] "app/[id]"* app/[i]* {f,new}`.split(/\s+/),
);
const fileCommand = oneof(
  spelt(anyOf("echo x >", "echo x >>", "echo x | tee", "touch", "truncate -s 1", "sed -i.bak s/a/b/"), path),
  spelt(anyOf("rm", "rm -r", "rm -rf", "rmdir", "mkdir", "mkdir -p"), path),
  spelt(anyOf("mv", "mv -T", "cp", "cp -r", "cp -a", "cp -rT"), path, path),
  spelt(
    anyOf("ln -s", "ln -sfn"),
    anyOf("a", "f", "b/alias", "../f", "a/deep"),
    anyOf("new", "link", "b", "f"),
  ),
);
const move = oneof(spelt(anyOf("cd", "cd", "cd -P", "pushd"), folder), anyOf("cd -", "popd", "false"));
const opaque = oneof(
  spelt("echo", path, "| xargs rm -r"),
  spelt("X=f;", anyOf("rm $X", "cd $X", "mv $X new")),
  spelt(anyOf("chmod u+x", "cp -b f", "ln f", "eval rm"), path),
);
const simple = oneof(
  { weight: 10, arbitrary: fileCommand },
  { weight: 5, arbitrary: move },
  { weight: 1, arbitrary: spelt(anyOf("env -C a", "env -C link", "nice", "command"), fileCommand) },
  { weight: 1, arbitrary: opaque },
);
const joiner = anyOf(";", ";", "&&", "&&", "||", "\n");
const pair = spelt(simple, joiner, simple);
const statement = oneof(
  { weight: 12, arbitrary: simple },
  spelt("(", pair, ")"),
  spelt("{", pair, "; } >", anyOf("f", "new", "/dev/null")),
  spelt("if", simple, "; then", simple, "; else", simple, "; fi"),
  spelt("for i in 1 2; do", fileCommand, ";", fileCommand, "; done"),
  pair.map((script) => `bash -c '${script.replaceAll("'", `'\\''`)}'`),
);
const line = tuple(statement, fc.array(spelt(joiner, statement), { maxLength: 3 })).map((pieces) =>
  pieces.flat().join(" "),
);
/** No more ways up than the folders above the project, even if each is taken twice. */
const confinedLine = line.filter((text) => text.split("..").length <= 4);

const SEED = Number(process.env.SEED ?? 11);

test("after random file commands an undo restores the tree, or the gap was announced", async () => {
  const { runAndUndo } = project();
  const numRuns = Number(process.env.RUNS ?? 100);
  const counts = { changed: 0, restoredWithNoGap: 0 };
  await fc.assert(
    fc.asyncProperty(confinedLine, async (command) => {
      const { hasChanged, isRestored, notCovered } = await runAndUndo(command);
      if (!notCovered) expect(isRestored).toBe(true);
      if (hasChanged) counts.changed++;
      if (hasChanged && !notCovered) counts.restoredWithNoGap++;
    }),
    { seed: SEED, numRuns },
  );
  expect(counts.changed).toBeGreaterThan(numRuns / 2);
  expect(counts.restoredWithNoGap).toBeGreaterThan(counts.changed * 0.6);
}, 900_000);

test("so it is through the command line, where run announces a gap and undo repeats it", () => {
  const { reset, top, home, cwd, whyask, root, write } = project();
  const policy = write("gate.json", { whyask: 1, kind: "harness", harness: { dangerousPatterns: [] } });
  const said = new Set<boolean>();
  for (const [index, random] of fc.sample(confinedLine, { seed: SEED, numRuns: 4 }).entries()) {
    reset();
    const options = { cwd, env: { HOME: home, XDG_STATE_HOME: join(root, "state") } };
    const command = `echo x > first; ${index === 0 ? "X=f; rm $X" : random}`;
    const before = picture(top);
    const { stderr } = whyask(["run", "--policy", policy, "--mode", "auto-accept", "--", command], options);
    const { stdout } = whyask(["undo"], options);
    const hasGap = stderr.startsWith("whyask: warning: Not covered by undo: ");
    expect(stdout).toMatch(hasGap ? /^Partial undo .*\n +Not covered: /s : /^Restored checkpoint/);
    if (!hasGap) expect(picture(top)).toEqual(before);
    expect(readdirSync(cwd)).not.toContain("first");
    said.add(hasGap);
  }
  expect(said.size).toBe(2);
});
