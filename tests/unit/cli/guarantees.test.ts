import { describe, expect, test } from "vitest";
import { writePolicyFile } from "@/lib/formats/policy-file";
import { bash, decisionOf, policyOf } from "../analysis/policies";
import { scratch } from "./scratch";

const PUSHES = { allow: bash("git push *"), ask: bash("git push --force *", "git push -f *") };
const FORCE_PUSH = ["--guarantee", "force-push"];

function withSettings(permissions = PUSHES) {
  const { write, whyask } = scratch();
  const path = write("settings.json", { permissions: { defaultMode: "default", ...permissions } });
  return { write, whyask, path };
}

describe("audit", () => {
  test("exits 1 for a named guarantee that is open, with examples that batch confirms", () => {
    const { whyask, path } = withSettings();
    const { code, stdout } = whyask(["audit", "--project", path, ...FORCE_PUSH, "--json"]);
    const { results } = JSON.parse(stdout);
    expect([code, results]).toMatchObject([1, [{ guarantee: "force-push", status: "open" }]]);
    expect(results[0].examples).toContainEqual({
      call: "git push origin +main",
      decision: "allow",
      rule: "Bash(git push *)",
    });
    const input = JSON.stringify({
      settings: { project: { permissions: PUSHES } },
      calls: results[0].examples.map(({ call }) => call),
    });
    const { calls } = JSON.parse(whyask(["batch"], { input }).stdout);
    expect(new Set(calls.map(({ decision }) => decision))).toEqual(new Set(["allow"]));
  });

  test("with none named, reports on the built-in ones and exits 0", () => {
    const { whyask, path } = withSettings();
    const { code, stdout } = whyask(["audit", "--project", path]);
    expect([code, stdout.match(/\[[a-z-]+\]$/gm).length]).toEqual([0, 6]);
    expect(stdout).toMatch(/^Force-pushing, .* can happen here without a prompt/);
  });

  test("refuses a guarantee that does not exist, and lists those that do", () => {
    const { whyask, path } = withSettings();
    expect(whyask(["audit", "--project", path, "--guarantee", "force"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("force-push"),
    });
  });
});

test("a policy's guarantee fails audit and test, until fix closes it", () => {
  const { write, whyask, path } = withSettings({ allow: bash("ship *") });
  const guarantees = [{ id: "prod", command: "ship prod" }];
  const policy = ["--policy", write("policy.json", writePolicyFile(policyOf({}, { guarantees })))];
  const codes = (settings) =>
    ["audit", "test"].map((name) => whyask([name, ...policy, "--project", settings]).code);
  expect(codes(path)).toEqual([1, 1]);
  const { stdout } = whyask(["fix", ...policy, "--project", path, "--guarantee", "prod"]);
  expect(codes(write("fixed.json", stdout))).toEqual([0, 0]);
});

describe("fix", () => {
  test.each(["user", "managed"])("closes a guarantee in %s settings", (source) => {
    const { whyask, path } = withSettings();
    const { code, stdout } = whyask(["fix", `--${source}`, path, ...FORCE_PUSH]);
    const decisions = ["origin +main", "origin main"].map((rest) =>
      decisionOf(policyOf(stdout), `git push ${rest}`),
    );
    expect([code, decisions]).toEqual([0, ["ask", "allow"]]);
  });

  test("changes one file, and counts the rules of the others", () => {
    const { write, whyask, path } = withSettings();
    const files = ["--user", path, "--local", write("local.json", { model: "opus" })];
    const { stdout } = whyask(["fix", ...files, ...FORCE_PUSH]);
    expect(JSON.parse(stdout)).toEqual({ model: "opus", permissions: { ask: expect.any(Array) } });
    expect(whyask(["fix", ...files, "--allow", "git push -f"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("not the file being changed"),
    });
  });

  test("takes an unsafe change only when told to", () => {
    const { whyask, path } = withSettings({ allow: bash("git push *"), ask: bash("git push *") });
    const args = ["fix", "--project", path, "--allow", "git push origin docs"];
    expect(whyask(args)).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining("--accept-risk"),
    });
    expect(whyask([...args, "--accept-risk"])).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("not safe"),
    });
  });
});

test("batch --effects and check say what a call does", () => {
  const { whyask, path } = withSettings();
  const input = JSON.stringify({
    programs: { "ship prod": ["publishes"] },
    calls: ["git push", "ls", "ship prod", "ship"],
  });
  const effects = (...flags) =>
    JSON.parse(whyask(["batch", ...flags], { input }).stdout).calls.map((call) => call.effects);
  expect(effects("--effects")).toEqual([["publishes"], ["reads"], ["publishes"], ["unknown"]]);
  expect(effects()).toEqual(Array(4).fill(undefined));
  expect(whyask(["check", "--project", path, "ls && git push origin +main"]).stdout).toContain(
    "It would force-push.",
  );
});
