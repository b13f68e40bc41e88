import { parseShell } from "@/lib/shell/bash/parse";
import { bashCall, subjectOf, type Call } from "@/lib/trace/call";
import { compare } from "../conformance/compare";
import { fetchRelease, recorderFor } from "@/lib/engines/claude/node";
import type { Recording, Scenario } from "@/lib/engines/claude/node/recorder/recording";

type Permissions = Record<string, unknown>;

/** The command less one part, one redirect or one word, shortest first. */
function shorterCommands(command: string): string[] {
  const { parts } = parseShell(command);
  const cuts = parts.flatMap((part, index) => [
    {
      start: parts[index - 1]?.end ?? part.start,
      end: index === 0 ? (parts[1]?.start ?? part.start) : part.end,
    },
    ...[...part.assignments, ...part.redirects, ...part.words.slice(1)].map(({ start, end }) => ({
      start: Math.max(0, start - 1),
      end,
    })),
  ]);
  const shorter = cuts
    .filter(({ start, end }) => start < end)
    .map(({ start, end }) => command.slice(0, start) + command.slice(end));
  return [...new Set(shorter)].sort((a, b) => a.length - b.length);
}

/** The scenario with only the rules that pass `keep`. */
function keepingRules(scenario: Scenario, keep: (rule: string) => boolean): Scenario {
  const narrow = (permissions: Permissions) =>
    Object.fromEntries(
      Object.entries(permissions).map(([key, value]) => [
        key,
        /^(allow|ask|deny)$/.test(key) ? (value as string[]).filter(keep) : value,
      ]),
    );
  const files = Object.entries(scenario.settings ?? {}).map(([source, file]) => [
    source,
    typeof file === "string"
      ? file
      : { ...file, permissions: narrow((file.permissions ?? {}) as Permissions) },
  ]);
  return { ...scenario, settings: Object.fromEntries(files) };
}

/** The smallest recording found that still disagrees with the engine. Each step asks the program again. */
export async function shrink(recording: Recording, call: Call): Promise<Recording> {
  const { record } = recorderFor(fetchRelease(recording.version, console.error));
  const firstDisagreement = async (scenarios: Scenario[]) =>
    (await record(scenarios)).flatMap((again) =>
      compare(again)
        .filter(({ agrees }) => !agrees)
        .map(({ call, observed }) => ({ ...again, calls: [{ ...call, observed }] })),
    )[0];

  let smallest = {
    ...recording,
    calls: recording.calls.filter(({ input }) => input === call.input).slice(0, 1),
  };
  while (call.tool === "Bash") {
    const shorter = await firstDisagreement([
      { ...smallest, calls: shorterCommands(subjectOf(smallest.calls[0]!)).map(bashCall) },
    ]);
    if (!shorter) break;
    smallest = shorter;
  }
  const matched = new Set(compare(smallest)[0]!.trace.matches.map(({ rule }) => rule.text));
  const attempts = [
    keepingRules(smallest, (rule) => matched.has(rule)),
    keepingRules(smallest, (rule) => matched.has(rule) || !rule.startsWith("Bash(")),
  ];
  return (await firstDisagreement(attempts)) ?? smallest;
}
