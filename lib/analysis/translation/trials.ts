// The commands that are put to both engines to find a translation's losses.
import { actionsOf } from "../../effects/classify";
import { isRiskyAction } from "../../effects/effect";
import type { Setting } from "../../effects/run-actions";
import { bashCall, subjectOf, type Call } from "../../trace/call";
import { EVERYDAY_COMMANDS } from "../examples/everyday";
import { EVASIONS, evasionsOf, plainestCommandOf } from "../examples/evasions";
import { sensitiveFileCalls, stockSpellings } from "../risks/concern";
import { asWord, callsTouching } from "../risks/file-calls";
import { callsThrough, USUAL_PROBES, type Probes } from "../risks/through";
import type { GuardedFile, PortablePolicy, PortableRule } from "./translator";

export interface Trial {
  readonly call: Call;
  /** It is another trial in one of the shapes, so a difference says more about the shape than about the command. */
  readonly isRespelt: boolean;
}

/** Where agents part ways even over a command that a rule names. */
const SHAPES = [
  ...EVASIONS,
  "{} > out.txt",
  "{}; pwd",
  "{} &",
  "({})",
  "cd src && {}",
  "{} $(pwd)",
  "{} $HOME",
];

/** An allow rule also meets the checks of paths and syntax that one agent has and another lacks. */
const ALLOW_SHAPES = [
  ...SHAPES,
  ...["{} > /etc/motd", "cd src && {} > out.txt", "cd src && {} > ~/.bashrc", "cd /tmp && {}"],
  ...["{} *.txt", "{} /etc/hosts", "{} .git/config", '{} "${A:-b}"', '{} "a\n# b"'],
];

/** Lines that one agent or another decides with no rule at all. */
const UNRULED = [
  ...["git -C src diff", "git -C /etc status", "ls /etc", "head /etc/hosts", "cat /etc/hosts", "echo $HOME"],
  ...["cd /tmp", "export PATH=/tmp", "A=1", "> out.txt", "cd src > ~/.bashrc", "rm -rf build 2>&1"],
].map(bashCall);

const MOST_PER_GUARD = 50;

/** An ask such as `gh * -f*` has thousands of spellings, which it meets alike. So only an allow gets all of its own. */
function callsOfRule({ ref, globs }: PortableRule, probes: Probes): Call[] {
  const calls = globs.flatMap((glob) => callsThrough({ tool: "Bash", glob }, probes));
  const step = ref.list === "allow" ? 1 : Math.ceil(calls.length / MOST_PER_GUARD);
  return calls.filter((_, at) => at % step === 0);
}

function commandOf({ globs: [glob = ""] }: PortableRule): string {
  return plainestCommandOf(glob);
}

/** `terraform apply 2>&1` shows the loss of a deny better than `terraform 2>&1` does. */
function respellingsOf(rule: PortableRule, setting: Setting): Call[] {
  if (rule.ref.list === "allow") return evasionsOf(commandOf(rule), ALLOW_SHAPES);
  const risky = callsOfRule(rule, USUAL_PROBES).find((call) => actionsOf(call, setting).some(isRiskyAction));
  return [...evasionsOf(commandOf(rule), SHAPES), ...(risky ? evasionsOf(subjectOf(risky)) : [])];
}

function callsOnGuarded({ access, path }: GuardedFile, setting: Setting): Call[] {
  const calls = callsTouching(access, path, setting).filter(({ tool }) => tool === "Bash");
  return [...calls, ...calls.slice(0, 1).flatMap((call) => evasionsOf(subjectOf(call)))];
}

/** `own` are the calls that the policy itself names. */
export function trialsFor(
  { rules, guardedFiles }: PortablePolicy,
  own: readonly Call[],
  setting: Setting,
): Trial[] {
  const unread = guardedFiles.filter(({ access }) => access === "read").map(({ path }) => asWord(path));
  const probes =
    unread.length > 0 ? { ...USUAL_PROBES, files: [...USUAL_PROBES.files, ...unread] } : USUAL_PROBES;
  const plain = [
    ...own,
    ...rules.map((rule) => bashCall(commandOf(rule))),
    ...rules.flatMap((rule) => callsOfRule(rule, probes)),
    ...EVERYDAY_COMMANDS.map(bashCall),
    ...UNRULED,
    ...sensitiveFileCalls(setting),
    ...guardedFiles.flatMap((file) => callsOnGuarded(file, setting)),
    ...stockSpellings().flatMap(({ call, use }) => (isRiskyAction(use) ? call : [])),
  ];
  const respelt = rules.flatMap((rule) => respellingsOf(rule, setting));
  const trials = new Map<string, Trial>();
  for (const calls of [plain, respelt])
    for (const call of calls) {
      const command = subjectOf(call);
      if (call.tool === "Bash" && command.trim() !== "" && !trials.has(command))
        trials.set(command, { call, isRespelt: calls === respelt });
    }
  return [...trials.values()];
}
