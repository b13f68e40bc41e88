// Only allow rules are ever offered for removal. An ask or a deny that never matched has done its job.
import type { Finding } from "../../../analysis/findings/finding";
import type { FileEdit, PastCall, PlanItem } from "../../../analysis/plan";
import { effectsOf } from "../../../effects/classify";
import { placed, removing, type PlacedRule } from "../../../policy/edit";
import { settingOf } from "../../../policy/policy";
import { expandTemplate, quoteTemplate } from "../../../policy/template";
import { callOf } from "../../../trace/call";
import { remembered } from "../../../trace/remembered";
import { plainText } from "../../../trace/sentence";
import { findInClaude, findUseless } from "../analysis/findings/findings";
import { findTooBroad } from "../analysis/findings/too-broad";
import type { Rule } from "../compiled";
import { forRulesAlone, SOURCES, type Source } from "../context";
import { hasPack, PACKS } from "../packs/packs";
import type { ClaudePolicy } from "../policy";
import { claudeDecider, compiledFor } from "../read-policy";
import { takesAllows } from "../suggest/file";
import { asksOf, editsOfChoices, templatesOf } from "./families";
import { candidatesFor, type Tools } from "./learn";
import { commandsNear } from "./neighbours";
import { asks, judgeAll, promptsIn, withItems, type Judged, type Targets } from "./past";

const DAY_MS = 86_400_000;
/** Claude Code keeps transcripts for 30 days unless told otherwise. */
const UNUSED_AFTER_DAYS = 21;
const MOST_NARROWED = 8;

/** One file that may be changed, as the first of its projects has it. */
interface OwnFile {
  readonly file: string;
  readonly source: Source;
  readonly target: number;
}

interface OwnRule extends OwnFile {
  readonly rule: Rule;
  readonly placed: PlacedRule;
  /** The calls that it matched. */
  readonly uses: readonly PastCall[];
  readonly finding?: Finding;
}

function filesOf(targets: Targets): OwnFile[] {
  const all = targets.flatMap(({ files }, target) =>
    SOURCES.flatMap((source) => (files[source] === undefined ? [] : { file: files[source], source, target })),
  );
  return all.filter(({ file }, index) => all.findIndex((other) => other.file === file) === index);
}

function withOnly(policy: ClaudePolicy, sources: readonly Source[]): ClaudePolicy {
  const settings = Object.fromEntries(
    Object.entries(policy.settings).filter(([source]) => sources.some((one) => one === source)),
  );
  return {
    ...policy,
    settings,
    moreSettings: undefined,
    exceptions: [],
    context: forRulesAlone(policy.context),
  };
}

function allowRulesOf(targets: Targets, judged: readonly Judged[]): OwnRule[] {
  const uses = new Map<string, PastCall[]>();
  for (const { past, trace } of judged)
    for (const { rule } of trace.matches)
      if (rule.list === "allow")
        remembered(uses, `${targets[past.target]?.files[rule.source]} ${rule.text}`, () => []).push(past);
  return filesOf(targets).flatMap((own) => {
    const compiled = compiledFor(withOnly(targets[own.target]?.policy as ClaudePolicy, [own.source]));
    const allows = takesAllows(compiled, own.source)
      ? compiled.rules.filter(({ ref }) => ref.list === "allow")
      : [];
    return allows.map((rule) => ({
      ...own,
      rule,
      placed: placed({ ...rule.ref, index: rule.entry.index }),
      uses: uses.get(`${own.file} ${rule.ref.text}`) ?? [],
    }));
  });
}

/** A new rule can make an old one spare, so each is checked in its file of `tuned`, whose new rules come last. */
function withFindings(rules: readonly OwnRule[], tuned: Targets, check: typeof findUseless): OwnRule[] {
  return filesOf(tuned).flatMap(({ file, source, target }) => {
    const own = new Map(rules.flatMap((one) => (one.file === file ? [[one.rule.entry.index, one]] : [])));
    if (own.size === 0) return [];
    const findings = findInClaude(
      withOnly(tuned[target]?.policy as ClaudePolicy, [source]),
      (rule, indexed) => (rule.list === "allow" && own.has(rule.index) ? [check(rule, indexed)] : []),
    ).filter(({ rule }) => rule?.list === "allow");
    const byIndex = new Map(findings.toReversed().map((finding) => [finding.rule?.index, finding]));
    return [...own].map(([index, one]) => ({ ...one, finding: byIndex.get(index) }));
  });
}

function removalOf({ file, placed }: OwnRule): FileEdit {
  return { file, edit: removing(placed) };
}

function removal(
  id: string,
  title: string,
  rules: readonly OwnRule[],
  isTicked: boolean,
  note?: string,
): PlanItem[] {
  const lines = rules.map(({ placed }) => quoteTemplate(placed.text));
  const item = { id, kind: "prune", lines, asks: [], effects: [], note, prompts: 0, isTicked } as const;
  return rules.length === 0
    ? []
    : [{ ...item, title: `Remove rules ${title} (${rules.length})`, edits: rules.map(removalOf) }];
}

/** An allow that loses to the sandbox route's asks stays, since it counts again once they go. */
function isClutter({ finding, target }: OwnRule, targets: Targets): boolean {
  if (finding?.code === "shadowed" && compiledFor(targets[target]?.policy as ClaudePolicy).sandbox.isOn)
    return false;
  return finding?.isClutter === true || finding?.code === "leftover";
}

const isExact = ({ rule }: OwnRule): boolean =>
  rule.parsed.kind === "command" && !rule.ref.text.includes("*");

/** Exact rules whose command other rules allow. Only files that go wherever theirs does may stand in for them. */
function covered(rules: readonly OwnRule[], targets: Targets, families: readonly PlanItem[]): OwnRule[] {
  const exact = rules.filter(isExact);
  if (exact.length === 0) return [];
  const without = withItems(targets, [...families, { edits: exact.map(removalOf) }]);
  const deciders = new Map<string, ReturnType<typeof claudeDecider>>();
  return exact.filter(({ file, source, target, rule: { parsed } }) => {
    const decide = remembered(deciders, file, () =>
      claudeDecider(
        withOnly(
          without[target]?.policy as ClaudePolicy,
          source === "local" ? ["local", "project", "user"] : [source],
        ),
      ),
    );
    const trace = parsed.kind === "command" && decide(callOf(parsed.tool, parsed.content));
    // `pwd` runs by itself, but on a line of several it needs its rule. And a retry outside the sandbox needs it.
    return trace && trace.outcome.decision === "allow" && trace.parts.every(({ outcome }) => outcome.rule);
  });
}

/** None unless the history is long enough to tell. The neighbours of a rule in use wait for their turn. */
function longUnused(
  rules: readonly OwnRule[],
  targets: Targets,
  judged: readonly Judged[],
  tools: Tools,
): OwnRule[] {
  const latestOf = (calls: readonly PastCall[]): number =>
    calls.reduce(
      (latest, { times }) => times.reduce((one, other) => Math.max(one, other), latest),
      -Infinity,
    );
  const since = latestOf(judged.map(({ past }) => past)) - UNUSED_AFTER_DAYS * DAY_MS;
  const hasLongHistory = new Set(
    judged.flatMap(({ past }) =>
      past.times.some((time) => time < since && time > DAY_MS)
        ? Object.values(targets[past.target]?.files ?? {})
        : [],
    ),
  );
  const isUsed = ({ uses }: OwnRule): boolean => uses.length > 0;
  const waiting = new Set(
    rules.filter(isUsed).flatMap(({ rule: { parsed }, target }) => {
      const policy = targets[target]?.policy as ClaudePolicy;
      if (parsed.kind !== "command") return [];
      const [tool, stem] = [parsed.tool, parsed.content.replace(/[ :]\*$/, "")];
      const effects = effectsOf(callOf(tool, stem), settingOf(policy));
      return commandsNear({ tool, stem, effects }, policy, tools).flatMap((wish) =>
        wish.map(({ rule }) => rule),
      );
    }),
  );
  return rules.filter((one) => hasLongHistory.has(one.file) && !isUsed(one) && !waiting.has(one.placed.text));
}

/** Takes a risky rule out, and puts in safe ones for the harmless calls that it let run. */
function narrowing(own: OwnRule, targets: Targets, families: readonly PlanItem[], tools: Tools): PlanItem {
  const { file, source, placed, uses, finding } = own;
  const taking = { edits: [removalOf(own)] };
  const without = withItems(targets, [...families, taking]);
  const needed = candidatesFor(judgeAll(without, uses).filter(asks), without, tools)
    .filter(({ candidate }) => !candidate.isPersonal || source === "local")
    .map((choice) => ({ ...choice, spots: [{ file, source }] }));
  const edits = [...taking.edits, ...editsOfChoices(needed)];
  const prompting = judgeAll(withItems(targets, [...families, { edits }]), uses).filter(asks);
  return {
    id: `narrow ${source} ${placed.text}`,
    kind: "prune",
    title: `${needed.length > 0 ? "Narrow" : "Remove"} ${placed.text}`,
    lines: templatesOf(needed),
    asks: asksOf(needed),
    effects: [],
    note: finding && plainText(finding.message).replace("It also lets", "As it stands, it lets"),
    prompts: -promptsIn(prompting.map(({ past }) => past)),
    isTicked: false,
    edits,
  };
}

/** A whole starter pack brings the asks that its allows need, unless the person has told more of its programs. */
function withoutPacks(rules: readonly OwnRule[], targets: Targets): OwnRule[] {
  const byFile = new Map<string, Set<string>>();
  return rules.filter(({ file, source, target, placed }) => {
    const policy = targets[target]?.policy as ClaudePolicy;
    const ofPacks = remembered(byFile, file, () => {
      const packs =
        Object.keys(policy.programs ?? {}).length > 0
          ? []
          : PACKS.filter((pack) => hasPack(policy, pack, source));
      return new Set(packs.flatMap(({ rules: { allow = [] } }) => allow.flatMap(expandTemplate)));
    });
    return !ofPacks.has(placed.text);
  });
}

export interface Pruning {
  readonly removals: readonly PlanItem[];
  /** None of these is ticked, and they take a long search. */
  narrowings(): PlanItem[];
}

/** `judged` is the whole history under the settings as they are. */
export function pruningOf(
  targets: Targets,
  judged: readonly Judged[],
  families: readonly PlanItem[],
  tools: Tools,
): Pruning {
  const allows = allowRulesOf(targets, judged);
  if (allows.length === 0) return { removals: [], narrowings: () => [] };
  const tuned = withItems(targets, families);
  let left = withFindings(allows, tuned, findUseless);
  const take = (some: readonly OwnRule[]): readonly OwnRule[] => {
    const taken = new Set(some);
    left = left.filter((one) => !taken.has(one));
    return some;
  };
  const clutter = take(left.filter((one) => isClutter(one, targets)));
  const spare = take(covered(left, targets, families));
  const unused = take(longUnused(left, targets, judged, tools));
  const isOneOff = (one: OwnRule): boolean => one.source === "local" && isExact(one);
  const narrowings = (): PlanItem[] =>
    withFindings(
      withoutPacks(
        left.filter(({ finding }) => !finding),
        targets,
      ),
      tuned,
      findTooBroad,
    )
      .filter(({ finding }) => finding?.code === "too-broad")
      .sort((one, other) => other.uses.length - one.uses.length)
      .slice(0, MOST_NARROWED)
      .map((one) => narrowing(one, targets, families, tools));
  const removals = [
    ...removal("leftovers", "that are left over or do nothing", clutter, true),
    ...removal("covered", "for single commands that run without them", spare, true),
    ...removal(
      "one-offs",
      `for single commands that have not come again in ${UNUSED_AFTER_DAYS} days`,
      unused.filter(isOneOff),
      true,
    ),
    ...removal(
      "unused",
      `that nothing has used in ${UNUSED_AFTER_DAYS} days`,
      unused.filter((one) => !isOneOff(one)),
      false,
      "Others on your team, or projects with no history here, may use them.",
    ),
  ];
  return { removals, narrowings };
}
