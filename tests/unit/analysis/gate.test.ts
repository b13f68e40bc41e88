import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { choicesFor, newRecipe, ruleOf } from "@/components/engines/claude/builder/recipe";
import { sensitiveFileCalls } from "@/lib/analysis/risks/concern";
import { isRiskyAction } from "@/lib/effects/effect";
import { stockCalls } from "@/lib/effects/spell";
import { loadAnalysis } from "@/lib/engines/analysers";
import { addPack, PACKS } from "@/lib/engines/claude/packs/packs";
import { deciderFor, loadAdvisor } from "@/lib/engines/load";
import { applyEdits } from "@/lib/engines/writers";
import { adding } from "@/lib/policy/edit";
import { DEFAULT_PLACE } from "@/lib/policy/policy";
import { ReplaySession } from "@/lib/replay/session";
import { editsOfGrant } from "@/lib/analysis/plan";
import { bashCall, describeCall, subjectOf } from "@/lib/trace/call";
import { plainText } from "@/lib/trace/sentence";
import { historyOf } from "../replay/history";
import { transcriptOf } from "../replay/transcripts";
import { bash, decisionOf, policyOf } from "./policies";

const { fixesFor, findingsOf, passGate } = await loadAnalysis();

const SPELLINGS = stockCalls().filter(({ call }) => call.tool === "Bash");
const RISKY = [
  ...SPELLINGS.filter(({ use }) => isRiskyAction(use)).map(({ call }) => call),
  ...sensitiveFileCalls(DEFAULT_PLACE),
];

/** Tries every risky spelling, where the gate tries only those that it takes to be in reach. */
function openedBy(before, after, ...asked) {
  const [was, is] = [deciderFor(before), deciderFor(after)];
  return RISKY.filter(
    (call) => is(call).outcome.decision === "allow" && was(call).outcome.decision !== "allow",
  )
    .map(describeCall)
    .filter((text) => !asked.includes(text));
}

async function suggestedFor(policy, ...commands) {
  const { log } = await historyOf({ "a.jsonl": transcriptOf(...commands) });
  const session = new ReplaySession(log);
  await session.report({ policy }, policy);
  return session.suggestions();
}

/** The policy after each piece of advice that is given for this command. */
async function adviceFor(policy, command) {
  const call = bashCall(command);
  const allowing = (rules) => rules.map((rule) => adding("project", "allow", rule));
  const place = { list: "allow", source: "project", context: policy.context };
  const { add } = (await loadAdvisor(policy)).advise(policy, deciderFor(policy)(call));
  const built = ruleOf(newRecipe(call), choicesFor(call, place), policy, place);
  const mended = findingsOf(policy)
    .flatMap(({ findings }) => findings.flatMap(({ fix, groupFix }) => [fix, groupFix]))
    .flatMap((change) => (change ? passGate(policy, change, []) : []))
    .filter(({ worstCase }) => !worstCase?.isRisky);
  return [
    ...fixesFor(policy, call, "allow").fixes.map(({ edits }) => edits),
    ...(await suggestedFor(policy, command)).map((one) => editsOfGrant(one, one.source)),
    ...mended.map(({ edits }) => edits),
    ...(add && !add.isBroad ? [allowing(add.rules)] : []),
    ...(built ? [allowing([built])] : []),
  ].map((edits) => applyEdits(policy, edits));
}

/** Rules that keep some of the command's words, as people write them. */
function rulesNear(command) {
  const words = command.split(" ").filter((word) => /^[\w./=+-]+$/.test(word));
  const prefixes = [1, 2, 3].map((length) => `${words.slice(0, length).join(" ")} *`);
  return fc.subarray(bash(...new Set([...prefixes, `${words[0]} * ${words.at(-1)}*`, "timeout *"])), {
    maxLength: 2,
  });
}

const COMMON = /^(git|gh|npm|docker|kubectl|curl|cargo|go|uv|make|find|sed|rm|terraform|aws) /;
const commands = SPELLINGS.map(({ call }) => subjectOf(call));
const situation = fc
  .oneof(fc.constantFrom(...commands), fc.constantFrom(...commands.filter((text) => COMMON.test(text))))
  .chain((command) =>
    fc.record({ command: fc.constant(command), allow: rulesNear(command), ask: rulesNear(command) }),
  );

test(
  "no advice lets a risky spelling run, other than the command that was asked for",
  { timeout: 600_000 },
  async () => {
    let tried = 0;
    const holds = fc.asyncProperty(fc.noBias(fc.noShrink(situation)), async ({ command, allow, ask }) => {
      const policy = policyOf({ allow, ask });
      for (const after of await adviceFor(policy, command)) {
        expect(openedBy(policy, after, command), after.settings.project).toEqual([]);
        tried++;
      }
    });
    await fc.assert(holds, { seed: Number(process.env.SEED ?? 12), numRuns: Number(process.env.RUNS ?? 25) });
    expect(tried).toBeGreaterThan(25);
  },
);

test.each(PACKS)("the $name pack lets nothing risky run", (pack) => {
  const empty = policyOf({});
  expect(openedBy(empty, addPack(empty, pack, "project"))).toEqual([]);
});

describe("Replay", () => {
  test.each(["rm build/a.o", "git push origin main", "claude -p hello", "nodejs -e 1"])(
    "suggests no rule for %s",
    async (command) => {
      expect(await suggestedFor(policyOf({}), command, command)).toEqual([]);
    },
  );

  test("gives git switch an ask for discarding changes", async () => {
    const policy = policyOf({});
    const [suggestion] = await suggestedFor(policy, "git switch main");
    const after = applyEdits(policy, editsOfGrant(suggestion, suggestion.source));
    expect(suggestion.rule).toBe("Bash(git switch *)");
    expect(
      ["fix", "--discard-changes fix", "fix -f"].map((rest) => decisionOf(after, `git switch ${rest}`)),
    ).toEqual(["allow", "ask", "ask"]);
  });
});

describe("a gh api search", () => {
  const HEADER = '-H "Accept: application/vnd.github+json"';
  const policy = policyOf({ allow: bash("gh api:*", "jq *"), ask: bash("gh api * -f *") });
  const WRITES = [
    "-X DELETE repos/a/b/contents/x -f sha=1",
    "-XPOST repos/a/b/issues -f title=x",
    "--method=put user/following/x -f a=b",
    `${HEADER} repos/a/b/issues -f title=x`,
    `${HEADER} -X GET search/issues -f q=x -X POST`,
    "--silent projects/1/columns -f name=x",
    "-i graphql -f query='mutation { addStar }'",
    "some/new/endpoint -f a=b",
  ].map((rest) => `gh api ${rest}`);
  const SEARCHES = [
    "gh api -X GET search/issues -f q=bug",
    "gh api -X GET search/code -f q='is:open label:bug' | jq .items",
    `gh api ${HEADER} -X GET search/issues -f q=bug`,
    "gh api search/issues -X GET -f q=bug",
  ];

  test.each(SEARCHES)("%s is made to run with the others, and every write still asks", (search) => {
    const afters = fixesFor(policy, bashCall(search), "allow").fixes.map(({ edits }) =>
      applyEdits(policy, edits),
    );
    expect(SEARCHES.filter((command) => decisionOf(afters[0], command) !== "allow")).toEqual([]);
    for (const after of afters)
      expect(WRITES.filter((command) => decisionOf(after, command) !== "ask")).toEqual([]);
  });

  test("an exception is left out where only rules can be saved", () => {
    const excepts = (rulesOnly) =>
      fixesFor(policy, bashCall(SEARCHES[0]), "allow", { rulesOnly }).fixes.map(
        ({ edits }) => applyEdits(policy, edits).exceptions.length > 0,
      );
    expect([excepts(false), excepts(true)]).toEqual([[false, true], [false]]);
  });
});

test.each([
  ["go test *", "go test ./...", "go test -toolexec /tmp/x ./..."],
  ["gh pr view:*", "gh pr view 12", "gh pr view 12 --json title --jq env"],
  ["python3 *"],
])("the too broad %s is kept with ask rules, where a few will do", (rule, plain, risky) => {
  const policy = policyOf({ allow: bash(rule) }, { context: { mode: "default" } });
  const [tooBroad] = findingsOf(policy).find(({ code }) => code === "too-broad").findings;
  const { edits, worstCase } = passGate(policy, tooBroad.otherFix, []);
  if (!plain) return expect([edits, worstCase.isRisky]).toEqual([[], true]);
  const after = applyEdits(policy, edits);
  expect([decisionOf(after, plain), decisionOf(after, risky), findingsOf(after)]).toEqual([
    "allow",
    "ask",
    [],
  ]);
});

test("where no change is safe, that is said, and the unsafe one comes with its worst case", () => {
  const policy = policyOf({ allow: bash("git push *"), ask: bash("git push *") });
  const { fixes, whyNone, unsafe } = fixesFor(policy, bashCall("git push origin docs | cat"), "allow");
  expect([fixes, plainText(whyNone)]).toEqual([[], expect.stringContaining("No safe change")]);
  expect(unsafe.worstCase.effects).toContain("publishes");
  expect(decisionOf(applyEdits(policy, unsafe.edits), unsafe.worstCase.call)).toBe("allow");
});

test("what a person's own guarantee names counts as risky", () => {
  const policy = policyOf({}, { guarantees: [{ id: "prod", command: "ship prod" }] });
  for (const { edits } of fixesFor(policy, bashCall("ship docs"), "allow").fixes)
    expect(decisionOf(applyEdits(policy, edits), "ship prod")).toBe("ask");
  expect.assertions(3);
});

test.each([
  ["gh pr view *", "gh pr view 7 --json title --jq .title", "gh pr view 7 --json title -q env.GH_TOKEN"],
  ["go test *", 'go test -ldflags "-s -w" ./...', "go test -ldflags=-extld=/tmp/x ./..."],
  ["npm test *", "npm test -- --watch", "npm test --script-shell=/tmp/x"],
  ["docker build *", "docker build -t app .", "docker build --cache-to acme/cache ."],
])("%s is made safe by asks that leave its everyday use", (pattern, everyday, risky) => {
  const policy = policyOf({});
  const change = { title: [], edits: [adding("project", "allow", `Bash(${pattern})`)] };
  const { edits, worstCase } = passGate(policy, change, []);
  const after = applyEdits(policy, edits);
  expect([worstCase?.isRisky ?? false, decisionOf(after, everyday), decisionOf(after, risky)]).toEqual([
    false,
    "allow",
    "ask",
  ]);
});
