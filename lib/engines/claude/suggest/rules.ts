import { parseShell } from "../../../shell/bash/parse";
import { leadingWords } from "../../../shell/leading-words";
import { isWithin, resolvePath } from "../../../shell/paths";
import { callOf, subjectOf, type Call } from "../../../trace/call";
import { type Outcome, type Trace } from "../../../trace/trace";
import { domainRule, pathAnchors, pathRule, spellRule } from "../builder/spell";
import { deciderOfRules, type RulePlace } from "../builder/try-rule";
import { EDITING_TOOLS, READING_TOOLS } from "../tools";
import { projectOf } from "../context";

// Every rule that whyask offers for a call is spelt here: in the builder, in fixes, in advice and in Replay.

export interface RuleChoice {
  readonly rule: string;
  /** How much of the call the rule keeps: "git push", "the exact line". */
  readonly label: string;
  /** The one that most people want: `git push *` for `git push origin main`. */
  readonly isUsual?: boolean;
}

export interface ChoiceGroup {
  /** The call, or one part of a compound command. */
  readonly call: Call;
  /** From the broadest to the narrowest. */
  readonly choices: readonly RuleChoice[];
}

/** A program and its subcommands come to about this many words. */
const MAX_KEPT_WORDS = 4;

/** Whether the tool has command rules of its own. */
export function isShell(tool: string): boolean {
  return tool === "Bash" || tool === "PowerShell";
}

/** Monitor obeys the rules for Bash. */
function ruleToolOf(tool: string): string {
  return isShell(tool) ? tool : "Bash";
}

export function prefixRule(tool: string, words: string): string {
  return spellRule(tool, `${words} *`);
}

/** The program and its subcommands, with any arguments: `Bash(gh pr view *)` for `gh pr view 7`. */
export function usualCommandRule(tool: string, seenAs: string): string | undefined {
  const words = leadingWords(seenAs);
  return words === "" || /[*=]/.test(words) ? undefined : prefixRule(tool, words);
}

/** Absent for a line with a `*`, which would be a wildcard in the rule. */
export function exactCommandRule(tool: string, line: string): string | undefined {
  return line.includes("*") ? undefined : spellRule(ruleToolOf(tool), line);
}

/** `Edit(src/**)` for an edit of `src/app/page.ts`. Never a path outside `cwd`, nor all of a tool that takes a path. */
function usualToolRule(call: Call, cwd: string | undefined): string | undefined {
  const { tool } = call;
  const subject = subjectOf(call);
  if (tool === "WebFetch") return domainRule(subject);
  if (tool === "Skill") return spellRule(tool, subject);
  if (tool === "WebSearch" || tool.startsWith("mcp__")) return tool;
  if (!EDITING_TOOLS.has(tool) || !cwd || !isWithin(subject, cwd)) return undefined;
  const topFolder = /^\/([\w-]+)\//.exec(subject.slice(cwd.length))?.[1];
  return topFolder && spellRule("Edit", `${topFolder}/**`);
}

function commandChoices(tool: string, line: string, seenAs: string): RuleChoice[] {
  const words = seenAs.split(" ").slice(0, MAX_KEPT_WORDS);
  const firstOdd = words.findIndex(
    (word) => !(tool === "PowerShell" ? /^[\w%+=:./\\~-]+$/ : /^[\w@%+=:,./~-]+$/).test(word),
  );
  const prefixes = words
    .slice(0, firstOdd < 0 ? undefined : firstOdd)
    .map((_, index) => words.slice(0, index + 1).join(" "));
  // A `*` in the line would be a wildcard in the rule, and no escape makes the rule exact.
  const label = line.includes("*") ? "the whole line, with its * as a wildcard" : "the exact line";
  return [
    ...prefixes
      .filter((kept) => !/(^| )\w+=\S*$/.test(kept))
      .map((kept) => ({ rule: prefixRule(tool, kept), label: kept, isUsual: kept === leadingWords(seenAs) })),
    { rule: spellRule(tool, line), label },
  ];
}

function pathChoices(tool: "Read" | "Edit", subject: string, { source, context }: RulePlace): RuleChoice[] {
  const path = resolvePath(subject, context);
  const inProject = source === "user" || source === "flag" ? "cwd" : "source";
  // A relative rule would follow the shell, so it is not offered after a `cd`.
  const isInProject =
    isWithin(path, projectOf(context)) && (inProject === "source" || context.cwd === projectOf(context));
  const id = isInProject ? inProject : isWithin(path, context.home) ? "home" : "root";
  return pathAnchors(source, context)
    .filter((anchor) => anchor.id === id)
    .flatMap((anchor) => {
      const relative = path.slice(anchor.folder.length).replace(/[*?[\]\\]|(?<=^\/?)[!#]/g, "\\$&");
      const folder = relative.slice(0, relative.lastIndexOf("/") + 1);
      const extension = /[^/](\.\w+)$/.exec(relative)?.[1];
      return [
        { rule: pathRule(tool, anchor, `${folder}**`), label: "everything in its folder" },
        ...(extension
          ? [
              {
                rule: pathRule(tool, anchor, `${folder}**/*${extension}`),
                label: `${extension} files in its folder`,
              },
            ]
          : []),
        { rule: pathRule(tool, anchor, relative), label: "this path" },
      ];
    });
}

function otherChoices(call: Call, place: RulePlace): RuleChoice[] {
  const { tool } = call;
  const subject = subjectOf(call);
  const server = /^mcp__.+?__/.exec(tool)?.[0];
  if (server)
    return [
      { rule: `${server}*`, label: "every tool of the server" },
      { rule: tool, label: "this tool" },
    ];
  const whole = { rule: tool, label: "every use of the tool" };
  if (subject === "") return [whole];
  if (READING_TOOLS.has(tool)) return pathChoices("Read", subject, place);
  if (EDITING_TOOLS.has(tool)) return pathChoices("Edit", subject, place);
  if (tool !== "WebFetch") return [whole, { rule: spellRule(tool, subject), label: "this name" }];
  const siblings = domainRule(subject).replace(/domain:[^.]+(?=\..+\.)/, "domain:*");
  return [
    whole,
    { rule: siblings, label: "the domain's subdomains" },
    { rule: domainRule(subject), label: "this host" },
  ];
}

function groupsOf(call: Call, place: RulePlace): ChoiceGroup[] {
  if (!isShell(call.tool)) {
    const usual = usualToolRule(call, place.context.cwd);
    return [
      {
        call,
        choices: otherChoices(call, place).map((choice) => ({ isUsual: choice.rule === usual, ...choice })),
      },
    ];
  }
  const command = subjectOf(call);
  const parts = new Map(
    deciderOfRules(
      [],
      place,
    )(call).parts.map(({ range, seenAs }) => [command.slice(range.start, range.end), seenAs]),
  );
  return [...parts].map(([line, seenAs]) => ({
    call: callOf(call.tool, line),
    choices: commandChoices(call.tool, line, seenAs),
  }));
}

/** Rules that keep more or less of a call, a group for each part of a command. The engine confirms that each matches. */
export function ruleChoices(call: Call, place: RulePlace): ChoiceGroup[] {
  return groupsOf(call, place).flatMap((group) => {
    const distinct = [...new Map(group.choices.map((choice) => [choice.rule, choice])).values()];
    const rules = distinct.map(({ rule }) => rule);
    const { matches } = deciderOfRules(rules, place)(group.call);
    const choices = distinct.filter(({ rule }) => matches.some((match) => match.rule.text === rule));
    return choices.length > 0 ? [{ call: group.call, choices }] : [];
  });
}

/** A program and its subcommands. A prefix that ends in a file name or a flag is hardly wider than the exact line. */
const SUBCOMMAND_RULE = /^\w+\((\w+=\S* )*\S+( [a-z][a-z-]*)* \*\)$/;

/** Rules for one simple call: the exact call, then its subcommands, then its program. */
export function rulesFor(call: Call, place: RulePlace, [group] = ruleChoices(call, place)): string[] {
  return (group?.choices ?? [])
    .map(({ rule }) => rule)
    .toReversed()
    .filter((rule, index) => index === 0 || !isShell(call.tool) || SUBCOMMAND_RULE.test(rule));
}

function withoutRedirects(tool: string, command: string): string {
  // An allow rule for PowerShell has to match the redirects too.
  const [part] = tool === "PowerShell" ? [] : parseShell(command).parts;
  if (!part?.redirects.length) return command;
  return [...part.assignments, ...part.words].map(({ text }) => text).join(" ");
}

/** Each part as a call of its own. A call that has no parts stands for itself. */
export function piecesOf(trace: Trace): { call: Call; outcome: Outcome }[] {
  const pieces = trace.parts.map(({ range, outcome }) => ({
    call: callOf(
      trace.call.tool,
      withoutRedirects(trace.call.tool, subjectOf(trace.call).slice(range.start, range.end)),
    ),
    outcome,
  }));
  return pieces.length > 0 ? pieces : [trace];
}
