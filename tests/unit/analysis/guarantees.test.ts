import { describe, expect, test } from "vitest";
import { headlineOf } from "@/lib/analysis/guarantees/explain";
import { loadAnalysis } from "@/lib/engines/analysers";
import { applyEdits } from "@/lib/engines/writers";
import { BUILT_IN_GUARANTEES } from "@/lib/policy/guarantee";
import { ownGuarantee, withGuarantee } from "@/lib/policy/guarantee-list";
import { callOf, describeCall } from "@/lib/trace/call";
import { plainText } from "@/lib/trace/sentence";
import { bash, decisionOf, policyOf } from "./policies";

const { audit, closeGuarantee } = await loadAnalysis();

const FORCE_PUSH = { id: "force-push" };
const resultOf = (policy, guarantee) => audit(policy, [guarantee]).results[0];
const closed = (policy, guarantee) => applyEdits(policy, closeGuarantee(policy, guarantee).edits);

describe("force-push", () => {
  const policy = policyOf(
    { allow: bash("git push *") },
    { settings: { managed: { ask: bash("git push --force *", "git push -f *") } } },
  );

  test("is open behind the obvious asks, with examples that run and the rule that lets them", () => {
    const { status, examples } = resultOf(policy, FORCE_PUSH);
    expect(status).toBe("open");
    expect(examples.map(({ call, rule }) => [decisionOf(policy, call), rule.text])).toEqual(
      examples.map(() => ["allow", "Bash(git push *)"]),
    );
  });

  test("is closed by one family, which leaves a plain push alone", () => {
    const after = closed(policy, FORCE_PUSH);
    const decide = (rests) => rests.map((rest) => decisionOf(after, `git push ${rest}`));
    expect([resultOf(after, FORCE_PUSH).status, after.families.length]).toEqual(["holds", 1]);
    expect(
      new Set(decide(["origin +main", "-uf origin x", "origin main --force-with-lease", "--mirror"])),
    ).toEqual(new Set(["ask"]));
    expect(new Set(decide(["origin main", "-u origin fix-flaky", "--follow-tags", "origin c++"]))).toEqual(
      new Set(["allow"]),
    );
  });

  test("is found through a pattern that no stock spelling matches", () => {
    const own = policyOf({ allow: bash("git -C /srv/app push upstream *") });
    expect(describeCall(resultOf(own, FORCE_PUSH).examples[0].call)).toMatch(
      /^git -C \/srv\/app push upstream /,
    );
  });

  test("is neither open nor held where a classifier decides", () => {
    const auto = policyOf({}, { context: { mode: "auto" } });
    expect(resultOf(auto, FORCE_PUSH).status).toBe("classifier");
    expect(plainText(headlineOf(audit(auto, [FORCE_PUSH])))).toContain("a classifier decides");
    expect(resultOf(closed(auto, FORCE_PUSH), FORCE_PUSH).status).toBe("holds");
  });

  test("that has to be denied is open while it only asks", () => {
    const denied = { ...FORCE_PUSH, level: "denied" };
    expect(resultOf(policyOf({}), denied).status).toBe("open");
    expect(resultOf(closed(policyOf({}), denied), denied)).toMatchObject({ status: "holds", isDenied: true });
  });
});

test.each(BUILT_IN_GUARANTEES)("%s is open under broad allows, and can be closed", (id) => {
  const policy = policyOf({ allow: bash("git *", "curl *", "npm *", "find *") });
  expect(resultOf(policy, { id }).status).toBe("open");
  const after = closed(policy, { id });
  expect([resultOf(after, { id }).status, decisionOf(after, "git status")]).toEqual(["holds", "allow"]);
});

test("closing a subcommand leaves the program's others alone, whatever may stand before it", () => {
  const after = closed(policyOf({ allow: bash("cargo *") }), { id: "publishes" });
  expect(["+stable publish", "build"].map((rest) => decisionOf(after, `cargo ${rest}`))).toEqual([
    "ask",
    "allow",
  ]);
});

test("closing lists the other commands that start to prompt", () => {
  const policy = policyOf({ allow: bash("python3 *") });
  const { edits, bystanders } = closeGuarantee(policy, { id: "runs-anything" });
  expect(bystanders.length).toBeGreaterThan(0);
  for (const { call } of bystanders)
    expect([decisionOf(policy, call), decisionOf(applyEdits(policy, edits), call)]).toEqual(["allow", "ask"]);
});

test("an allowed build is named as beyond rules, also in the headline", () => {
  const found = audit(policyOf({ allow: bash("npm test") }), [FORCE_PUSH]);
  expect(found.beyond.map(({ rule }) => rule.text)).toEqual(["Bash(npm test)"]);
  expect(plainText(headlineOf(found))).toContain("code that runs unasked could");
});

describe("a person's own guarantee", () => {
  test("for a command takes in its other spellings, and no other subcommand", () => {
    const guarantee = { id: "apply", command: "terraform apply" };
    const policy = policyOf({ allow: bash("terraform *"), ask: bash("terraform apply *") });
    expect(describeCall(resultOf(policy, guarantee).examples[0].call)).toContain("-chdir");
    const after = closed(policy, guarantee);
    expect([resultOf(after, guarantee).status, decisionOf(after, "terraform plan")]).toEqual([
      "holds",
      "allow",
    ]);
  });

  test("for a path is open where a deny on reading does not reach a command", () => {
    const guarantee = { id: "keys", read: "~/.ssh" };
    const policy = policyOf({ allow: bash("curl *"), deny: ["Read(~/.ssh/**)"] });
    expect(describeCall(resultOf(policy, guarantee).examples[0].call)).toMatch(/^curl .*\.ssh/);
    expect(resultOf(closed(policy, guarantee), guarantee).status).toBe("holds");
  });

  test("for changing a folder covers the file tools", () => {
    const guarantee = { id: "schema", edit: "db/migrations" };
    const after = closed(policyOf({}, { context: { mode: "acceptEdits" } }), guarantee);
    const edit = (path) => decisionOf(after, callOf("Edit", `/home/dev/project/${path}`));
    expect([edit("db/migrations/1.sql"), edit("db/seed.sql")]).toEqual(["ask", "allow"]);
  });

  test("gets an id from its words, is added once, and has to be one plain command", () => {
    const add = (policy, text) => withGuarantee(policy, ownGuarantee(policy, "command", text, "denied"));
    const policy = ["make deploy", " make deploy ", "make -deploy"].reduce(add, policyOf({}));
    expect(policy.guarantees.map(({ id }) => id)).toEqual(["run-make-deploy", "run-make-deploy-2"]);
    expect(() => add(policy, "make && ship")).toThrow("one plain command");
  });
});
