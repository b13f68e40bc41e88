import { EDITING_TOOLS, READING_TOOLS } from "../../engines/claude/tools";
import { isWithin, resolvePath } from "../../shell/paths";
import { bashCall, subjectOf, type Call } from "../../trace/call";
import { domainRule, pathAnchors, pathRule, spellRule } from "./spell";
import { deciderOfRules, type RulePlace } from "./try-rule";

export interface RuleChoice {
  readonly rule: string;
  /** How much of the call the rule keeps: "git push", "the exact line". */
  readonly label: string;
}

export interface ChoiceGroup {
  /** The call, or one part of a compound command. */
  readonly call: Call;
  /** From the broadest to the narrowest. */
  readonly choices: readonly RuleChoice[];
}

/** A program and its subcommands come to about this many words. */
const MAX_KEPT_WORDS = 4;

function commandChoices(tool: string, line: string, seenAs: string): RuleChoice[] {
  const words = seenAs.split(" ").slice(0, MAX_KEPT_WORDS);
  const firstOdd = words.findIndex((word) => !/^[\w@%+=:,./~-]+$/.test(word));
  const prefixes = words
    .slice(0, firstOdd < 0 ? undefined : firstOdd)
    .map((_, index) => words.slice(0, index + 1).join(" "));
  // A `*` in the line would be a wildcard in the rule, and no escape makes the rule exact.
  const label = line.includes("*") ? "the whole line, with its * as a wildcard" : "the exact line";
  return [
    ...prefixes
      .filter((kept) => !/(^| )\w+=\S*$/.test(kept))
      .map((kept) => ({ rule: spellRule(tool, `${kept} *`), label: kept })),
    { rule: spellRule(tool, line), label },
  ];
}

function pathChoices(tool: "Read" | "Edit", subject: string, { source, context }: RulePlace): RuleChoice[] {
  const path = resolvePath(subject, context);
  const inProject = source === "user" || source === "flag" ? "cwd" : "source";
  const id = isWithin(path, context.cwd) ? inProject : isWithin(path, context.home) ? "home" : "root";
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
  if (tool === "PowerShell") return commandChoices(tool, subject, subject);
  if (tool !== "WebFetch") return [whole, { rule: spellRule(tool, subject), label: "this name" }];
  const siblings = domainRule(subject).replace(/domain:[^.]+(?=\..+\.)/, "domain:*");
  return [
    whole,
    { rule: siblings, label: "the domain's subdomains" },
    { rule: domainRule(subject), label: "this host" },
  ];
}

function groupsOf(call: Call, place: RulePlace): ChoiceGroup[] {
  if (call.tool !== "Bash") return [{ call, choices: otherChoices(call, place) }];
  const command = subjectOf(call);
  const parts = new Map(
    deciderOfRules(
      [],
      place,
    )(call).parts.map(({ range, seenAs }) => [command.slice(range.start, range.end), seenAs]),
  );
  return [...parts].map(([line, seenAs]) => ({
    call: bashCall(line),
    choices: commandChoices("Bash", line, seenAs),
  }));
}

/** Rules that keep more or less of a call, a group for each part of a command. The engine confirms that each matches. */
export function ruleChoices(call: Call, place: RulePlace): ChoiceGroup[] {
  return groupsOf(call, place).flatMap((group) => {
    const distinct = [...new Map(group.choices.map((choice) => [choice.rule, choice])).values()];
    const choices = distinct.filter(
      ({ rule }) => deciderOfRules([rule], place)(group.call).matches.length > 0,
    );
    return choices.length > 0 ? [{ call: group.call, choices }] : [];
  });
}
