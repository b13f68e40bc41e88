import { sentence, type Sentence } from "../../trace/sentence";
import { rootOutcome, type RuleRef, type Trace } from "../../trace/trace";
import { isCausedBy } from "./causes";
import { collapseBlanks, matchesCommand, type CommandPattern } from "./rules/command-pattern";
import type { CompiledClaude } from "./compiled";

/** An allow rule that nearly matches a part which no rule matched. */
export interface NearMiss {
  readonly rule: RuleRef;
  /** The index of the part in the trace. */
  readonly part: number;
  /** The part's text up to where the rule stopped matching, and from there on. */
  readonly matched: string;
  readonly rest: string;
  /** What the rule needs at that point. Empty when it needs the command to end. */
  readonly expected: string;
  readonly explanation: Sentence;
}

type Stop = Pick<NearMiss, "matched" | "rest" | "expected" | "explanation"> & { readonly closeness: number };

const MOST_SHOWN = 3;

/** The rule matches once something in front of the program is gone: a variable, a wrapper or a folder. */
function stopInFront(pattern: CommandPattern, command: string, program: string): Stop | undefined {
  const at = Math.min(...[" ", "/"].map((mark) => command.indexOf(mark + program) + 1 || Infinity));
  if (at === Infinity || !matchesCommand(pattern, command.slice(at))) return undefined;
  const explanation = sentence(
    "It would match without {} in front, which allow rules do not look past.",
    command.slice(0, at).trim(),
  );
  return { matched: "", rest: command, expected: program, explanation, closeness: 1000 };
}

function stopInside(pattern: CommandPattern, command: string): Stop | undefined {
  const segments = pattern.alternatives[0] ?? [];
  const wanted = (segments[0] ?? "").trimEnd().split(" ");
  const found = command.split(" ");
  const differs = wanted.findIndex((word, index) => word !== found[index]);
  if (differs === 0) return undefined;
  const agreed = differs < 0 ? wanted.length : differs;
  const matched = found.slice(0, agreed).join(" ");
  const rest = command.slice(matched.length);
  const expected = differs < 0 ? segments.slice(1).join("*").trim() : wanted.slice(agreed).join(" ");
  const instead = found[agreed];
  const explanation: Sentence = [
    "It matches up to ",
    { code: matched },
    ...(expected === "" ? [", and is exact, so nothing may follow"] : [", then needs ", { code: expected }]),
    ...(instead === undefined
      ? [", but the command ends."]
      : differs < 0 && expected !== ""
        ? [" later on."]
        : [", but finds ", { code: instead }, "."]),
  ];
  // A rule is near when the words that it still needs are in the command, or when it got past the subcommand.
  const present = wanted.slice(agreed).filter((word) => rest.includes(word)).length;
  const isNear = differs < 0 || agreed > 1 || present === wanted.length - agreed;
  return isNear
    ? {
        matched,
        rest,
        expected,
        explanation,
        closeness: (agreed + present) * 10 - (wanted.length - agreed - present),
      }
    : undefined;
}

/** For each part that no rule matched, the allow rules that came closest and where they stopped. */
export function nearMisses({ rules }: CompiledClaude, trace: Trace): NearMiss[] {
  return trace.parts.slice(0, 50).flatMap(({ outcome, seenAs }, part) => {
    if (
      outcome.decision === "allow" ||
      !isCausedBy(rootOutcome(outcome), "no-rule", "inactive-rule", "changes-files")
    )
      return [];
    const command = collapseBlanks(seenAs);
    const stops = rules.flatMap(({ ref, parsed, inactive }) => {
      if (ref.list !== "allow" || inactive || parsed.kind !== "command" || parsed.tool !== trace.call.tool)
        return [];
      const [program = ""] = (parsed.pattern.alternatives[0]?.[0] ?? "").split(" ", 1);
      if (program === "" || !command.includes(program)) return [];
      const stop = stopInFront(parsed.pattern, command, program) ?? stopInside(parsed.pattern, command);
      return stop ? [{ ...stop, rule: ref }] : [];
    });
    return stops
      .sort((a, b) => b.closeness - a.closeness)
      .slice(0, MOST_SHOWN)
      .map(({ closeness, ...miss }) => ({ ...miss, part }));
  });
}
