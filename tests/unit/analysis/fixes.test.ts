import { describe, expect, it } from "vitest";
import { loadAnalysis } from "@/lib/engines/analysers";
import { applyEdits } from "@/lib/engines/writers";
import { bashCall, callOf, describeCall } from "@/lib/trace/call";
import { plainText } from "@/lib/trace/sentence";
import { bash, decisionOf, harnessOf, policyOf, testOf } from "./policies";

const { fixesFor } = await loadAnalysis();

const toRun = (policy, command) => fixesFor(policy, bashCall(command), "allow");
const editText = (edit) =>
  edit.kind === "add"
    ? `+${edit.list} ${edit.template}`
    : edit.kind === "remove"
      ? `-${edit.rule.list} ${edit.rule.text}`
      : `except ${edit.detail.exception.except}`;
const editsOf = ({ fixes }) => fixes.map(({ edits }) => edits.map(editText));

describe("when no rule matches", () => {
  it("allow rules cover just the parts that need them, the narrowest first", () => {
    expect(
      editsOf(toRun(policyOf({ allow: bash("make *") }), "make build && cargo test --all 2>&1 | head")),
    ).toEqual([
      ["+allow Bash(cargo test --all)"],
      ["+allow Bash(cargo test *)", "+ask Bash(cargo test* --config*)"],
    ]);
  });

  it("a rule that is too broad is never offered", () => {
    expect(editsOf(toRun(policyOf({}), "python tool.py"))).toEqual([["+allow Bash(python tool.py)"]]);
  });

  it("a path that stops the command gets a path rule", () => {
    expect(editsOf(toRun(policyOf({}), "make > out.txt"))[0]).toEqual([
      "+allow Edit(/out.txt)",
      "+allow Bash(make)",
    ]);
  });

  it("other tools get their own kind of rule", () => {
    const { fixes } = fixesFor(policyOf({}), callOf("WebFetch", "https://example.org/a"), "allow");
    expect(editsOf({ fixes })[0]).toEqual(["+allow WebFetch(domain:example.org)"]);
  });

  it("a fix that breaks a test says so, and comes after those that do not", () => {
    const { fixes } = toRun(policyOf({}, { tests: [testOf("ask", "ship prod")] }), "ship docs");
    expect(fixes.map(({ tests }) => tests.broken.map(({ call }) => describeCall(call)))).toEqual([
      [],
      [],
      ["ship prod"],
    ]);
  });
});

describe("when an allow loses to an ask", () => {
  const READ = "gh api -X GET search/issues -f q=bug";
  const policy = policyOf(
    { allow: bash("gh api:*"), ask: bash("gh api * -f *") },
    { tests: [testOf("ask", "gh api repos/a/b/issues -f x=y")] },
  );
  const { fixes } = toRun(policy, READ);

  it("the fixes are a narrower ask and an exception, and never another allow", () => {
    expect(fixes.map(({ title }) => title)).toEqual([
      "Narrow the ask rule",
      "Add an exception to the ask rule",
    ]);
    expect(editsOf({ fixes })[1][0]).toBe("except Bash(gh api -X GET search/*)");
    expect(
      editsOf({ fixes })
        .flat()
        .filter((edit) => edit.startsWith("+allow")),
    ).toEqual([]);
    expect(plainText(fixes[1].caution)).toContain("only as tight as its pattern");
    expect(fixes.map(({ tests }) => tests)).toEqual(Array(2).fill({ total: 1, passing: 1, broken: [] }));
  });

  it("the narrowed ask is a family that keeps all of repos*, and the other writes that we know", () => {
    const narrowed = applyEdits(policy, fixes[0].edits);
    expect(narrowed.families).toHaveLength(2);
    const kept = [
      "repos/other/x/pulls",
      "/repos/a/b",
      "orgs/acme/teams",
      "graphql",
      "-X POST repos/a/b/issues",
    ];
    expect(kept.filter((rest) => decisionOf(narrowed, `gh api ${rest} -f x=y`) !== "ask")).toEqual([]);
    expect(decisionOf(narrowed, READ)).toBe("allow");
  });

  it("each fix comes with what else it lets through", () => {
    expect(fixes[0].comparison.looser.map(({ call }) => describeCall(call))).toContainEqual(
      expect.stringContaining("search/"),
    );
  });

  it("a test that begins as the command does is kept by the word that tells them apart", () => {
    const pushes = policyOf(
      { allow: bash("ship *"), ask: bash("ship push *") },
      { tests: [testOf("ask", "ship push origin release")] },
    );
    const narrowed = applyEdits(pushes, toRun(pushes, "ship push origin docs").fixes[1].edits);
    const decisions = ["origin docs", "origin release", "upstream release", ""].map((rest) =>
      decisionOf(narrowed, `ship push ${rest}`),
    );
    expect(decisions).toEqual(["allow", "ask", "ask", "ask"]);
  });

  it("freeing the bare command keeps every form with arguments, and an exception takes in no forced push", () => {
    const pushes = policyOf({ allow: bash("git *"), ask: bash("git push *") });
    expect(editsOf(toRun(pushes, "git push"))[1]).toEqual([
      "-ask Bash(git push *)",
      "+ask Bash(git push **)",
    ]);
    expect(editsOf(toRun(pushes, "git push origin docs"))[0]).toEqual(["except Bash(git push origin docs)"]);
  });

  it("an exact ask is removed, since it cannot be narrowed", () => {
    expect(
      editsOf(toRun(policyOf({ allow: bash("make *"), ask: bash("make deploy") }), "make deploy")).at(-1),
    ).toEqual(["-ask Bash(make deploy)"]);
  });
});

describe("when no rule can help", () => {
  it.each([
    ["make build &", "make build"],
    ["make $TARGET*", "make target*"],
    ["(make build; make test)", "make build && make test"],
  ])("%s gets the reason, and a spelling that would pass", (command, plainer) => {
    const { fixes, whyNone, spelling } = toRun(policyOf({ allow: bash("make *") }), command);
    expect(fixes).toEqual([]);
    expect(plainText(whyNone)).toContain("No rule");
    expect(spelling).toMatchObject({ command: plainer, needsRule: false });
  });

  it("a managed rule is neither edited, excepted nor spelt around", () => {
    const policy = policyOf(
      { allow: bash("gh *") },
      { settings: { managed: { ask: bash("gh api *"), deny: bash("rm *") } } },
    );
    for (const answer of [toRun(policy, "gh api user"), fixesFor(policy, bashCall("rm x"), "ask")]) {
      expect([answer.fixes, answer.spelling]).toEqual([[], undefined]);
      expect(plainText(answer.whyNone)).toContain("only an administrator can change");
    }
  });
});

it("a fix that gets past a deny says that it weakens it", () => {
  for (const goal of ["allow", "ask"]) {
    const { fixes } = fixesFor(
      policyOf({ deny: bash("git push *") }),
      bashCall("git push origin docs"),
      goal,
    );
    expect(new Set(fixes.map(({ caution }) => plainText(caution)))).toEqual(
      new Set(["This weakens a deny: `Bash(git push *)`."]),
    );
  }
});

it("asking and blocking guard the part that does the work", () => {
  const policy = policyOf({ allow: bash("npm *") });
  const call = bashCall("ls && npm publish --tag next");
  expect(editsOf(fixesFor(policy, call, "ask"))).toEqual([
    ["+ask Bash(npm publish --tag next)"],
    ["+ask Bash(npm publish *)"],
    ["+ask Bash(npm *)"],
  ]);
  expect(editsOf(fixesFor(policy, call, "deny"))[1]).toEqual(["+deny Bash(npm publish *)"]);
});

describe("for a harness policy", () => {
  it("fixes edit its lists", () => {
    expect(editsOf(toRun(harnessOf({}), "ls && go get x"))).toEqual([
      ["+allow ^go get x$"],
      ["+allow ^go get( |$)"],
    ]);
    expect(editsOf(fixesFor(harnessOf({}), bashCall("cat a"), "ask"))).toEqual([["-allow cat"]]);
    expect(editsOf(fixesFor(harnessOf({}), bashCall("make clean"), "deny"))[0]).toEqual([
      "+deny ^make clean$",
    ]);
    expect(plainText(toRun(harnessOf({}), "curl localhost").fixes[0].caution)).toContain("weakens a deny");
  });
});
