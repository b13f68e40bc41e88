// In the sandbox everything runs unless a rule says otherwise, so the plan has to name what must not.
import type { Analyser } from "../../../analysis/analyser";
import { ANY } from "../../../analysis/patterns/glob";
import { close } from "../../../analysis/risks/close";
import {
  concernFor,
  sensitiveFileCalls,
  stockSpellings,
  type Concern,
} from "../../../analysis/risks/concern";
import type { Guard } from "../../../analysis/risks/guards";
import { classify } from "../../../effects/classify";
import type { Action, Effect } from "../../../effects/effect";
import { formatJson } from "../../../policy/json";
import { settingOf } from "../../../policy/policy";
import { bashCall, subjectOf, type Call } from "../../../trace/call";
import { remembered } from "../../../trace/remembered";
import { claudeGuardEdits } from "../analysis/guard-edits";
import { concernOf } from "../../../analysis/guarantees/concerns";
import type { ClaudePolicy } from "../policy";

const KEPT_ASKING: readonly Effect[] = ["destroys", "publishes", "secrets", "permissions"];

/** Programs that any session uses. One ask for all of such a program would cost more prompts than the sandbox saves. */
const EVERYDAY =
  "git gh sed awk find cp mv tar curl echo printf grep cat env export set npm npx make go cargo python python3 node uv pip pip3 ps".split(
    " ",
  );

/** The gate would stop all of these programs for the sake of one use. `BROAD_ASKS` stops that use instead. */
const KEPT_RUNNING = [
  "curl -s https://example.com",
  "git checkout -b fix",
  "awk '{print $1}' notes.txt",
  "cat notes.txt",
  "export NAME=value",
  "uv run pytest",
].map(bashCall);

const LETTERS = [..."abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._/:"].join();

const BROAD_ASKS = [
  // A name may be a file, whose changes would be lost.
  `Bash(git checkout {${LETTERS},-- ,-B,-m,--d,--n,--p}*)`,
  "Bash(git checkout -q{ -- *, .})",
  "Bash(curl {,* }-{,s,S,sS,L,sL,sSL,fsSL,sSLfk,f,fs,i,k,v}{d,F,T,X,K,n,u}*)",
  // These match across a pipe too, so they must spare `| head`.
  "Bash(curl *-*{{s,S,L,f,k,i,v,g,G,N,O,4,6}d ,d @,d@,F ,T ,X ,XP,XD,=@}*)",
  "Bash(curl *--netrc*)",
  "Bash(curl *{--up,--expand,$(}*)",
  "Bash(gh api*{ -X, --method}*)",
  // With a redirect, these empty a file.
  "Bash({:,echo -n,cat /dev/null})",
  "Bash({awk,gawk} *{ENVIRON,system,getline}*)",
  "Bash(export{, -p})",
  // The search would write `*.key*`, which stops every script that has `.keys()`.
  `Bash(*.key{, *,"*,'*})`,
  // A command in quotes, or behind another program.
  "Bash({bash,sh,zsh,dash,fish}{ -c*, -* -c*, -lc*, -ec*,, -s*, -})",
  "Bash({sudo,doas,su,eval,xargs -*,parallel,watch,busybox} *)",
  "Bash(* {rm *,rimraf*,printenv*,env,git push*,twine *,foreach *,exec -c*})",
  "Bash(git rebase* {-x,--exec}*)",
  // A task whose name gives it away.
  "Bash({npm,npx,pnpm,yarn,bun,make,just,mise,task,rake,bundle,./*,bash,sh} *{deploy,publish,release,destroy,migrate,reset,drop,clean}*)",
  "Bash(./*{deploy,publish,release,destroy}*)",
  // A secret in a variable, and the hidden files of the home.
  "Bash(*$*{TOKEN,SECRET,_KEY,PASSWORD,_PWD,_DSN,CREDENTIAL}*)",
  "Bash(*{ ~, ~/.*, $HOME/.*, /etc/*, /dev/sd*, /usr/bin/*})",
];

const programOf = (call: Call): string => subjectOf(call).split(" ", 1)[0] ?? "";

function isKeptAsking({ effects }: Action): boolean {
  return effects.some((effect) => KEPT_ASKING.includes(effect));
}

export class SandboxAsks {
  readonly #analyser: Analyser;
  readonly #policy: ClaudePolicy;
  readonly concern: Concern;
  readonly #byProgram = new Map<string, Call[]>();
  readonly #guards = new Map<string, readonly Guard[]>();

  /** `blank` has no rules. */
  constructor(analyser: Analyser, blank: ClaudePolicy) {
    const sandbox = { enabled: true, autoAllowBashIfSandboxed: true };
    this.#analyser = analyser;
    this.#policy = { ...blank, settings: { user: formatJson({ sandbox }) } };
    this.concern = concernFor(isKeptAsking, settingOf(blank));
    for (const { call, use } of stockSpellings())
      if (call.tool === "Bash" && isKeptAsking(use))
        remembered(this.#byProgram, programOf(call), () => []).push(call);
  }

  /** Templates. A program in `used` gets narrow rules, and any other one rule for all that it does. */
  templatesFor(used: ReadonlySet<string>, seen: readonly Call[]): string[] {
    const setting = settingOf(this.#policy);
    const own = (this.#policy.guarantees ?? []).map((guarantee) => concernOf(guarantee, setting));
    const guards = [
      ...[...this.#byProgram].flatMap(([program, calls]) =>
        used.has(program) || EVERYDAY.includes(program)
          ? remembered(this.#guards, program, () => this.#close(this.concern, calls))
          : [{ tool: "Bash", glob: `${program} ${ANY}` }],
      ),
      ...remembered(this.#guards, "", () =>
        this.#close(
          this.concern,
          sensitiveFileCalls(setting).filter((call) => /^(cat|echo|tee) /.test(subjectOf(call))),
          this.#asking(BROAD_ASKS),
        ),
      ),
    ];
    const templates = [...BROAD_ASKS, ...this.#templatesOf(guards)];
    // The history's own risky calls, and the person's own guarantees, may need more.
    const guarded = this.#asking(templates);
    const risky = seen.filter((call) => this.concern.isMet(classify(call, setting)));
    const more = [
      this.#close(this.concern, risky, guarded),
      ...own.map((concern) => this.#close(concern, concern.calls(), guarded)),
    ];
    return [...templates, ...this.#templatesOf(more.flat())];
  }

  #asking(templates: readonly string[]): ClaudePolicy {
    return this.#analyser.applyEdits(
      this.#policy,
      templates.map((template) => ({ kind: "add", source: "user", list: "ask", template })),
    );
  }

  #templatesOf(guards: readonly Guard[]): string[] {
    return claudeGuardEdits(this.#policy, guards, "ask", "user").flatMap((edit) =>
      edit.kind === "add" ? edit.template : [],
    );
  }

  #close(concern: Concern, calls: readonly Call[], policy = this.#policy): readonly Guard[] {
    let left = calls.filter(({ tool }) => tool === "Bash");
    const leaksIn = (guarded: ClaudePolicy): Call[] => {
      const decide = this.#analyser.deciderFor(guarded);
      return (left = left.filter((call) => decide(call).outcome.decision === "allow"));
    };
    return close(this.#analyser, policy, {
      concern,
      list: "ask",
      leaksIn,
      keep: KEPT_RUNNING,
      source: "user",
    }).guards;
  }
}
