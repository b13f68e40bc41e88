import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "./scratch";

test("lint names each hook script that cannot start, and runs none", () => {
  const { home, cwd, write, whyask } = scratch();
  chmodSync(write("my hooks/there.sh", "#!/bin/sh\ntouch ran\n"), 0o755);
  write("plain.py", "");
  const reported: [string | object, string][] = [
    ['"$CLAUDE_PROJECT_DIR"/gone.sh --strict', `${cwd}/gone.sh\`, which does not exist`],
    ["${CLAUDE_PROJECT_DIR}/my hooks/there.sh", `${cwd}/my\``],
    ["~/gone.sh", `${home}/gone.sh`],
    ['A=1 python3 -u "$HOME/gone.py" | cat', `${home}/gone.py`],
    ["uv run .claude/gone.py", `${cwd}/.claude/gone.py`],
    ["'$HOME/quoted.sh'", `${cwd}/$HOME/quoted.sh`],
    ["./plain.py", `${cwd}/plain.py\`, which is not executable`],
    [{ command: "node", args: ["${CLAUDE_PROJECT_DIR}/a b.js"] }, `${cwd}/a b.js`],
  ];
  const passed = [
    '"$CLAUDE_PROJECT_DIR/my hooks/there.sh"',
    "python3 plain.py",
    "jq -r .a/b",
    "bash -c 'echo a/b'",
    "node -e 'a/b'",
    "python3 -m a.b",
    "bun run lint",
    "$PLUGIN/gone.sh",
    "cd sub && ./gone.sh",
    "[ -x ./gone.sh ] && ./gone.sh",
    "./gone.sh || true",
  ];
  const hooks = [...reported.map(([hook]) => hook), ...passed].map((hook) => ({
    type: "command",
    ...(typeof hook === "string" ? { command: hook } : hook),
  }));
  write(".claude/settings.json", { hooks: { PreToolUse: [{ matcher: "Bash", hooks }] } });

  const { code, stdout } = whyask(["lint", "--json"]);
  const { findings } = JSON.parse(stdout);
  expect(findings).toMatchObject(
    reported.map(([, path]) => ({ code: "missing-script", message: expect.stringContaining(path) })),
  );
  expect(findings[0].message).toMatch(/^Line 9, column 24: This PreToolUse hook runs /);
  expect([code, existsSync(join(cwd, "ran"))]).toEqual([0, false]);
});
