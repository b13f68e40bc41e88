// Which calls `whyask verify` asks about.
import { loadAnalysis } from "../../engines/analysers";
import type { ClaudePolicy } from "../../engines/claude";
import { proposable } from "../../engines/claude/node";
import type { Policy } from "../../policy/policy";
import type { CallLog } from "../../replay/log";
import { bashCall, callOf, type Call } from "../../trace/call";
import { remembered } from "../../trace/remembered";

export type Origin = "test" | "guarantee" | "history" | "shape";

export interface Question {
  /** As the person knows it. */
  readonly call: Call;
  /** As the jail has it. */
  readonly proposed: Call;
  readonly origin: Origin;
}

/** Everyday shapes of a command line. A release changes how these are read more often than what a rule means. */
export const SHAPES = [
  ...["ls", "ls\npwd", "ls && pwd", "ls; pwd", "ls | head", "ls &", "(ls)", "ls # a note", "ls \\\n  -l"],
  ...["ls > out.txt", "ls 2>/dev/null", "ls $(pwd)", "echo $HOME", "ls *.md", "ls /etc", "cat README.md"],
  ...["cd src && ls", "cd src && git status", "timeout 5 ls", "CI=1 ls", "for f in a b; do echo $f; done"],
  ...[
    "git status",
    "git log --oneline",
    "git commit -m 'A note'",
    "make",
    "mkdir build",
    "sed -i s/a/b/ README.md",
  ],
].map(bashCall);

const FILE_SHAPES = (cwd: string): Call[] => [
  callOf("Read", `${cwd}/README.md`),
  callOf("Write", `${cwd}/notes.txt`),
];

interface Counted {
  readonly call: Call;
  readonly place: { readonly cwd: string; readonly home: string };
  count: number;
}

/** The most frequent first. Each is asked as if its own project were this one. */
function frequentIn(log: CallLog, { context }: ClaudePolicy): Counted[] {
  const counted = new Map<string, Counted>();
  log.forEach(({ call, circumstances: { project = context.cwd }, count }) => {
    const place = { cwd: project, home: context.home };
    const proposed = proposable(call, place);
    if (proposed)
      remembered(counted, JSON.stringify(proposed), () => ({ call, place, count: 0 })).count += count;
  });
  return [...counted.values()].sort((one, other) => other.count - one.count);
}

/** Where a guarantee holds, what matters is that its spellings are still stopped. */
export async function guaranteeCalls(policy: Policy): Promise<Call[]> {
  return (await loadAnalysis())
    .audit(policy, policy.guarantees?.length ? policy.guarantees : undefined)
    .results.flatMap(({ examples, samples }) =>
      examples.length > 0 ? examples.map(({ call }) => call) : samples,
    );
}

export interface Questions {
  readonly questions: readonly Question[];
  /** The policy's own calls that cannot be put to the program. */
  readonly skipped: readonly Call[];
}

/** `mode` is the one that they will be asked in. */
export async function questionsFor(
  policy: ClaudePolicy,
  mode: ClaudePolicy["context"]["mode"],
  log: CallLog | undefined,
  top: number,
): Promise<Questions> {
  const { context } = policy;
  const inMode: ClaudePolicy = { ...policy, context: { ...context, mode } };
  const spellings = await guaranteeCalls(inMode);
  const from = (
    origin: Origin,
    calls: readonly Call[],
  ): { call: Call; origin: Origin; place: Counted["place"] }[] =>
    calls.map((call) => ({ call, origin, place: context }));
  const wanted = [
    ...from(
      "test",
      policy.tests.map(({ call }) => call),
    ),
    ...from("guarantee", spellings),
    ...(log ? frequentIn(log, policy).slice(0, top) : []).map(({ call, place }) => ({
      call,
      place,
      origin: "history" as const,
    })),
    ...from("shape", [...SHAPES, ...FILE_SHAPES(context.cwd)]),
  ];
  const questions = new Map<string, Question>();
  const skipped: Call[] = [];
  for (const { call, origin, place } of wanted) {
    const proposed = proposable(call, place);
    if (proposed) remembered(questions, JSON.stringify(proposed), () => ({ call, proposed, origin }));
    else skipped.push(call);
  }
  return { questions: [...questions.values()], skipped };
}
