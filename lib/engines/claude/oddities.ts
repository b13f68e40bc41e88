import type { Call } from "../../trace/call";
import type { Decision } from "../../trace/decision";
import type { Mode } from "./context";

/** A call under a few rules in a headless run, and what Claude Code was recorded to decide. */
export interface OddityExample {
  /** A string is a Bash command. */
  readonly call: string | Call;
  readonly allow?: readonly string[];
  readonly ask?: readonly string[];
  readonly deny?: readonly string[];
  readonly additionalDirectories?: readonly string[];
  /** Absent: default. */
  readonly mode?: Mode;
  readonly decision: Decision;
}

/** Something that Claude Code does for no evident reason. */
export interface Oddity {
  /** Backticks mark code. */
  readonly summary: string;
  readonly example: OddityExample;
  /** What to change in the example to get the decision that one would expect. */
  readonly unlike: Partial<OddityExample> & Pick<OddityExample, "decision">;
  /** A change that looks harmless and that loosens a decision through this. A comparison has to search for it. */
  readonly loosensBy?: "a new ask" | "a lost allow" | "a narrower allow";
  /** The calls that a proof leaves out because of it. */
  readonly unproved?: string;
}

const message = (text: string): string => `tool -m "$(cat <<'EOF'\n${text}\nEOF\n)"`;
const inProject = (name: string): string => `/home/dev/project/${name}`;
const TOOL = ["Bash(tool *)"];

/**
 * The code that models each of these cites it by name. Its recording is the two scenarios of that name in
 * tests/conformance/decisions/oddities.jsonl.
 */
export const ODDITIES = {
  // The order of checks.
  "exact-ask-beats-prefix-deny": {
    summary: "An exact ask rule is checked before a prefix deny.",
    example: { call: "tool run", ask: ["Bash(tool run)"], deny: TOOL, decision: "ask" },
    unlike: { ask: [], decision: "deny" },
    loosensBy: "a new ask",
  },
  "background-beats-allow": {
    summary: "A whole-tool allow lifts the prompt for `&` only if no other rule allows the command.",
    example: { call: "tool run &", allow: ["Bash"], decision: "allow" },
    unlike: { allow: ["Bash", ...TOOL], decision: "ask" },
    loosensBy: "a lost allow",
  },
  "redirect-hides-protected": {
    summary:
      "Outside a pipe, a command that also redirects its output prompts for that, and not for a protected path.",
    example: { call: "touch .git/a > out", allow: ["Bash"], decision: "allow" },
    unlike: { call: "touch .git/a", decision: "ask" },
  },
  "group-hides-protected": {
    summary: "A command in parentheses prompts for those, and not for a protected path.",
    example: { call: "(touch .git/a)", allow: ["Bash"], decision: "allow" },
    unlike: { call: "touch .git/a", decision: "ask" },
  },
  "open-substitution-critical": {
    summary: "A `$(` that is never closed counts as a critical removal.",
    example: { call: "tool $(a", mode: "bypassPermissions", decision: "ask" },
    unlike: { call: 'tool "a', decision: "allow" },
  },
  "cd-in-place-dropped": {
    summary: "No rule sees a `cd` that spells out the working directory.",
    example: { call: "cd /home/dev/project && ls", deny: ["Bash(cd *)"], decision: "allow" },
    unlike: { call: "cd . && ls", decision: "deny" },
  },

  // Rules for the whole line.
  "unsplit-only-if-prompting": {
    summary:
      "Ask and deny rules are tried on the unsplit line only if it would prompt without the whole-tool allow.",
    example: {
      call: "a x | b",
      allow: ["Bash", "Bash(a *)", "Bash(b *)"],
      deny: ["Bash(a * | b)"],
      decision: "allow",
    },
    unlike: { allow: ["Bash"], decision: "deny" },
    loosensBy: "a narrower allow",
    unproved: "a line that a rule matches only because a wildcard runs on from one command into the next",
  },
  "ask-hides-line-deny": {
    summary: "An ask rule for one command of a pipe keeps a deny for the whole pipe from being tried.",
    example: { call: "a x | b", ask: ["Bash(a *)"], deny: ["Bash(a * | b)"], decision: "ask" },
    unlike: { ask: [], decision: "deny" },
    loosensBy: "a new ask",
  },
  "exact-line-not-piped": {
    summary: "An allow rule that spells out a whole line does not count if the line has a pipe.",
    example: { call: "a | b", allow: ["Bash(a | b)", "Bash(a && b)"], decision: "ask" },
    unlike: { call: "a && b", decision: "allow" },
  },
  "exact-line-needs-two": {
    summary:
      "An allow rule that spells out a whole line lifts a safety check only if a second command is stopped too.",
    example: { call: "a > out && b", allow: ["Bash(a > out)", "Bash(a > out && b)"], decision: "allow" },
    unlike: { call: "a > out", decision: "ask" },
  },
  "exact-line-beats-later-ask": {
    summary: "An allow rule that spells out a whole line beats an ask rule for a later command.",
    example: { call: "a $X && b", allow: ["Bash(a $X && b)"], ask: ["Bash(b *)"], decision: "allow" },
    unlike: { ask: ["Bash(a *)"], decision: "ask" },
  },
  "message-cat-matched": {
    summary:
      "A rule for `cat` sees the `cat` of a heredoc message only on a line that cannot be read in full.",
    example: { call: `${message("a\nb")} $X`, allow: TOOL, deny: ["Bash(cat *)"], decision: "deny" },
    unlike: { call: message("a\nb"), decision: "allow" },
  },

  // Built-in approvals.
  "approval-needs-plain-line": {
    summary: "Read-only commands prompt when they stand on two lines.",
    example: { call: "ls\npwd", decision: "ask" },
    unlike: { call: "ls; pwd", decision: "allow" },
  },
  "equals-not-plain": {
    summary: "An unquoted `=` that follows no letter or digit costs a line its built-in approvals.",
    example: { call: "echo =====", decision: "ask" },
    unlike: { call: "echo -----", decision: "allow" },
  },
  "quotes-uncover-wildcard": {
    summary: "Inside a quoted substitution, a command's own double quotes do not hide a wildcard.",
    example: { call: 'echo "n: $(find . -name "*.ts")"', allow: ["Bash(find *)"], decision: "ask" },
    unlike: {
      call: 'echo "n: $(find . -name "*.ts")"',
      allow: ["Bash(find *)", "Bash(echo *)"],
      decision: "allow",
    },
  },
  "jq-option-after-filter": {
    summary: "`jq` is read-only only with its options before the filter.",
    example: { call: "jq . a -r", decision: "ask" },
    unlike: { call: "jq -r . a", decision: "allow" },
  },
  "touch-without-options": {
    summary: "acceptEdits mode accepts `touch` only with no option.",
    example: { call: "touch -c a", mode: "acceptEdits", decision: "ask" },
    unlike: { call: "touch a", decision: "allow" },
  },
  "sed-file-as-script": {
    summary: "acceptEdits mode refuses `sed -i` on a file whose name could be read as a risky script.",
    example: { call: "sed -i s/a/b/ web.ts", mode: "acceptEdits", decision: "ask" },
    unlike: { call: "sed -i s/a/b/ app.ts", decision: "allow" },
  },

  // Auto mode.
  "headless-critical-denied": {
    summary: "Headless auto mode denies a critical removal, unless an ask rule matches the line.",
    example: { call: "a && rm -rf /", ask: ["Bash(a *)"], mode: "auto", decision: "ask" },
    unlike: { ask: [], decision: "deny" },
    loosensBy: "a new ask",
  },
  "headless-unplain-denied": {
    summary:
      "Headless auto mode denies a line that only lacks being plain, and sends a less allowed one to the classifier.",
    example: { call: "ls\ntool", mode: "auto", decision: "classifier" },
    unlike: { allow: TOOL, decision: "deny" },
    unproved:
      "a read-only command on a line with a line break or other shell syntax, which can go to the classifier once a command beside it is no longer allowed",
  },
  "auto-edits-need-plain-line": {
    summary:
      "Auto mode accepts a redirect into the project only on a plain line, even if rules allow every command.",
    example: { call: "tool > out\ntool", allow: TOOL, mode: "auto", decision: "deny" },
    unlike: { call: "tool > out; tool", decision: "allow" },
  },
  "auto-suspends-braces": {
    summary: "Auto mode suspends an allow rule with `{…}` before its wildcard.",
    example: { call: "tool {a} b", allow: ["Bash(tool {a} *)"], mode: "auto", decision: "classifier" },
    unlike: { allow: TOOL, decision: "allow" },
  },

  // What Claude Code's parser can read.
  "one-character-beside": {
    summary: "A quoted substitution passes with two known characters beside it, and not with one.",
    example: { call: 'tool "v$(tool a)"', allow: TOOL, decision: "ask" },
    unlike: { call: 'tool "v-$(tool a)"', decision: "allow" },
  },
  "joined-braces": {
    summary: "Quotes hide braces only if they cover the whole word.",
    example: { call: 'tool --include="*.{ts,tsx}"', allow: TOOL, decision: "ask" },
    unlike: { call: 'tool --include "*.{ts,tsx}"', decision: "allow" },
  },
  "quote-after-brace": {
    summary: "A quote after an open `{` prompts, even in the text of a quoted heredoc.",
    example: { call: "tool <<'EOF'\n{\"a\": 1}\nEOF", allow: TOOL, decision: "ask" },
    unlike: { call: "tool <<'EOF'\n{a: 1}\nEOF", decision: "allow" },
  },
  "message-read-as-awk": {
    summary:
      "A heredoc message prompts if it would run a command as an awk program: `system(`, `@name(`, `| getline`.",
    example: { call: message("a\nAdd @Test(b)"), allow: TOOL, decision: "ask" },
    unlike: { call: message("a\nAdd @Test"), decision: "allow" },
  },
  "quote-after-pipe": {
    summary: 'A heredoc message prompts if it has a `"` after a `|`.',
    example: { call: message('a\n| "b" |'), allow: TOOL, decision: "ask" },
    unlike: { call: message("a\n| 'b' |"), decision: "allow" },
  },
  "lone-equals": {
    summary: "An argument that is only `=` prompts.",
    example: { call: "tool a = b", allow: TOOL, decision: "ask" },
    unlike: { call: "tool a '=' b", decision: "allow" },
  },
  "misplaced-redirect": {
    summary: "A redirect prompts if an argument or a comment follows it.",
    example: { call: "tool 2>/dev/null a", allow: TOOL, decision: "ask" },
    unlike: { call: "tool a 2>/dev/null", decision: "allow" },
  },
  "comment-after-operator": {
    summary: "A comment between `&&` and the next command does not parse.",
    example: { call: "tool a && # then\ntool b", allow: TOOL, decision: "ask" },
    unlike: { call: "tool a &&\ntool b", decision: "allow" },
  },
  "continuation-at-pipe": {
    summary: "A line that is continued with `\\` just before or after a pipe prompts.",
    example: { call: "tool a \\\n | tool b", allow: TOOL, decision: "ask" },
    unlike: { call: "tool a \\\n && tool b", decision: "allow" },
  },

  // Paths.
  "pipe-loses-cd": {
    summary: "A `cd` is not followed if the line has a pipe, unless all of the line only reads.",
    example: { call: "cd ./src && touch a && ls | head", mode: "acceptEdits", decision: "ask" },
    unlike: { call: "cd ./src && touch a && ls", decision: "allow" },
  },
  "quoted-signs-lose-cd": {
    summary: "Nor is it followed beside a pipe if an argument holds `==`, a brace or a `$`, even in quotes.",
    example: { call: 'cd ./src && echo "===" && ls | head', deny: ["Read(.env)"], decision: "ask" },
    unlike: { call: 'cd ./src && echo "---" && ls | head', decision: "allow" },
  },
  "stderr-loses-cd": {
    summary: "A `cd` is not followed to a write if the line has `2>&1`.",
    example: { call: "cd ./src && touch a 2>&1", mode: "acceptEdits", decision: "ask" },
    unlike: { call: "cd ./src && touch a", decision: "allow" },
  },
  "late-option-value-is-path": {
    summary: "After the first operand, the value of an option is taken for a file.",
    example: { call: "grep a src --exclude .env", deny: ["Read(.env)"], decision: "deny" },
    unlike: { call: "grep --exclude .env a src", decision: "allow" },
  },
  "folder-rule-depth": {
    summary: "`src/**` is any `src` folder in a deny or ask rule, and only the top one in an allow rule.",
    example: {
      call: { tool: "Write", input: { file_path: inProject("web/src/a.ts"), content: "" } },
      allow: ["Edit(src/**)"],
      decision: "ask",
    },
    unlike: { allow: [], deny: ["Edit(src/**)"], decision: "deny" },
  },
  "double-slash-directory": {
    summary: "An additional directory that begins with `//`, as an absolute path in a rule does, is ignored.",
    example: { call: "ls /tmp", additionalDirectories: ["//tmp"], decision: "ask" },
    unlike: { additionalDirectories: ["/tmp"], decision: "allow" },
  },
  "ask-by-name": {
    summary: "A deny rule can name a subagent type or a skill, and an ask rule cannot.",
    example: {
      call: { tool: "Agent", input: { subagent_type: "Explore", description: "a", prompt: "a" } },
      ask: ["Agent(Explore)"],
      decision: "allow",
    },
    unlike: { ask: [], deny: ["Agent(Explore)"], decision: "deny" },
  },
} as const satisfies Record<string, Oddity>;

export type OddityName = keyof typeof ODDITIES;

type NamesOf<Shape> = {
  [Name in OddityName]: (typeof ODDITIES)[Name] extends Shape ? Name : never;
}[OddityName];

export type LoosenedBy<Edit extends Oddity["loosensBy"]> = NamesOf<{ loosensBy: Edit }>;
export type Unproved = NamesOf<{ unproved: string }>;

function namesWhere<Name extends OddityName>(test: (oddity: Oddity) => boolean): Name[] {
  return Object.entries<Oddity>(ODDITIES).flatMap(([name, oddity]) => (test(oddity) ? (name as Name) : []));
}

export function odditiesLoosenedBy<Edit extends Oddity["loosensBy"]>(change: Edit): LoosenedBy<Edit>[] {
  return namesWhere(({ loosensBy }) => loosensBy === change);
}

export const UNPROVED_ODDITIES = namesWhere<Unproved>(({ unproved }) => unproved !== undefined);
