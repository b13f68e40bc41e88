import { expect, test } from "vitest";
import { parseShell } from "@/lib/shell/bash/parse";
import { splitCommands } from "@/lib/shell/bash/split";

test("every simple command is a part, in source order, with what encloses it", () => {
  const { parts } = parseShell('A=1 ls "a b" | cat $(make) > out; for f in a; do x; done');
  expect(
    parts.map(({ operator, words, within }) => [
      operator,
      words.map(({ value }) => value),
      within.map(({ kind }) => kind),
    ]),
  ).toEqual([
    ["", ["ls", "a b"], ["pipeline"]],
    ["|", ["cat", "$(make)"], ["pipeline"]],
    ["", ["make"], ["pipeline", "substitution"]],
    [";", ["x"], ["for"]],
  ]);
});

test.each([
  ["ls\n\n# note\npwd; ls\r\n", ["ls", "pwd; ls"]],
  ["cat <<'E'\na\nb\nE\nls", ["cat <<'E'\na\nb\nE", "ls"]],
  ["echo 'a\nb' &&\n  ls \\\n -l\npwd", ["echo 'a\nb' &&\n  ls \\\n -l", "pwd"]],
  ["for f in a; do\n  ls\ndone\nmake &", ["for f in a; do\n  ls\ndone", "make &"]],
  ["ls\nfi\npwd", ["ls", "fi", "pwd"]],
])("%j splits where the shell would", (text, commands) => {
  expect(splitCommands(text)).toEqual(commands);
});
