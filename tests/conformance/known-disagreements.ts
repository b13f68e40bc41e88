/** Each recorded call that the engine gets wrong, and why. The suite fails on a new one, and on one that is mended. */
export const KNOWN_DISAGREEMENTS: { topic: string; reason: string; calls: string[] }[] = [
  {
    topic: "powershell",
    reason: "The program prompts for a denied file only if it exists. We cannot see that, and say ask.",
    calls: ["PowerShell git blame .env", "PowerShell git grep x .env"],
  },
  {
    topic: "powershell",
    reason:
      "A block on reads outside spares a wildcard inside, and an exact rule allows a hashtable. We say ask.",
    calls: ["PowerShell gc *.md", "PowerShell foo @{a=1}"],
  },
  {
    topic: "sandbox",
    reason: "The sandbox spares this the prompt. We take its == for an argument that could set a variable.",
    calls: ["test a == b"],
  },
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
    topic: "unsplit-lines",
    reason:
      "An exact allow with && in it also matches between pipes, and any exact rule behind a wrapper. We try those on the whole line only.",
    calls: ["ls | a && b", "timeout 5 a $X && b"],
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
];

/** Each call for which we agree on the decision and give another kind of reason. */
export const OTHER_REASONS: { topic: string; reason: string; calls: (string | RegExp)[] }[] = [
  {
    topic: "sandbox",
    reason:
      "The program gives the lack of a rule, and for a retry the retry itself. We give the &, and the ask rule.",
    calls: ["docker run a &", "ls"],
  },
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
];
