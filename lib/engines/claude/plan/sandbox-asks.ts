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
import { programNamed } from "../../../effects/catalogue";
import type { Action, Effect } from "../../../effects/effect";
import { formatJson } from "../../../policy/json";
import { settingOf } from "../../../policy/policy";
import { expandTemplate } from "../../../policy/template";
import { bashCall, subjectOf, type Call } from "../../../trace/call";
import { remembered } from "../../../trace/remembered";
import { claudeGuardEdits } from "../analysis/guard-edits";
import { concernOf } from "../../../analysis/guarantees/concerns";
import type { ClaudePolicy } from "../policy";
import { matchesCommand } from "../rules/command-pattern";
import { parseRule } from "../rules/rule";
import { entryAsks, GUARDED_FILES, plainUseAsks, SECRET_FILE_ASKS } from "./named-asks";

const KEPT_ASKING: readonly Effect[] = ["destroys", "publishes", "secrets", "permissions"];

/** Programs that any session uses. One ask for all of such a program would cost more prompts than the sandbox saves. */
const EVERYDAY =
  "git gh jq sed awk find cp mv tar curl echo printf grep cat env export set npm npx make go cargo python python3 node uv pip pip3 ps".split(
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

/** They start a program in a way that no ask for that program sees. */
const LAUNCHERS = "{uv run,uv run --,npx,npx -y,npx --yes,bunx,pnpx,pnpm exec,pnpm dlx}";
/** Names that are no ordinary words, so that they can be looked for anywhere in a command. */
const LAUNCHED =
  "{vercel,netlify,supabase,firebase,localtunnel,gh-pages,semantic-release,twine,del-cli,kill-port,whyask}";
const TELLING_TASKS = "{deploy,publish,release,destroy,migrate,reset,drop,clean}";

const BROAD_ASKS = [
  SECRET_FILE_ASKS,
  GUARDED_FILES,
  ...["gh api", "git -C . diff", "git branch", "git stash", "chmod"].flatMap(plainUseAsks),
  // A name may be a file, whose changes would be lost.
  `Bash(git checkout {${LETTERS},@,$,~,\\\\*,-- ,-2,-3,-B,-m,-q,--c,--d,--n,--ov,--p,--q}*)`,
  "Bash(git{-push, http-push, svn dcommit}*)",
  // An option before the subcommand hides it from the rules for that subcommand.
  "Bash(gh {-X,{pr,issue,release,repo,run,workflow,secret,variable,label,auth} -{R,h,-r,-ho}}*)",
  "Bash(curl {,* }-{,s,S,sS,L,Ls,sL,sSL,fsSL,sSLfk,f,fs,i,k,v,sv}{d,F,T,X,K,n,u}*)",
  // These match across a pipe too, so they must spare `| head`.
  "Bash(curl *-*{{s,S,L,f,k,v,g,G,N,O,4,6}d ,d @,d@,F ,T ,X ,XP,XD,Xp,Xd,H@,Q ,vn ,=@}*)",
  "Bash(curl *{--netrc,--up,--expand,--req,--config,--quote,--mail,file:/,metadata.google,$(}*)",
  "Bash({npm {view,info},git {fetch,pull,clone,ls-remote}} *{$(,`}*)",
  // With a redirect, these empty a file.
  "Bash({:,echo -n,printf '',cat /dev/null,{cp,install} */dev/null *})",
  "Bash({awk,gawk} *{ENVIRON,system,getline}*)",
  "Bash({export,export -p,env -*,compgen *,direnv *})",
  "Bash({{node,bun} *{process.env,rmSync,unlink},*python* *{os.environ,os.remove,rmtree},{perl,ruby} *{ENV,unlink,rm_r}}*)",
  // The search would write `*.key*`, which stops every script that has `.keys()`.
  `Bash(*.key{"*,'*})`,
  // A command in quotes, or behind another program.
  "Bash({bash,sh,zsh,dash,fish}{ -c*, -* -c*, -lc*, -ec*,, -s*, -})",
  "Bash({sudo,doas,su,eval,xargs -*,parallel,watch,busybox,tmux} *)",
  // Programs that the catalogue does not know well enough.
  "Bash({hub,gt,flit,maturin,s3cmd,stripe,huggingface-cli,flyway,service,chown,mkfs*} *)",
  "Bash(* {rm *,/bin/rm *,rimraf*,printenv*,env,git push*,foreach *,exec -c*})",
  `Bash(${LAUNCHERS} {git,gh,aws,np,serve,surge,eas,serverless,lerna}{, *})`,
  `Bash(* ${LAUNCHED}{, *})`,
  "Bash(*{prisma {db,migrate},drizzle-kit {push,drop},wrangler {deploy,secret,d1,kv,r2,delete},alembic {up,down},manage.py {flush,migrate},artisan {migrate,db:*},rails credentials,setup.py upload,gh-deploy,venv --clear,--basetemp,--pastebin}*)",
  "Bash(git rebase* {-x,--exec}*)",
  // A task or a script whose name gives it away.
  `Bash({npm,npx,pnpm,yarn,bun,make,just,mise,task,rake,bundle,./*,bash,sh} *${TELLING_TASKS}*)`,
  "Bash({npm run,pnpm,pnpm run,yarn,bun run,make,just,mise run,task} {push,upload,ship,db:*,seed,wipe,nuke,purge}*)",
  "Bash({./,scripts/,bin/,{node,python,python3} {./,scripts/}}*{deploy,publish,release,destroy}*)",
  "Bash({npm pub,cargo release,gh {codespace,agent-task} create,php -S}*)",
  // A secret in a variable, and the hidden files of the home.
  "Bash(*$*{TOKEN,SECRET,_KEY,PASSWORD,_PWD,_DSN,CREDENTIAL}*)",
  "Bash({echo,printf} *$*{APIKEY,_PASS,_PAT,_AUTH,DATABASE_URL,_key,_token,_secret,password}*)",
  "Bash(*/.{terraformrc,my.cnf,s3cfg,boto,*_history,*/credentials,config/{op,rclone,sops,doctl}/}*)",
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
  readonly #asks = new Map<string, readonly string[]>();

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
  templatesFor(used: ReadonlySet<string>, risky: readonly Call[]): string[] {
    const setting = settingOf(this.#policy);
    const own = (this.#policy.guarantees ?? []).map((guarantee) => concernOf(guarantee, setting));
    const isNarrow = (program: string): boolean => used.has(program) || EVERYDAY.includes(program);
    const programs = [...this.#byProgram.keys()];
    const forFiles = remembered(this.#asks, "", () =>
      this.#templatesOf(
        this.#close(
          this.concern,
          sensitiveFileCalls(setting).filter((call) => /^(cat|echo|tee) /.test(subjectOf(call))),
          this.#asking(BROAD_ASKS),
        ),
      ),
    );
    const templates = [
      ...BROAD_ASKS,
      ...forFiles,
      ...programs.filter(isNarrow).flatMap((program) => this.#narrowAsksFor(program)),
      ...this.#templatesOf(
        programs.flatMap((program) => (isNarrow(program) ? [] : { tool: "Bash", glob: `${program} ${ANY}` })),
      ),
    ];
    // The history's own risky calls, and the person's own guarantees, may need more.
    const guarded = this.#asking(templates);
    const more = [
      this.#close(this.concern, risky, guarded),
      ...own.map((concern) => this.#close(concern, concern.calls(), guarded)),
    ];
    return [...templates, ...this.#templatesOf(more.flat())];
  }

  #narrowAsksFor(name: string): readonly string[] {
    return remembered(this.#asks, name, () => {
      const program = programNamed(name);
      const named = program ? entryAsks(name, program, program.uses.filter(isKeptAsking)) : [];
      // What these stop on its face needs no search, and that is most.
      const patterns = [...named, ...plainUseAsks("gh api")].flatMap(expandTemplate).flatMap((ask) => {
        const parsed = ask.startsWith(`Bash(${name} `) && parseRule(ask, "ask");
        return parsed && parsed.kind === "command" ? parsed.pattern : [];
      });
      const calls = (this.#byProgram.get(name) ?? []).filter(
        (call) => !patterns.some((one) => matchesCommand(one, subjectOf(call))),
      );
      return [...named, ...this.#templatesOf(this.#close(this.concern, calls))];
    });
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
