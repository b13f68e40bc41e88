// `whyask audit --propose`: the managed file on standard output, and what it would do on standard error.
import { loadAnalysis } from "../../engines/analysers";
import { isClaudePolicy, type ClaudePolicy } from "../../engines/claude";
import { engineOf } from "../../engines/registry";
import type { Guarantee } from "../../policy/guarantee";
import { describeCall } from "../../trace/call";
import { count } from "../../trace/sentence";
import { EXIT } from "../exit-codes";
import { breachToJson } from "../guarantees";
import { historyAt } from "../histories";
import { latestReleaseIn } from "../../replay/latest-release";
import { noteOtherRelease } from "../other-release";
import { oneLine, printJson, write } from "../output";
import { proposeManagedFile, type ManagedProposal } from "./managed-file";
import { impactsOf, type Consequence, type Impact } from "./rollout";
import type { Target } from "./targets";

const MOST_SHOWN = 5;
const LONGEST_CALL = 100;
const WORDS: Record<Consequence, string> = {
  prompt: "would ask",
  denied: "would be denied",
  maybe: "may newly ask",
};

function some(lines: readonly string[]): string[] {
  const hidden = lines.length - MOST_SHOWN;
  return [
    ...lines.slice(0, MOST_SHOWN),
    ...(hidden > 0 ? [`and ${hidden} more (--json lists them)`] : []),
  ].map((line) => `  ${oneLine(line)}`);
}

function totalOf({ changes }: Impact, wanted?: Consequence): number {
  return changes.reduce(
    (sum, one) => sum + ((wanted ?? one.consequence) === one.consequence ? one.count : 0),
    0,
  );
}

function impactLines(impact: Impact): string[] {
  const { history, project, target, calls, changes } = impact;
  const totals = (Object.keys(WORDS) as Consequence[]).flatMap((one) =>
    totalOf(impact, one) > 0 ? `${totalOf(impact, one)} ${WORDS[one]}` : [],
  );
  const where = project === undefined ? "" : ` in ${target ?? `${project} (not audited)`}`;
  const clipped = (call: string): string =>
    call.length > LONGEST_CALL ? `${call.slice(0, LONGEST_CALL)}…` : call;
  return [
    oneLine(
      `${history}${where}: of ${count(calls, "call")}, ${totals.join(", ") || "none would get a new prompt"}`,
    ),
    ...some(
      changes.map(
        ({ call, consequence, count: times }) => `${times}× ${WORDS[consequence]}: ${clipped(call)}`,
      ),
    ),
  ];
}

interface Outcome extends ManagedProposal {
  readonly unchecked: readonly Target[];
  readonly impacts: readonly Impact[];
}

function outcomeText(
  { left, bystanders, unchecked, impacts }: Outcome,
  guarantees: readonly Guarantee[],
  total: number,
): string {
  const closed = total - unchecked.length - new Set(left.map(({ target }) => target)).size;
  const ids = new Intl.ListFormat("en").format(guarantees.map(({ id }) => id));
  const titled = (title: string, lines: string[]): string[][] =>
    lines.length > 0 ? [[title, ...some(lines)]] : [];
  const hasMaybe = impacts.some((impact) => totalOf(impact, "maybe") > 0);
  return [
    [
      oneLine(
        `Under this managed file, no command was found to break ${ids} in ${closed} of ${total} ${total === 1 ? "repository" : "repositories"}.`,
      ),
    ],
    ...titled(
      "Still open:",
      left.map(({ target, guarantee, example }) => `${target}, ${guarantee}: ${describeCall(example.call)}`),
    ),
    ...titled(
      "Not checked:",
      unchecked.map(({ name, problem }) => `${name}: ${problem}`),
    ),
    ...titled(
      "These get stricter too:",
      bystanders.map(({ call, before, after }) => `${before} → ${after}: ${describeCall(call)}`),
    ),
    impacts.length > 0
      ? impacts.flatMap(impactLines)
      : ["To see who would get new prompts, add --history PATH for each person."],
    ...(hasMaybe
      ? [["“May”: the repository does not allow the call, but the person's own settings could."]]
      : []),
  ]
    .map((lines) => `${lines.join("\n")}\n`)
    .join("\n");
}

interface Request {
  readonly targets: readonly Target[];
  readonly around: ClaudePolicy;
  readonly guarantees: readonly Guarantee[];
  readonly histories: readonly string[];
  readonly isJson: boolean;
}

function whyOutOfReach({ policy, problem }: Target): string | undefined {
  return policy && !isClaudePolicy(policy)
    ? `${engineOf(policy).name} does not read Claude Code's managed file.`
    : problem;
}

export async function propose({
  around,
  guarantees,
  histories,
  isJson,
  ...request
}: Request): Promise<number> {
  const targets = request.targets.map((target) => ({ ...target, problem: whyOutOfReach(target) }));
  const repositories = targets.flatMap(({ name, policy, problem }) =>
    policy && isClaudePolicy(policy) && problem === undefined ? { name, policy } : [],
  );
  const proposal = proposeManagedFile(
    await loadAnalysis(),
    repositories,
    guarantees,
    around.settings.managed,
  );
  const impacts: Impact[] = [];
  for (const name of histories) {
    const { log } = await historyAt([name], {});
    noteOtherRelease(latestReleaseIn(log));
    impacts.push(...(await impactsOf({ name, log }, repositories, around, proposal.text)));
  }
  impacts.sort((one, other) => totalOf(other) - totalOf(one));
  const unchecked = targets.filter(({ problem }) => problem !== undefined);
  if (isJson)
    await printJson({
      managed: JSON.parse(proposal.text.replace(/^\uFEFF/, "")),
      open: proposal.left.map(({ example, ...where }) => ({ ...where, example: breachToJson(example) })),
      unchecked: unchecked.map(({ name, problem }) => ({ target: name, error: problem })),
      stricter: proposal.bystanders.map(({ call, ...decisions }) => ({
        call: describeCall(call),
        ...decisions,
      })),
      rollout: impacts,
    });
  else {
    process.stderr.write(outcomeText({ ...proposal, unchecked, impacts }, guarantees, targets.length));
    await write(proposal.text);
  }
  return proposal.left.length + unchecked.length > 0 ? EXIT.failed : EXIT.ok;
}
