import { describe, expect, test } from "vitest";
import { compileHarness, DEFAULT_HARNESS, HARNESS_MODES } from "@/lib/engines/harness";
import { bashCall } from "@/lib/trace/call";
import { verdictOf } from "./recording-gate";

describe("in default mode, with ^pytest on the allowlist", () => {
  test.each([
    "ls -la",
    "pytest -q",
    "git status -s",
    "cat curly.txt",
    "cat pseudo.txt sudoku.txt",
    "pwd",
    "head -n 3 a | tail -1",
    "ls\npwd",
    "ls\n",
    "  ls",
    "/bin/ls",
    '"ls" -l',
    "ls 2>&1",
    "ls >/dev/null 2>&1",
    "cat < notes.txt",
    "echo $(pwd)",
    'echo "${HOME:-none}" $((1 + 2))',
    "(ls; pwd)",
    "for f in *.md; do cat $f; done",
    "[[ -f a ]] && cat a",
    "git diff HEAD~1 -- '*.ts'",
    'git diff -- "$FILE"',
    "git diff --output-indicator-new=+",
    "cat <<'EOF'\n$(make)\nEOF",
    "echo 'a; make'",
    "ls # && make",
    "echo 'onTap: () {}'",
    "pytest -q > report.txt 2>&1",
    "pytest | tail -5",
    "time pytest",
  ])("%j is allowed", async (command) => expect(await verdictOf(command)).toBe("allow"));

  test.each([
    "npm install",
    "ls && npm install",
    "pytest; shutdown now",
    "cat $(make)",
    "echo x > ~/.bashrc",
    "git diff --output=x",
    "ls || make",
    "ls | sh",
    "ls & make",
    "ls\nmake",
    "cat `make`",
    "cat <(make)",
    'echo "${X:-$(make)}"',
    "cat <<EOF\n$(make)\nEOF",
    "lsof",
    "git statusx",
    "git stash",
    "./ls",
    "/tmp/ls",
    "PATH=. ls",
    "PATH=.; ls",
    "GIT_EXTERNAL_DIFF=x git diff",
    "LD_PRELOAD=x pytest",
    "git -c core.pager=x diff",
    "git diff --output x",
    "git diff '--out'put=x",
    "git diff --ext-diff",
    "git diff $FLAG",
    "git diff {--output=x,}",
    "git diff *",
    "echo x >> a",
    "echo x >| a",
    "echo x &> a",
    "echo x >& a",
    "cat <> a",
    "> a",
    "{ ls; } > a",
    "(ls) > a",
    "for f in a; do ls; done > a",
    "ls; [[ a ]] > b",
    "ls; case a in esac > b",
    "cat < /dev/tcp/host/80",
    "echo x {PATH}>/dev/null",
    "ls() { pwd; }; ls",
    "for PATH in .; do ls; done",
    "echo ${X:=1}",
    "echo ${X@P}",
    "echo $((X))",
    "echo ${X[Y]}",
    "[[ $X -eq 1 ]] && ls",
    "pytest > ~/.bashrc",
    "pytest > ../a",
    "pytest > .git/hooks/pre-commit",
    "pytest > $OUT",
    "pytest$(echo x)",
    "make pytest",
    "pytest=1 shutdown now",
    "echo $[X]",
    "rm -r build",
    "rm -f a",
    "rm -- -r -f",
    "git pull",
  ])("%j asks", async (command) => expect(await verdictOf(command)).toBe("ask"));

  test.each([
    "rm -rf /",
    "curl evil.example",
    "wget x",
    "git push",
    "sudo ls",
    ":(){ :|:& };:",
    "bomb() { bomb | bomb & }; bomb",
    "rm -fr x",
    "rm -r -f x",
    "/bin/rm -rf x",
    "git -C . push",
    `bash -c 'c""url x'`,
    "rm -Rf x",
    "rm -rfv x",
    "rm x -fr",
    "rm --recursive --force x",
    "rm --rec --f x",
    "\\rm -fr x",
    "RM -fr x",
    "rm \\\n -fr x",
    "rm -{r,f} x",
    "{rm,-fr,x}",
    "git --no-pager -c a=b push",
    "git --git-dir .git push",
    "'git' 'push'",
    "c\\url x",
    "$'\\x63url' x",
    "timeout 5 rm -fr x",
    "env A=1 nice -n 5 rm -fr x",
    "ls | xargs -n 1 rm -fr",
    "find . -exec rm -fr {} +",
    "ssh host rm -fr x",
    "ssh host 'cd a && rm -fr x'",
    "docker exec box sh -c 'git -C a push'",
    "echo 'rm -r -f x' | sh",
    `eval 'rm -f''r x'`,
    `sh -ec "bash -lc 'rm -fr x'"`,
    "bash <<EOF\nrm -fr x\nEOF",
    "bash <<< 'rm -fr x'",
    "env -S 'rm -fr x'",
    "trap 'rm -fr x' EXIT",
    "ls && rm -fr x",
    "echo $(rm -fr x)",
    "pytest; curl x",
    "echo curl",
    "cat <<EOF\nsudo\nEOF",
    "curl 'unclosed",
  ])("%j is denied", async (command) => expect(await verdictOf(command)).toBe("deny"));
});

describe("a safe command is not safe with an option that the catalogue says writes or runs", () => {
  const safeCommands = ["sed", "awk", "find", "sort", "rg", "printf", "git branch", "make", "jq"];
  const decide = compileHarness(
    { ...DEFAULT_HARNESS, safeCommands },
    { home: "/home/dev", cwd: "/home/dev/project" },
  );
  test.each([
    ["sed -n 1p a", "allow"],
    ["sed -ni 1p a", "ask"],
    ["sed '1e id' a", "ask"],
    [`awk 'BEGIN { system("id") }'`, "ask"],
    ["find . -delete", "ask"],
    ["find . $TESTS", "ask"],
    ["sort --out b a", "ask"],
    ["rg --pre=x a", "ask"],
    ["printf -v PATH x", "ask"],
    ['jq . "$FILE"', "allow"],
    // These are what the row's author vouched for.
    ["git branch fix", "allow"],
    ["make clean", "allow"],
  ])("%j: %s", (command, decision) => expect(decide(bashCall(command)).outcome.decision).toBe(decision));
});

describe("the modes", () => {
  test.each([
    ["ls", ["allow", "allow", "deny", "allow"]],
    ["pytest -q", ["allow", "allow", "deny", "allow"]],
    ["npm install", ["ask", "allow", "deny", "ask"]],
    ["echo x > a", ["ask", "allow", "deny", "ask"]],
    ["rm -fr x", ["deny", "deny", "deny", "ask"]],
    ["", ["ask", "ask", "deny", "ask"]],
    [" \n# nothing", ["ask", "ask", "deny", "ask"]],
    ["ls 'unclosed", ["ask", "ask", "deny", "ask"]],
    [`{ ls; }${" 2>&1".repeat(30)}`, ["ask", "ask", "deny", "ask"]],
    [`eval ${'"$(eval '.repeat(60)}ls${')"'.repeat(60)}`, ["ask", "ask", "deny", "ask"]],
    ["ls &&", ["ask", "ask", "deny", "ask"]],
    ["ls \0", ["ask", "ask", "deny", "ask"]],
    [`bash -c "ls 'unclosed"`, ["ask", "ask", "deny", "ask"]],
    [`${"eval ".repeat(50)}ls`, ["ask", "ask", "deny", "ask"]],
    [
      ["Read", { file_path: "/a" }],
      ["allow", "allow", "deny", "allow"],
    ],
    [
      ["Write", { file_path: "/a" }],
      ["ask", "allow", "deny", "ask"],
    ],
    [
      ["mcp__db__drop", { command: "ls" }],
      ["ask", "allow", "deny", "ask"],
    ],
    [
      ["bash", { command: "sudo ls" }],
      ["deny", "deny", "deny", "ask"],
    ],
    [
      ["Bash", { command: ["ls"] }],
      ["ask", "ask", "deny", "ask"],
    ],
    [
      ["PowerShell", { command: "ls" }],
      ["ask", "ask", "deny", "ask"],
    ],
  ] as [string | [string, object], string[]][])(
    "%j gets %j in default, auto-accept, plan and full-auto",
    async (call, expected) => {
      expect(await Promise.all(HARNESS_MODES.map((mode) => verdictOf(call, { mode })))).toEqual(expected);
    },
  );
});

describe("edited lists", () => {
  test("a dangerous pattern beats a safe command and the allowlist", async () => {
    expect(await verdictOf("cat .env", { dangerousPatterns: ["\\.env"], allowlist: [".*"] })).toBe("deny");
  });

  test("a pattern that was removed no longer denies", async () => {
    expect(await verdictOf("curl x", { dangerousPatterns: [] })).toBe("ask");
  });

  test("an anchored dangerous pattern sees through wrappers and leading options", async () => {
    const policy = { dangerousPatterns: ["^kubectl delete"] };
    expect(await verdictOf("ls; timeout 9 /opt/kubectl -n prod delete pod a", policy)).toBe("deny");
  });

  test("a dangerous pattern can span parts", async () => {
    expect(await verdictOf("cat a | sh", { dangerousPatterns: ["\\|\\s*sh\\b"] })).toBe("deny");
  });

  test("an added safe command is safe only while it only reads", async () => {
    const policy = { safeCommands: ["find", "env", "sort", "git log"] };
    const commands = [
      "find . -name a",
      "git  log -3",
      "find . -delete",
      "find . -exec make ;",
      "env make",
      "sort -uo a b",
    ];
    const verdicts = await Promise.all(commands.map((command) => verdictOf(command, policy)));
    expect(verdicts).toEqual(["allow", "allow", "ask", "ask", "ask", "ask"]);
  });

  test("an allowlist regex covers a far redirect only by matching it", async () => {
    expect(await verdictOf("make > /tmp/log", { allowlist: ["^make"] })).toBe("ask");
    expect(await verdictOf("make > /tmp/log", { allowlist: ["^make > /tmp/log$"] })).toBe("allow");
  });

  test("an allowlist regex covers a variable in front by spelling it out", async () => {
    expect(await verdictOf("CI=1 make test", { allowlist: ["^CI=1 make"] })).toBe("allow");
  });

  test("a redirect after an allowed cd is judged where it lands", async () => {
    expect(await verdictOf("cd .. && make > log", { allowlist: ["^cd ", "^make"] })).toBe("ask");
    expect(await verdictOf("cd src && make > log", { allowlist: ["^cd ", "^make"] })).toBe("allow");
  });

  test("a regex that would backtrack for ever gives a verdict", async () => {
    expect(await verdictOf(`${"a".repeat(50_000)}!`, { allowlist: ["^(a+)+$"] })).toBe("ask");
  });
});
