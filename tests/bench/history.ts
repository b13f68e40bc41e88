import assert from "node:assert/strict";
import { resolve } from "node:path";
import { scratchMachine, type Machine } from "../support/machine";
import { installWhyask } from "../support/terminal";
import { RAN } from "../unit/replay/transcripts";
import { duration, median, times, type Row } from "./measure";

const SESSIONS = 500;
const CALLS = 100;
/** With this much output for each call, a session has 2 MB. */
const OUTPUT = "x".repeat(20_000);
const ROUNDS = 7;

function addSession(machine: Machine) {
  const session = machine.session("api");
  for (let call = 0; call < CALLS; call++) {
    session.made(`go vet ./pkg${call}`, call % 10 === 0 ? undefined : RAN);
    session.append({ type: "attachment", ...session.fields(), text: OUTPUT });
  }
}

function why(machine: Machine) {
  assert.match(machine.whyask("api", ["why"]).stdout, /go vet \.\/pkg90/);
}

/** As far as the answer that the page needs for its first screen. */
async function open(machine: Machine) {
  const { link, stop } = await machine.open("api");
  const post = async (name: string, body: object, secret = "") => {
    const headers = { origin: link.origin, authorization: `Bearer ${secret}` };
    return (
      await fetch(`${link.origin}/api/${name}`, { method: "POST", headers, body: JSON.stringify(body) })
    ).json();
  };
  const { secret, folder } = await post("admit", { ticket: link.hash.split("=")[1] });
  assert.ok((await post("look", { folder }, secret)).look.prompts.length > 0);
  await stop();
}

export async function historyRows(): Promise<Row[]> {
  const installed = await installWhyask();
  installed.serveSite(resolve("out"));
  const machines = [1, SESSIONS].map((sessions) => {
    const machine = scratchMachine(installed.program);
    for (let session = 0; session < sessions; session++) addSession(machine);
    return machine;
  });
  const rows: Row[] = [];
  for (const [work, job] of [
    ["`whyask why`", why],
    ["`whyask open`, until it has sent the files and prompts,", open],
  ] as const) {
    const rounds: number[][] = [[], []];
    for (let round = 0; round < ROUNDS; round++)
      for (const [index, machine] of machines.entries()) {
        const start = performance.now();
        await job(machine);
        rounds[index].push((performance.now() - start) * 1e3);
      }
    const [small, large] = rounds.map(median);
    rows.push({
      work: `${work} with 1 GB of history, against one session`,
      measured: `${times(large / small)} the time (${duration(large)} against ${duration(small)})`,
      target: "under 3×",
      holds: large / small < 3,
    });
  }
  for (const machine of machines) machine.remove();
  installed.remove();
  return rows;
}
