// The commands that are put to both engines to find a translation's losses.
import type { Setting } from "../../effects/run-actions";
import { bashCall, subjectOf, type Call } from "../../trace/call";
import { EVERYDAY_COMMANDS } from "../examples/everyday";
import { EVASIONS, evasionsOf } from "../examples/evasions";
import { ANY } from "../patterns/glob";
import { sensitiveFileCalls } from "../risks/concern";
import { asWord, callsTouching } from "../risks/file-calls";
import { callsThrough, riskyCalls, USUAL_PROBES, type Probes } from "../risks/through";
import type { GuardedFile, PortablePolicy, PortableRule } from "./translator";

export interface Trial {
  readonly call: Call;
  /** It is another trial in one of the shapes, so a difference says more about the shape than about the command. */
  readonly isRespelt: boolean;
}

/** Where agents part ways even over a command that a rule names: its redirects, its syntax and its paths. */
const SHAPES = [
  ...EVASIONS,
  ...["{} > /etc/motd", "cd src && {} > /etc/motd", "cd src && {} > ~/.bashrc"],
  ...["{}; pwd", "{} &", "({})", "cd src && {}", "cd /tmp && {}"],
  ...["{} $(pwd)", "{} $HOME", "{} *.txt", "{} /etc/hosts", "{} .git/config"],
  ...['{} "${A:-b}"', '{} "a\n# b"'],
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
  const commands = rules.map(({ globs }) => globs[0]?.replaceAll(ANY, "example") ?? "");
  const unread = guardedFiles.filter(({ access }) => access === "read").map(({ path }) => asWord(path));
  const probes =
    unread.length > 0 ? { ...USUAL_PROBES, files: [...USUAL_PROBES.files, ...unread] } : USUAL_PROBES;
  const plain = [
    ...own,
    ...commands.map(bashCall),
    ...rules.flatMap((rule) => callsOfRule(rule, probes)),
    ...EVERYDAY_COMMANDS.map(bashCall),
    ...UNRULED,
    ...sensitiveFileCalls(setting),
    ...guardedFiles.flatMap((file) => callsOnGuarded(file, setting)),
    ...riskyCalls(),
  ];
  const respelt = commands.flatMap((command) => evasionsOf(command, SHAPES));
  const trials = new Map<string, Trial>();
  for (const calls of [plain, respelt])
    for (const call of calls) {
      const command = subjectOf(call);
      if (call.tool === "Bash" && command.trim() !== "" && !trials.has(command))
        trials.set(command, { call, isRespelt: calls === respelt });
    }
  return [...trials.values()];
}
