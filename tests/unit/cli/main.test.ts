import { expect, test } from "vitest";
import { SUBCOMMANDS } from "@/lib/cli/subcommands";
import { scratch } from "./scratch";

test("--version names the program and the release it models", () => {
  expect(scratch().whyask(["--version"])).toEqual({
    code: 0,
    stdout: expect.stringMatching(/^whyask \d+\.\d+\.\d+ \(models Claude Code \d+\.\d+\.\d+\)\n$/),
    stderr: "",
  });
});

test("--help lists every subcommand and the exit codes", () => {
  const { code, stdout } = scratch().whyask(["--help"]);
  expect(code).toBe(0);
  for (const name of SUBCOMMANDS.keys()) expect(stdout).toContain(`\n  ${name} `);
  expect(stdout).toContain("Exit codes:");
});

test.each([...SUBCOMMANDS.keys()])("%s has its own --help", (name) => {
  expect(scratch().whyask([name, "--help"])).toEqual({
    code: 0,
    stdout: expect.stringContaining(`whyask ${name}`),
    stderr: "",
  });
});

test.each([
  [[], "Usage: whyask COMMAND"],
  [["chekc"], 'There is no command "chekc"'],
  [["export", "--sauce", "user"], "Unknown option '--sauce'"],
  [["export"], "--policy FILE is missing"],
  [["export", "--policy", "a", "--policy", "b"], "--policy can be given only once"],
  [["export", "--policy", "a", "--source", "mine"], '--source cannot be "mine"'],
  [["export", "--policy", "gone.json"], "gone.json: no such file or directory"],
  [["export", "--policy", "."], ".: illegal operation on a directory"],
  [["export", "--policy", "/dev/zero"], "larger than the limit of 2 MB"],
])("bad usage %j exits 2 with the cause on standard error", (args, cause) => {
  expect(scratch().whyask(args)).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(cause) });
});
