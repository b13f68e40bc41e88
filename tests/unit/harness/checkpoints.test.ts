import { execFileSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { CheckpointStore, type StoreOptions } from "@/lib/engines/harness/node/checkpoints";
import { createGate } from "@/lib/engines/harness/node/gate";
import { scratch } from "../cli/scratch";
import { picture } from "./workshop";

vi.mock("node:fs/promises", async (original) => {
  const files = await original<typeof import("node:fs/promises")>();
  return { ...files, copyFile: vi.fn(files.copyFile) };
});

function workshop(options: StoreOptions = {}) {
  const { root, home, cwd, write } = scratch();
  const folder = join(root, "store");
  const store = new CheckpointStore({ folder, ...options });
  const gate = createGate({ home, cwd, checkpoints: store, policy: { mode: "auto-accept" } });
  const shell = gate.wrap(
    (_, { command }: { command: string }) =>
      void execFileSync("bash", ["--norc", "-c", command], {
        cwd,
        env: { PATH: process.env.PATH, HOME: home } as never,
      }),
  );
  const read = (name: string) => readFileSync(join(cwd, name), "utf8");
  return {
    home,
    cwd,
    folder,
    store,
    gate,
    write,
    read,
    run: (command: string) => shell("Bash", { command }),
  };
}

test.each([
  "echo new > a.txt",
  "echo new >> a.txt 2> errors.log",
  "{ echo 1; echo 2; } > a.txt",
  "cat > a.txt <<EOF\nnew\nEOF",
  "echo new > ~/.profile",
  'echo new > "$HOME/.profile"',
  "echo new > 'odd [name].txt'",
  "echo new > link",
  "echo new > dangling",
  "echo new > shortcut/a.txt",
  "sed -i.bak s/one/1/ a.txt",
  "sed -i.bak -e s/o/0/ -e s/e/3/ a.txt b.txt",
  "echo new | tee a.txt new.txt",
  "echo new | tee -a b.txt",
  "rm a.txt run.sh",
  "rm -- -dash",
  "rm link",
  "rm dangling",
  "rm -r src",
  "rm -r shortcut",
  "rm *.txt",
  "rm sr*/a.txt",
  "rm [ab].txt",
  "rm {a,b}.txt",
  "rm -r sr*",
  "rm l*k",
  "rm -r sh*",
  "rm dang*",
  "rm src/'[id]'/*",
  "mv a.txt b.txt",
  "mv a.txt src",
  "mv a.txt new.txt",
  "mv a.txt b.txt src/",
  "mv src lib",
  "mv a.{txt,old}",
  "mv *.txt src",
  "mv a.txt shortcut",
  "cp a.txt b.txt",
  "cp a.txt link",
  "cp b.txt src",
  "cp -r src copy",
  "cp -R src/. .",
  "cp src/* . 2>/dev/null; true",
  "cp a.txt{,.bak}",
  "cd src && echo new > a.txt",
  "(cd src); echo new > a.txt",
  "bash -c 'cd src; rm a.txt'",
  "env A=1 rm a.txt",
  "echo $(echo new > a.txt)",
])("undo puts everything back after %j, and a second undo redoes it", async (command) => {
  const { home, cwd, write, run, store } = workshop();
  for (const name of [
    "a.txt",
    "b.txt",
    "-dash",
    "odd [name].txt",
    "src/a.txt",
    "src/.hidden",
    "src/[id]/page.ts",
    "../.profile",
  ])
    write(name, `one ${name}\n`);
  chmodSync(write("run.sh", new Uint8Array([0, 255, 13, 10])), 0o751);
  mkdirSync(join(cwd, "src/empty"), 0o750);
  symlinkSync("b.txt", join(cwd, "link"));
  symlinkSync("nowhere", join(cwd, "dangling"));
  symlinkSync("src", join(cwd, "shortcut"));
  const before = picture(home);
  expect(await run(command)).toBeUndefined();
  const after = picture(home);
  expect(after).not.toEqual(before);
  await store.restore();
  expect(picture(home)).toEqual(before);
  await store.restore();
  expect(picture(home)).toEqual(after);
});

test("a file tool's path is saved", async () => {
  const { gate, store, write, read } = workshop();
  write("a.txt", "old");
  const call = gate.wrap((_, input: { file_path: string; content: string }) =>
    write(input.file_path, input.content),
  );
  await call("Write", { file_path: "a.txt", content: "new" });
  await store.restore();
  expect(read("a.txt")).toBe("old");
});

test("repeated edits keep each version", async () => {
  const { run, store, read, cwd } = workshop();
  for (const version of [1, 2, 3]) await run(`echo ${version} > a.txt`);
  await store.restore(2);
  expect(read("a.txt")).toBe("1\n");
  await store.restore(3);
  expect(read("a.txt")).toBe("2\n");
  await store.restore(1);
  expect(existsSync(join(cwd, "a.txt"))).toBe(false);
});

test("a copy into a folder saves only what arrives, so undo leaves later work there alone", async () => {
  const { run, store, write, read } = workshop();
  write("a.txt", "a");
  write("src/work.txt", "old");
  await run("cp a.txt src");
  write("src/work.txt", "later");
  await store.restore();
  expect(read("src/work.txt")).toBe("later");
});

test("a call that changes no file, or is refused, leaves no checkpoint", async () => {
  const { run, store, gate } = workshop();
  await run("echo a > /dev/null 2>&1; echo b | sed s/b/c/");
  expect((await gate.admit("sudo tee a.txt")).isApproved).toBe(false);
  expect(await store.list()).toEqual([]);
});

test("if the snapshot fails, the command does not run", async () => {
  const { run, write, read, folder } = workshop({ maxBytes: 2e6 });
  write("big", "x".repeat(1_000_001));
  expect(await run("rm big")).toMatchObject({
    exitCode: 126,
    stderr: expect.stringMatching(/^Checkpoint failed: .*limit of 1 MB/),
  });
  write("small", "old");
  writeFileSync(folder, "a file where the store should be");
  expect(await run("echo new > small")).toMatchObject({ exitCode: 126 });
  expect([read("big").length, read("small")]).toEqual([1_000_001, "old"]);
});

// Other systems do not allow such a name.
test.runIf(process.platform === "linux")("a file whose name cannot be saved is not removed", async () => {
  const { run, cwd } = workshop();
  mkdirSync(join(cwd, "old"));
  writeFileSync(Buffer.concat([Buffer.from(`${cwd}/old/`), Buffer.from([0xe9])]), "a");
  expect(await run("rm -r old")).toMatchObject({ stderr: expect.stringContaining("not UTF-8") });
  expect(readdirSync(join(cwd, "old"))).toHaveLength(1);
});

test("the store is private, whatever the modes of the files in it", async () => {
  const { store, write, folder } = workshop();
  await store.snapshot([write("a.txt", "a")], "edit");
  const paths = ["", ...readdirSync(folder, { recursive: true, encoding: "utf8" })];
  expect(paths.map((name) => statSync(join(folder, name)).mode & 0o077)).toEqual([0, 0, 0, 0, 0]);
});

test.each([[{ maxCount: 2 }], [{ maxBytes: 25_000 }]])(
  "with %j the oldest checkpoints go first",
  async (limit) => {
    const { store, write, folder } = workshop(limit);
    for (let round = 0; round < 4; round++)
      await store.snapshot([write("a.txt", "x".repeat(10_000))], "edit");
    expect(readdirSync(folder)).toEqual(["3", "4"]);
  },
);

test("the oldest checkpoint of a full store can still be restored", async () => {
  const { store, write, read } = workshop({ maxCount: 2 });
  for (const text of ["1", "2"]) await store.snapshot([write("a.txt", text)], "edit");
  await store.restore(1);
  expect(read("a.txt")).toBe("1");
});

test("snapshots taken at once each get a number", async () => {
  const { store, write } = workshop();
  const taken = await Promise.all([..."abcdefgh"].map((name) => store.snapshot([write(name, name)], name)));
  expect(taken.map(({ id }) => id).sort()).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
});

test("a draft left by a kill is never listed, and is cleared away later", async () => {
  const { store, write, folder } = workshop();
  mkdirSync(join(folder, "draft-x"), { recursive: true });
  utimesSync(join(folder, "draft-x"), 0, 0);
  expect(await store.list()).toEqual([]);
  await store.snapshot([write("a.txt", "a")], "edit");
  expect(readdirSync(folder)).toEqual(["1"]);
});

test.each(["1", "summary.json", "entries.json"])(
  "a checkpoint that lost its file %s restores nothing, and says so",
  async (lost) => {
    const { store, write, read, folder } = workshop();
    await store.snapshot([write("a", "old"), write("b", "old")], "edit");
    write("a", "new");
    rmSync(join(folder, "1", lost));
    await expect(store.restore()).rejects.toThrow(/nothing was restored/);
    expect(read("a")).toBe("new");
  },
);

test("after an undo fails on a full disk, the next undo finishes it", async () => {
  const { run, store, write, home } = workshop();
  for (const name of ["a", "b"]) write(name, name);
  const before = picture(home);
  await run("rm a b");
  const copy = vi.mocked(copyFile);
  copy.mockImplementationOnce(copy.getMockImplementation()!).mockRejectedValueOnce(new Error("ENOSPC"));
  await expect(store.restore()).rejects.toThrow(/stopped part-way, so checkpoint 1 is not restored: ENOSPC/);
  expect((await store.restore()).restored.id).toBe(1);
  expect(picture(home)).toEqual(before);
});

test("a call with nothing to save takes no number, and holds up an undo only until the next checkpoint", async () => {
  const { run, gate, store } = workshop();
  await gate.admit("make");
  await expect(store.restore()).rejects.toThrow(/Nothing was restored.*make/);
  await run("echo new > a.txt");
  expect((await store.restore()).restored.id).toBe(1);
});
