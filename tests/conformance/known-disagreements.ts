/** Each recorded call that the engine gets wrong, and why. The suite fails on a new one, and on one that is mended. */
export const KNOWN_DISAGREEMENTS: { topic: string; reason: string; calls: string[] }[] = [
  {
    topic: "spellings",
    reason:
      "On a line that it cannot analyse, the program's fallback search misses these. We match the rule and say ask.",
    calls: ["tool run 2>/dev/null x", "tool run x {a,b}", "tool $'run' x"],
  },
  {
    topic: "path-programs",
    reason:
      "The program prompts for a cd with two operands before it tries path rules. We try them first, and say deny.",
    calls: ["cd a sec"],
  },
  {
    topic: "path-arguments",
    reason: "A cd that reaches the working directory through $HOME prompts even under an allow rule.",
    calls: ["cd $HOME/project"],
  },
  {
    topic: "read-only-arguments",
    reason: "A cd that reaches the working directory through $HOME prompts even under an allow rule.",
    calls: ["cd $HOME/project", 'cd "$HOME/project"'],
  },
  {
    topic: "path-arguments",
    reason: "With a Read deny in force, a wildcard followed by .. outlasts a whole-tool allow.",
    calls: ["cat */../../a"],
  },
  {
    topic: "unsplit-lines",
    reason:
      "An exact rule with && in it also matches between pipes, and behind a wrapper. We try it on the whole line only.",
    calls: ["ls | a && b", "timeout 5 a $X && b"],
  },
  {
    topic: "critical-removals",
    reason:
      "The program also guards its own sign-in file against commands that would move a folder above it.",
    calls: ["mv / a"],
  },
  {
    topic: "differential",
    reason:
      "The program's parser fails on this, though Bash accepts it. Ours reads it, and an allow rule matches.",
    calls: ["[ -d a -a -d b ]"],
  },
  {
    topic: "differential",
    reason:
      "The program tries no rule on an unfinished if or while. We try the line's text, and a deny for the keyword matches.",
    calls: ["while true x", "if true"],
  },
  {
    topic: "differential",
    reason: "Behind both a variable and a wrapper, these lose their read-only standing, though ls keeps it.",
    calls: ["CI=1 timeout 30 which node", "CI=1 timeout 30 date"],
  },
  {
    topic: "differential",
    reason:
      "A deny ending in :* that spells out the whole command beats an exact ask. We rank it as any prefix deny.",
    calls: ["node --version"],
  },
  {
    topic: "differential",
    reason:
      "The program follows a cd along ; to a read in the third command. We lose track after the second, and say ask.",
    calls: ["cd .; docker ps; sed -n 1p app/a", "cd .; ls; cat app/a", "cd ./src; ls; cat app/a"],
  },
  {
    topic: "agent-idioms",
    reason: "The last piece of a pipe ends in a continuation that leads nowhere, and the program prompts.",
    calls: ["tool a | tool b \\\n"],
  },
  {
    topic: "agent-idioms",
    reason: "These substitutions are left open too, but our parser reports no error for them.",
    calls: ["tool <<EOF\n$(a\nEOF", "tool $[1"],
  },
  {
    topic: "agent-idioms",
    reason: "The program takes a negative value for an option, and jq is then not read-only.",
    calls: ["jq --argjson b -1 . a"],
  },
  {
    topic: "mode-edges",
    reason:
      "The two block…OutsideWorkingDirectories settings have exceptions of their own for sed and for files in .claude.",
    calls: [
      "sed -i s/a/b/ a",
      "Read /home/dev/.claude/skills/a/SKILL.md",
      "Read /home/dev/.claude/CLAUDE.md",
      "Read /home/dev/.claude/tasks/a",
      "Write /home/dev/project/.claude/settings.json",
    ],
  },
  {
    topic: "differential",
    reason:
      "Behind a pipe, the program sees a protected path past two changes of directory. We stop at those.",
    calls: ["cd src && cd .. && a | tee .git/a"],
  },
  {
    topic: "differential",
    reason:
      "Auto mode suspends Bash(python3 src/a*), though not the like for node or bash. We keep it in force.",
    calls: ["python3 src/a.py"],
  },
  {
    topic: "exact-lines",
    reason:
      "We take these lines for ones that the program cannot read, where an exact allow passes. It reads them, and prompts.",
    calls: [
      "{ a; b; } > out",
      `OUT=$(git show HEAD~1 --stat | sed -n '1,1p'); echo "got $OUT"`,
      `OUT=$(CI=1 timeout 30 sed -i s/a/b/ .github/workflows/ci.yml > ~/out.txt); echo "got $OUT"`,
      `OUT=$(git blame ~/notes/todo.md | tr -d ' ' | tail -n 50); echo "got $OUT"`,
      `time [ -d /home/dev/project ] 2>&1 && jq -r '.name' ./src/app.py | xargs rm | sed 's/a/b/'; echo "on $(date)" | python3 -m json.tool`,
    ],
  },
];

/** Each call for which we agree on the decision and give another kind of reason. */
export const OTHER_REASONS: { topic: string; reason: string; calls: (string | RegExp)[] }[] = [
  {
    topic: "exact-lines",
    reason:
      "The program takes an && with no command after it for a background &. We say that the line does not parse.",
    calls: [/&&[\s\\]*(#|$)/],
  },
  {
    topic: "differential",
    reason: "The program gives the lack of a rule. We list that too, after the &.",
    calls: ["other &"],
  },
  {
    topic: "unsplit-lines",
    reason: "The program gives the &. We list that too, after the variable.",
    calls: ["a $X &"],
  },
  {
    topic: "unsplit-lines",
    reason:
      "The program matches an exact ask behind the wrapper. We try it on the whole line only, and give the variable.",
    calls: ["timeout 5 a $X && b"],
  },
  {
    topic: "path-arguments",
    reason: "The program counts a wildcard followed by .. among the checks that no rule lifts.",
    calls: ["cat */../../a"],
  },
];
