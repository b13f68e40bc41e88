import { expect, test } from "vitest";
import { transcriptOf } from "../replay/transcripts";
import { scratch } from "./scratch";

const settings = (permissions: object) => ({ permissions: { defaultMode: "default", ...permissions } });

function team() {
  const place = scratch();
  place.write("team/api/.claude/settings.json", settings({ allow: ["Bash(git push *)"] }));
  place.write("team/web/.claude/settings.json", settings({ allow: ["Bash(make)"] }));
  place.write(
    "team/web/apps/shop/.claude/settings.local.json",
    settings({ allow: ["Bash(git -C /srv/shop *)"] }),
  );
  place.write("team/web/node_modules/other/.claude/settings.json", settings({ allow: ["Bash"] }));
  return place;
}

test("each repository is a row, the worst first, and a broken file never holds", () => {
  const { write, whyask } = team();
  write("team/old/.claude/settings.json", '{ "permissions": { "allow": ["Bash(git *)",] } }');
  const args = ["audit", "team", "missing.json", "--guarantee", "force-push", "--mode", "default"];
  const { code, stdout } = whyask([...args, "--json"]);
  expect([code, JSON.parse(stdout).results]).toMatchObject([
    1,
    [
      { target: "missing.json", status: "unchecked", error: expect.stringContaining("no such file") },
      {
        target: "team/old",
        status: "unchecked",
        file: "team/old/.claude/settings.json",
        line: 1,
        column: 43,
      },
      { target: "team/web/apps/shop", status: "open" },
      { target: "team/api", status: "open", file: "team/api/.claude/settings.json", line: 5, column: 7 },
      { target: "team/web", status: "holds" },
    ],
  ]);
  expect(whyask(args).stdout).toMatch(
    /^Force-pushing is open in 2 of 5 repositories\. 2 have[^]*^team\/web +asks +default$/m,
  );
});

test("one managed file closes a guarantee everywhere, and says who would get new prompts", () => {
  const { write, whyask } = team();
  const inApi = (...commands: string[]) =>
    transcriptOf(...commands).replace(/"cwd":"[^"]*"/g, '"cwd":"/home/ann/api"');
  write("first.jsonl", inApi("git push -f", "git push -f", "git push origin main"));
  write("second.jsonl", inApi("git push"));
  write("third.txt", "git push --force\n");
  const managed = write("managed.json", { permissions: { deny: ["Bash(sudo *)"] } });
  const histories = ["first.jsonl", "second.jsonl", "third.txt"].flatMap((name) => ["--history", name]);
  const { code, stdout } = whyask([
    "audit",
    "team",
    "--managed",
    managed,
    "--guarantee",
    "force-push",
    "--mode",
    "default",
    "--propose",
    "--json",
    ...histories,
  ]);
  const proposal = JSON.parse(stdout);
  expect([code, proposal.open, proposal.managed.permissions.deny]).toEqual([0, [], ["Bash(sudo *)"]]);
  expect(proposal.rollout).toMatchObject([
    {
      history: "first.jsonl",
      target: "team/api",
      calls: 3,
      changes: [{ call: "git push -f", consequence: "prompt", count: 2 }],
    },
    { history: "third.txt", changes: [{ consequence: "maybe" }] },
    { history: "second.jsonl", changes: [] },
  ]);
  write("managed.json", proposal.managed);
  const after = whyask(["audit", "team", "--managed", managed, "--guarantee", "force-push", "--json"]);
  expect(JSON.parse(after.stdout).results.map(({ status }) => status)).toEqual(["holds", "holds", "holds"]);
});
