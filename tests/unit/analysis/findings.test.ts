import { describe, expect, it } from "vitest";
import { cleanUpEdits } from "@/lib/analysis/findings/finding";
import { loadAnalysis } from "@/lib/engines/analysers";
import { addFamily } from "@/lib/engines/claude/editing/families";
import { addPack, PACKS } from "@/lib/engines/claude/packs/packs";
import { applyEdits } from "@/lib/engines/writers";
import { describeCall } from "@/lib/trace/call";
import { plainText } from "@/lib/trace/sentence";
import { bash, decisionOf, harnessOf, permissionsOf, policyOf } from "./policies";

const { findingsOf } = await loadAnalysis();

const allOf = (policy) => findingsOf(policy).flatMap(({ findings }) => findings);
const withCode = (policy, wanted) => allOf(policy).filter(({ code }) => code === wanted);
const brief = (policy) =>
  allOf(policy).map(({ severity, code, rule }) => `${severity} ${code} ${rule?.text ?? ""}`.trim());
const exampleOf = ({ example }) => `${example.decision}: ${describeCall(example.call)}`;
const fixed = (policy, { fix }) => applyEdits(policy, fix.edits);

describe("shadowed rules", () => {
  it("all the allows that one ask defeats are grouped under it", () => {
    const allow = bash("gh pr view *", "gh issue list:*", "gh auth status*", "gh run list");
    const [group, ...others] = findingsOf(
      policyOf({ allow: [...allow, "Bash(ghq list)"], ask: bash("gh *") }),
    );
    expect(others).toEqual([]);
    expect([group.severity, group.code, plainText(group.heading)]).toEqual([
      "error",
      "shadowed",
      "Allow rules that always lose to the ask rule `Bash(gh *)`",
    ]);
    expect(group.findings.map(({ rule }) => rule.text)).toEqual(allow);
    expect(exampleOf(group.findings[0])).toBe("ask: gh pr view 12 --comments");
  });

  it.each([
    ["two guards together", "Bash(make *)", { ask: bash("make"), deny: bash("make **") }],
    ["a whole tool", "WebFetch(domain:example.com)", { deny: ["WebFetch"] }],
    ["a parent domain", "WebFetch(domain:docs.example.com)", { ask: ["WebFetch(domain:*.example.com)"] }],
    ["an MCP server", "mcp__db__query", { ask: ["mcp__db"] }],
    ["a folder", "Read(~/.ssh/config)", { deny: ["Read(~/.ssh/**)"] }],
  ])("%s can shadow an allow", (_, rule, guards) => {
    expect(brief(policyOf({ allow: [rule], ...guards }))).toEqual([`error shadowed ${rule}`]);
  });

  it("a path's allow only partly loses to an ask, which commands never meet", () => {
    const policy = policyOf({ allow: ["Read(~/notes/**)"], ask: ["Read(~/notes/**)"] });
    expect(brief(policy)).toEqual(["warning partly-shadowed Read(~/notes/**)"]);
    expect(decisionOf(policy, "cat /home/dev/notes/a")).toBe("allow");
  });

  it("an allow that reaches past the guard, or past it through an exception, is not shadowed", () => {
    expect(withCode(policyOf({ allow: bash("make*"), ask: bash("make *") }), "shadowed")).toEqual([]);
    const exceptions = [{ ask: "Bash(gh *)", except: "Bash(gh pr diff *)" }];
    expect(brief(policyOf({ allow: bash("gh pr diff *"), ask: bash("gh *") }, { exceptions }))).toEqual([]);
  });

  it("a specific allow that partly loses is noted, and a guard that carves a case out of an allow is not", () => {
    const [partly] = withCode(
      policyOf({ allow: bash("gh api -X GET *"), ask: bash("gh api * -f *") }),
      "partly-shadowed",
    );
    expect(exampleOf(partly)).toMatch(/^ask: gh api -X GET search\/issues -f q=/);
    expect(brief(policyOf({ allow: bash("ship *"), ask: bash("ship deploy *") }))).toEqual([]);
  });
});

describe("rules that never fire", () => {
  it.each([
    ["Write(.env)", "never-fires", "Edit(.env)"],
    ["bash(rm *)", "never-fires", "Bash(rm *)"],
    ["Bash (rm *)", "never-fires", "Bash(rm *)"],
    ["Bash(rm *", "never-fires", "Bash(rm *)"],
    ["npm publish", "never-fires", "Bash(npm publish)"],
    ["Bash(command:rm *)", "never-fires", "Bash(rm *)"],
    ["Bash(rm :*)", "never-fires", "Bash(rm:*)"],
    ["WebFetch(https://example.com/a)", "never-fires", "WebFetch(domain:example.com)"],
    ["Bash(git push * :*)", "never-fires", "Bash(git push * :**)"],
    ["Bsah(rm *)", "unknown-tool", "Bash(rm *)"],
    ["Websearch", "unknown-tool", "WebSearch"],
    ["Bash(git * --force:*)", "misread-pattern", "Bash(git * --force *)"],
    ["Bash(git\u00A0push –force *)", "misread-pattern", "Bash(git push --force *)"],
    ["Bash(git:* push)", "misread-pattern", "Bash(git * push)"],
    ["Bash(aws iam delete-:*)", "misread-pattern", "Bash(aws iam delete-*)"],
    ["Read(/home/dev/.ssh/**)", "relative-anchor", "Read(//home/dev/.ssh/**)"],
  ])("the deny %s is found, and its fix denies the example", (rule, code, corrected) => {
    const policy = policyOf({ deny: [rule] });
    const [finding] = withCode(policy, code);
    expect(finding.example.decision).not.toBe("deny");
    expect(permissionsOf(fixed(policy, finding)).deny).toEqual([corrected]);
    expect(decisionOf(fixed(policy, finding), finding.example.call)).toBe("deny");
  });

  it("a dead guard is an error, unless its live twin stands beside it", () => {
    expect(brief(policyOf({ deny: ["Write(.env)"] }))).toEqual(["error never-fires Write(.env)"]);
    expect(brief(policyOf({ deny: ["Write(.env)", "Edit(.env)"] }))).toEqual([
      "info never-fires Write(.env)",
    ]);
  });

  it("pieces of a loop are leftovers, and programs with like names are not", () => {
    const allow = bash(
      "done",
      "do echo $f",
      "for:*",
      "fi",
      "docker ps",
      "format-code",
      "do-release",
      "for f in a; do make; done",
    );
    expect(withCode(policyOf({ allow }), "leftover").map(({ rule }) => rule.text)).toEqual(allow.slice(0, 4));
  });

  it("an allow that a built-in check always beats is noted", () => {
    expect(brief(policyOf({ allow: ["Bash(cat /etc/passwd)", "Edit(.git/**)"] }))).toEqual([
      "info cannot-approve Bash(cat /etc/passwd)",
      "info cannot-approve Edit(.git/**)",
    ]);
  });
});

describe("files", () => {
  it("a dropped file is the first finding, with a repair that brings its denies back", () => {
    const policy = policyOf('{"permissions": {"deny": ["Bash(curl *)",]}}');
    const [finding] = allOf(policy);
    expect([finding.code, finding.severity, exampleOf(finding)]).toEqual([
      "file-dropped",
      "error",
      "ask: curl https://example.com",
    ]);
    expect(decisionOf(fixed(policy, finding), "curl https://example.com")).toBe("deny");
  });

  it("a list outside permissions, a mode that the source may not set, and a credential are found", () => {
    expect(brief(policyOf('{"deny": ["Bash(rm *)"]}'))).toEqual(["error ignored-setting"]);
    expect(brief(policyOf({ defaultMode: "auto" }))).toEqual(["warning ignored-mode"]);
    expect(brief(policyOf({}, { settings: { user: { defaultMode: "auto" } } }))).toEqual([]);
    const rule = `Bash(deploy --token ghp_${"a1".repeat(18)})`;
    expect(brief(policyOf({ allow: [rule] }))).toEqual([`error credential ${rule}`]);
  });

  it("a list outside permissions can be moved into it", () => {
    const policy = policyOf('{"deny": ["Bash(curl *)"], "permissions": {"deny": ["Bash(rm *)"]}}');
    const [finding] = allOf(policy);
    expect(exampleOf(finding)).toBe("ask: curl https://example.com");
    expect(JSON.parse(fixed(policy, finding).settings.project)).toEqual({
      permissions: { deny: bash("rm *", "curl *") },
    });
  });

  it("no fix edits managed settings", () => {
    const groups = findingsOf(
      policyOf({}, { settings: { managed: { allow: bash("make", "make"), deny: ["Write(x)"] } } }),
    );
    expect(groups.flatMap(({ findings }) => findings.map(({ fix }) => fix))).toEqual([undefined, undefined]);
    expect(cleanUpEdits(groups)).toEqual([]);
  });
});

describe("allows that are broader than they look", () => {
  it.each([
    ...bash(
      "python *",
      ".venv/bin/python3.12:*",
      "npx *",
      "uv run *",
      "git *",
      "git * main",
      "python3 -",
      "gh * list *",
      "* --version",
      "gh api *",
      "gh pr view *",
    ),
    "Bash",
    "Read(~/**)",
  ])("%s is found, with an example that runs", (rule) => {
    expect(withCode(policyOf({ allow: [rule] }), "too-broad").map(({ example }) => example.decision)).toEqual(
      ["allow"],
    );
  });

  it.each(bash("python -m mypy *", "git add *", "npm test", "ls *"))("%s is not", (rule) => {
    expect(withCode(policyOf({ allow: [rule] }), "too-broad")).toEqual([]);
  });

  it("an example names its mode where the policy's own mode decides otherwise", () => {
    const examples = allOf(policyOf({ allow: bash("python *") }, { context: { mode: "auto" } })).map(
      ({ code, example }) => [code, example.decision, example.mode],
    );
    expect(examples).toEqual([
      ["too-broad", "allow", "default"],
      ["auto-suspended", "classifier", undefined],
    ]);
  });
});

describe("guards that a respelling gets past", () => {
  it.each([
    ["git *", "git push *", "git -C . push"],
    ["git push *", "git push --force *", "git push -f"],
    ["gh api *", "gh api * -f *", "gh api repos/acme/site/issues --field title=Hello"],
    ["rm *", "rm -rf *", "rm -fr build"],
    ["terraform *", "terraform apply", "terraform -chdir=. apply"],
  ])("under allow %s, ask %s", (allow, ask, example) => {
    const policy = policyOf({ allow: bash(allow), ask: bash(ask) });
    const [finding] = withCode(policy, "bypassable");
    expect(exampleOf(finding)).toContain(`allow: ${example}`);
    expect(decisionOf(fixed(policy, finding), finding.example.call)).toBe("ask");
  });

  it("a PowerShell guard is tried in other spellings too", () => {
    const policy = policyOf({ allow: ["PowerShell(git push *)"], ask: ["PowerShell(git push --force *)"] });
    const [finding] = withCode(policy, "bypassable");
    expect(exampleOf(finding)).toMatch(/^allow: PowerShell git push -f/);
    expect(decisionOf(fixed(policy, finding), finding.example.call)).toBe("ask");
  });

  it("flags in another order are tried", () => {
    const [finding] = withCode(
      policyOf({ allow: bash("git push *"), deny: bash("git push --force *", "git push -f *") }),
      "bypassable",
    );
    expect(exampleOf(finding)).toBe("allow: git push origin main --force");
  });

  it("a respelling that no allow matches is no finding", () => {
    expect(brief(policyOf({ allow: bash("git add *"), ask: bash("git push *") }))).toEqual([]);
  });
});

describe("clean up", () => {
  const cleaned = (policy) => permissionsOf(applyEdits(policy, cleanUpEdits(findingsOf(policy))));

  it("keeps one of each set of equal rules, and the broadest of the rest", () => {
    const allow = bash("make:*", "make *", "make test", "make:*", "make lint *", "gh pr view *");
    expect(cleaned(policyOf({ allow, ask: bash("gh *", "gh pr merge *") }))).toEqual({
      allow: bash("make:*"),
      ask: bash("gh *"),
    });
  });

  it.each([
    ["an exact allow that passes what no wildcard can", { allow: bash("find *", "find . -delete") }],
    ["an allow that outlasts a broader one in auto mode", { allow: bash("python *", "python test.py") }],
    ["an exact ask that softens a prefix deny", { ask: bash("deploy now"), deny: bash("deploy *") }],
    ["an allow under the whole tool, which alone would pass `make &`", { allow: ["Bash", "Bash(make *)"] }],
    ["a dead deny, which needs correcting", { deny: ["Write(.env)"] }],
  ])("keeps %s", (_, permissions) => {
    expect(cleaned(policyOf(permissions))).toEqual(permissions);
  });

  it("keeps a family whole", () => {
    const policy = addFamily(policyOf({}), {
      source: "project",
      list: "ask",
      template: "Bash(make {deploy,deploy-all}*)",
    });
    expect(findingsOf(policy)).toEqual([]);
  });

  it("keeps a rule that only another file covers", () => {
    const settings = { user: { allow: bash("make *"), ask: bash("gh *") } };
    expect(
      cleanUpEdits(findingsOf(policyOf({ allow: bash("make test", "gh pr view *") }, { settings }))),
    ).toEqual([]);
  });
});

it("an exception is reported when a later flag gets through it, and when it can never apply", () => {
  const exceptions = [{ ask: "Bash(gh api * -f *)", except: "Bash(gh api -X GET *)" }];
  const ask = bash("gh api * -f *");
  const [loose] = withCode(policyOf({ allow: bash("gh api *"), ask }, { exceptions }), "loose-exception");
  expect(exampleOf(loose)).toMatch(/^allow: gh api -X GET .* -X POST$/);
  expect(brief(policyOf({ ask }, { exceptions }))).toEqual(["warning idle-exception Bash(gh api * -f *)"]);
});

it("the starter packs together have no error and no warning", () => {
  const policy = PACKS.reduce((next, pack) => addPack(next, pack, "project"), policyOf({}));
  expect(brief(policy).filter((line) => !line.startsWith("info"))).toEqual([]);
});

it("rules that no index can tell apart stop the search, which says so", () => {
  const patterns = (word) => bash(...Array.from({ length: 5000 }, (_, index) => `* ${word}${index} *`));
  expect(withCode(policyOf({ allow: patterns("a"), ask: patterns("b") }), "cut-short")).toHaveLength(1);
});

it("a harness policy has findings too", () => {
  expect(brief(harnessOf({}))).toEqual([]);
  expect(brief(harnessOf({ allowlist: ["("] }))).toEqual(["error invalid-row ("]);
  expect(
    brief(harnessOf({ allowlist: ["pytest", "^curl\\s+localhost", "^python", "^make", "^make"] })),
  ).toEqual([
    "warning too-broad pytest",
    "warning too-broad ^python",
    "warning too-broad ^make",
    "warning partly-shadowed ^curl\\s+localhost",
    "info repeated ^make",
  ]);
});
