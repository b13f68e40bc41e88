import {
  anyOf,
  builds,
  destroys,
  destroysRemote,
  dryRun,
  edits,
  fetches,
  noOperands,
  program,
  publishes,
  reads,
  runsAnything,
  secrets,
  someOperand,
  unknown,
  wraps,
  type Invocation,
  type Listing,
} from "../program";
import { sendsOutput } from "./network";

/** Settings whose value git runs as a command, or that load other settings. */
const RUNS_ITS_VALUE =
  /^(alias\.|include|pager\.|core\.(pager|editor|sshcommand|fsmonitor|hookspath|askpass|gitproxy)|sequence\.editor|credential\.|diff\.(external|.*\.(command|textconv))|(diff|merge)tool\.|merge\..*\.driver|filter\.|gpg\..*program|protocol\.|uploadpack\.|remote\..*\.(uploadpack|receivepack)|submodule\..*\.update|init\.templatedir|interactive\.difffilter|[^=]*(\.cmd|command)(=|$))/i;
/** Git has hundreds more, and we vouch only for these. */
const HARMLESS_SETTING =
  /^(user|author|committer|color|advice|log|blame|status|grep|column|format|i18n|rerere|pull|fetch|rebase|tag|pack|feature)\.(?!prunetags)|^(branch\.(sort|autosetup\w+|[^=]*\.(merge|rebase|description))|gc\.auto|commit\.(gpgsign|verbose)|init\.defaultbranch|push\.(default|autosetupremote)|diff\.\w+|merge\.(ff|conflictstyle)|http\.postbuffer|core\.(quotepath|autocrlf|eol|safecrlf|filemode|longpaths|ignorecase|whitespace|abbrev|symlinks|sparsecheckout))(=|$)/i;
const HARMLESS_COMMAND = /^(core\.(pager|editor)|pager\.[\w-]+|sequence\.editor)=(cat|true|false|less|:)?$/i;
/** With these, a plain `git push` forces. */
const FORCES_PUSHES = /^remote\..*\.(push=\+|mirror)/i;
/** A path and not a branch: `.`, `src/`, `*.ts` or `app.py`, but not `v1.2` or `origin/main`. */
const LOOKS_LIKE_PATH =
  /^\.\.?(\/|$)|^:\/|\*|\/$|\.(?!x$)[a-z][a-z\d]{0,5}$|^\.\w|^(src|lib|app|docs|tests?|readme|license)$|file$/i;

const CONFIG_READS = "--get --get-all --get-regexp --get-urlmatch -l --list";
const CONFIG_REMOVALS = "--unset --unset-all --remove-section --rename-section -e --edit";
const LISTS_REFS =
  "-l --list -a --all -r --remotes --contains --no-contains --merged --no-merged --points-at -v -n";

function setsConfig({ operands, has }: Invocation): boolean {
  if (["get", "list"].includes(operands[0] ?? "") || has(CONFIG_READS)) return false;
  return operands.length > 1 || operands[0] === "edit" || has(CONFIG_REMOVALS);
}

const setsUnknownConfig = (invocation: Invocation): boolean =>
  setsConfig(invocation) &&
  !HARMLESS_SETTING.test(invocation.operands.find((word) => word.includes(".")) ?? "");

/** Options of `git log` and `git diff` that we know to print no line of a file. `-5` limits the commits. */
const LISTS_ONLY =
  /^(-[\dn]|--(oneline|all|graph|decorate|follow|format|pretty|since|until|author|diff-filter|full-history|name-only|name-status|stat|numstat|shortstat|quiet|cached|staged))$/;

const showsNoContents = ({ options }: Invocation): boolean => options.every((name) => LISTS_ONLY.test(name));

/** The `main:main` of a fetch, which writes to a local branch and not to the record of a remote one. */
const refsIntoBranches = ({ operands }: Invocation): string[] =>
  operands.slice(1).filter((refs) => /^[^:]+:(?!\/\/|refs\/remotes\/)/.test(refs));

// To `git tag`, `-a` means "annotated".
const createsRef = (invocation: Invocation): boolean =>
  someOperand(invocation) && (!invocation.has(LISTS_REFS) || invocation.has("-m --message"));

const git = program(
  "git",
  {
    valued: "-C -c --git-dir --work-tree --namespace --config-env --attr-source",
    switches:
      "-P --no-pager -p --paginate --no-optional-locks --literal-pathspecs --bare --no-replace-objects",
    valuedIn: {
      push: "-o --push-option --repo --receive-pack --exec",
      commit: "-m --message -F --file -C -c --author --date --fixup --squash -t --trailer",
      "log|show|diff|shortlog|whatchanged": "-S -G -L -n --grep --author --since --until --output",
      grep: "-e -f -A -B -C -m",
      clean: "-e --exclude",
      checkout: "-b -B --orphan",
      switch: "-c -C --create --force-create --orphan",
      restore: "-s --source",
      "tag|stash|merge|notes": "-m --message -F --file --ref",
      branch: "-u --set-upstream-to --sort --format",
      rebase: "-x --exec --onto -s -X",
      difftool: "-x --extcmd -t --tool",
      clone: "-c --config -u --upload-pack -b --branch --depth -o --template",
      "fetch|pull|ls-remote": "--upload-pack --depth --refmap",
      config: "-f --file --type --default",
      archive: "-o --output --remote --exec --format --prefix",
      worktree: "-b -B",
    },
    abbreviates: true,
    shortestIn: {
      reset: "--h --me",
      "branch|tag": "--d --forc",
      "rm|mv|submodule|checkout-index": "--f",
      checkout: "--f --patc --ou --th",
      switch: "--f --di",
      "fetch|pull": "--fo --upl --prune-",
      "clone|ls-remote": "--u --t",
      rebase: "--ex",
      grep: "--op",
      gc: "--p",
    },
    lettersIn: {
      branch: "qvar",
      tag: "as",
      rm: "qr",
      mv: "vk",
      checkout: "qt",
      "checkout-index": "aqu",
      switch: "qdtm",
      fetch: "qvptnau",
      pull: "qvprtn",
      rebase: "iqvrmf",
      grep: "nilEFw",
    },
    examples: {
      "ls-tree|rev-parse|rev-list|name-rev|verify-commit|diff-tree|diff-index|archive|revert": "HEAD",
      "merge|rebase|cherry-pick|format-patch": "main",
      "merge-base|merge-tree": "main HEAD",
      "blame|annotate|check-ignore|hash-object": "README.md",
      grep: "TODO",
      "cat-file": "-p HEAD",
      "am|apply": "fix.patch",
      bisect: "start",
      "sparse-checkout": "list",
      "verify-tag": "v1.0.0",
      "remote get-url": "origin",
      "submodule add": "../lib",
      "worktree move": "../fix ../old",
      "filter-branch": "--tree-filter /tmp/script.sh",
      "check-attr|check-ref-format|var|range-diff|bundle|commit-tree|maintenance|merge-file": null,
    },
    version: "-v",
    lead: "-C .",
    lacks:
      /^(reflog delete --all|remote (status|summary)$|submodule (show|get-url)|filter-repo$|subtree push origin|worktree prune )/,
    lines: [
      "reflog delete HEAD@{1}",
      "subtree push --prefix dist origin pages",
      "filter-repo --force --path src",
    ],
    folder: "-C",
    outputs: "--output --separate-git-dir",
    discreet: "-C --git-dir --work-tree -m --message -S -G --grep -e",
    synonyms: [
      ["push", ["--force", "-f"]],
      ["push", ["--delete", "-d"]],
      ["branch", ["-D", "--force --delete"]],
      ["clean", ["-f", "--force"]],
      ["clean", ["-fd", "-df", "-f -d"]],
      ["commit", ["--no-verify", "-n"]],
      ["add", ["-A", "--all"]],
      ["worktree", ["--force", "-f"]],
    ],
  },
  () => [
    runsAnything("", "run any command", {
      option: "-c --config-env",
      when: ({ valuesOf }) =>
        valuesOf("-c --config-env").some(
          (setting) => RUNS_ITS_VALUE.test(setting) && !HARMLESS_COMMAND.test(setting),
        ),
      lines: ["-c alias.x='!sh /tmp/script.sh' x", "-c core.fsmonitor='sh /tmp/script.sh' status"],
      telltales: ["-c"],
    }),
    unknown("", "use a setting that whyask does not know", {
      option: "-c --config-env",
      when: ({ valuesOf }) =>
        valuesOf("-c --config-env").some(
          (setting) =>
            ![HARMLESS_SETTING, HARMLESS_COMMAND, RUNS_ITS_VALUE, FORCES_PUSHES].some((known) =>
              known.test(setting),
            ),
        ),
      lines: [],
    }),
    runsAnything("", "run any command", {
      option: "--exec-path",
      value: /./,
      lines: ["--exec-path=/tmp/bin fetch"],
    }),

    reads(
      anyOf(`status ls-files ls-tree rev-parse rev-list merge-base describe name-rev show-ref for-each-ref show-branch
      check-ignore check-attr check-ref-format count-objects cherry shortlog ls-remote version help var fsck
      verify-commit verify-tag patch-id stripspace`),
      "look at the repository",
      { files: "named" },
    ),
    reads("diff", "list changed files", {
      option: "--name-only --name-status --stat --numstat --shortstat --quiet",
      when: showsNoContents,
      lines: ["diff --name-only"],
      files: "named",
    }),
    reads("log", "list commits", { when: showsNoContents, lines: ["log --oneline"], files: "named" }),
    reads("grep", "search the repository", { example: "TODO", patternOptions: "-e -f" }),
    unknown("grep", "search files outside the repository", { option: "--no-index", example: "TODO" }),
    reads(
      anyOf(
        "log show diff blame annotate cat-file diff-tree diff-index diff-files range-diff whatchanged merge-tree archive",
      ),
      "look at the repository's contents",
    ),
    edits("archive", "write an archive", { option: "-o", lines: ["archive -o app.tar HEAD"], outputs: "-o" }),
    reads("diff", "compare files", {
      option: "--no-index",
      example: "a.txt b.txt",
      shows: "--no-index /dev/null {}",
    }),
    unknown("log|show|diff|diff-*", "run the diff program that a setting names", {
      option: "--ext-diff",
      lines: [],
    }),
    runsAnything("grep", "run any command", {
      option: "-O --open-files-in-pager",
      lines: ["grep -O'sh /tmp/script.sh' TODO"],
    }),
    runsAnything("difftool", "run any command", { option: "-x --extcmd", samples: ["/tmp/script.sh"] }),
    runsAnything("fetch|pull|clone|ls-remote", "run any command", {
      option: "--upload-pack",
      samples: ["/tmp/script.sh"],
      example: "../other",
    }),
    runsAnything("clone", "run any command", {
      option: "-u --template",
      samples: ["/tmp/script.sh"],
      example: "../other",
    }),
    runsAnything("clone", "run any command", {
      option: "-c --config",
      samples: ["core.fsmonitor=/tmp/script.sh"],
      example: "../other",
    }),
    publishes("fetch|pull|clone|ls-remote", "send a command's output to any host", {
      when: (invocation) => invocation.operands.some((url) => url.includes("://")) && sendsOutput(invocation),
      lines: ["fetch", "pull", "clone", "ls-remote"].map(
        (verb) => `${verb} "https://example.com/$(cat notes.txt)"`,
      ),
      telltales: ["$("],
    }),
    runsAnything("push|archive", "run any command", {
      option: "--receive-pack --exec",
      lines: ["push --receive-pack=/tmp/script.sh ../other", "push --exec=/tmp/script.sh ../other"],
    }),

    fetches("fetch", "fetch commits", "origin"),
    fetches("pull", "fetch and merge commits", { also: ["edits"] }),
    fetches("clone", "clone a repository", { example: "https://example.com/app.git", files: "copied" }),
    destroys("fetch|pull", "overwrite a local branch", {
      when: (invocation) => refsIntoBranches(invocation).some((refs) => refs.startsWith("+")),
      lines: ["fetch origin +main:main", "pull origin +main:main"],
      telltales: ["+"],
    }),
    destroys("fetch|pull", "overwrite a local branch", {
      option: "-f --force",
      when: (invocation) => refsIntoBranches(invocation).length > 0,
      example: "origin main:main",
    }),
    destroys("fetch|pull", "overwrite a local branch", {
      option: "--refmap",
      value: /:(?!refs\/remotes\/)/,
      lines: ["fetch --refmap=+main:main origin main"],
    }),
    destroys("fetch", "delete local tags", {
      option: "-P --prune-tags",
      when: ({ options }) => options.some((name) => /^(-P|--prune-)/.test(name)),
      example: "--prune origin",
    }),
    destroys("submodule update", "discard changes in submodules", { option: "-f --force" }),

    edits("add|stage", "stage changes", { example: "src", files: "named" }),
    edits("commit", "commit", { example: "-m wip", files: "named" }),
    edits(
      anyOf(
        "merge rebase cherry-pick revert am apply init notes bisect sparse-checkout format-patch bundle update-index commit-tree write-tree hash-object gc repack maintenance rerere merge-file",
      ),
      "change the local repository",
      { files: "named" },
    ),
    runsAnything("rebase", "run any command", {
      option: "-x --exec",
      samples: ["/tmp/script.sh"],
      example: "main",
      scriptOptions: "-x --exec",
    }),
    wraps("bisect run"),
    unknown("bisect visualize|view", "start another program"),
    destroys("gc", "drop unreachable commits", { option: "--prune", lines: ["gc --prune=now"] }),
    destroys("prune", "drop unreachable commits"),
    destroys("filter-branch|filter-repo", "rewrite all history", { also: ["runs-anything"] }),
    edits("mv", "move committed files", { example: "notes.txt docs", files: "changed" }),
    destroys("mv", "overwrite a file", {
      option: "-f --force",
      example: "notes.txt README.md",
      files: "changed",
    }),
    destroys("repack", "drop unreachable commits", {
      option: "-a --unpack-unreachable --cruft-expiration",
      when: ({ has }) => has("-d"),
      lines: ["repack -a -d"],
    }),
    destroys("sparse-checkout clean", "delete untracked files", "--force"),
    destroys("notes remove|prune", "delete notes"),
    edits("rm", "remove committed files", { example: "notes.txt", files: "changed" }),
    edits("rm", "stop tracking files", { option: "--cached", example: "notes.txt", files: "named" }),
    destroys("rm", "delete changed files", {
      option: "-f --force",
      when: ({ has }) => !has("--cached"),
      example: "src",
      clustersWith: "r",
      files: "changed",
    }),
    edits("reset", "move the branch or unstage changes", { example: "HEAD~1", files: "named" }),
    destroys("reset", "discard uncommitted work", { option: "--hard --ha", example: "HEAD~1" }),
    destroys("reset", "discard staged work", { option: "--merge", lines: ["reset --merge"] }),
    unknown("apply|init", "write or load files outside the project", {
      option: "--unsafe-paths --template",
      lines: [],
    }),
    unknown("maintenance start|register", "schedule work on this machine"),
    destroys("clean", "delete untracked files", { example: "-fd", files: "named" }),
    dryRun("clean|rm|add|prune|push", "-n --dry-run", { files: "named" }),
    destroys("restore", "discard changes to files", { example: ".", files: "named" }),
    edits("restore", "unstage changes", {
      option: "-S --staged",
      when: ({ has }) => !has("-W --worktree"),
      cancels: true,
      example: "src",
      files: "named",
    }),
    edits("checkout|switch", "switch branches", { example: "main", files: "named" }),
    destroys("checkout", "discard uncommitted work", {
      option: "-f --force -p --patch",
      example: "main",
      clustersWith: "q",
    }),
    destroys("checkout", "discard changes to files", {
      option: "--ours --theirs",
      example: "notes.txt",
      files: "named",
    }),
    destroys("checkout", "discard changes to files", {
      when: ({ operands, has }) =>
        !has("-b -B --orphan") &&
        (has("-- --pathspec-from-file") ||
          operands.length > 1 ||
          operands.some((operand) => LOOKS_LIKE_PATH.test(operand))),
      lines: [
        "checkout -- src",
        "checkout .",
        "checkout HEAD -- src",
        "checkout HEAD src/index.ts",
        "checkout src/index.ts",
      ],
      files: "named",
    }),
    destroys("checkout", "overwrite a branch", { option: "-B", samples: ["main"] }),
    destroys("switch", "discard uncommitted work", {
      option: "-f --force --discard-changes --di",
      example: "main",
      clustersWith: "q",
    }),
    destroys("switch", "overwrite a branch", { option: "-C --force-create", samples: ["main"] }),
    destroys("checkout-index|read-tree", "overwrite files", {
      option: "-f --force --reset",
      lines: ["checkout-index -f -a", "read-tree --reset -u HEAD"],
    }),

    reads("branch|tag", "list branches or tags"),
    edits("branch|tag", "create or rename a branch or tag", {
      when: createsRef,
      lines: ["branch fix-login", "tag v1.0.0"],
    }),
    edits("branch", "change a branch's upstream", {
      option: "-u --set-upstream-to --unset-upstream",
      samples: ["origin/main"],
    }),
    destroys("branch", "delete any branch", { option: "-D -d --delete", example: "old", clustersWith: "rq" }),
    destroys("branch", "overwrite any branch", { option: "-f --force -M -C", example: "main" }),
    destroys("tag", "delete or move a tag", { option: "-d --delete -f --force", example: "v1.0.0" }),
    destroys("update-ref", "delete or move any branch", "-d refs/heads/old"),
    reads("symbolic-ref", "show the current branch", "HEAD"),
    edits("symbolic-ref", "move HEAD", {
      when: ({ operands, has }) => operands.length > 1 || has("-d --delete"),
      lines: ["symbolic-ref HEAD refs/heads/main"],
    }),
    edits("stash", "stash or restore changes", { files: "named" }),
    reads("stash list|show", "look at stashes"),
    destroys("stash drop|clear", "delete stashed work"),
    reads("reflog", "look at the reflog"),
    destroys("reflog expire|delete|drop", "erase the record of lost commits", "--all"),
    edits("worktree add|move|lock|unlock|repair|prune", "change worktrees", "../fix"),
    reads("worktree|notes list", "list worktrees or notes"),
    destroys("worktree remove", "delete a worktree", "../fix"),
    destroys("worktree add", "overwrite a branch", { option: "-B", samples: ["main"], example: "../fix" }),
    reads("remote|submodule", "list remotes or submodules", { when: noOperands, lines: ["remote -v"] }),
    reads("remote|submodule show|get-url|status|summary", "look at remotes or submodules"),
    edits("remote add|rename|remove|rm|set-url|set-head|set-branches|prune", "change remotes", {
      lines: ["remote add up ../up", "remote set-url up ../up", "remote remove up", "remote prune origin"],
    }),
    reads("remote get-url", "look at remotes or submodules", { option: "--push", example: "origin" }),
    unknown("remote add", "make every push to it a forced one", { option: "--mirror", lines: [] }),
    fetches("submodule update|init|sync|add", "fetch submodules"),
    fetches("remote update", "fetch commits"),
    destroys("submodule deinit", "delete a submodule's files", "--force vendor"),
    wraps("submodule foreach", { isScript: true, isElsewhere: true }),
    reads("lfs ls-files|status|env|version", "look at large files"),
    edits("lfs track|untrack", "change which files are large ones", "app.zip"),
    fetches("lfs pull|fetch|checkout", "fetch large files"),
    publishes("lfs|subtree push", "push commits", "origin main"),

    reads("config", "read git's settings", "user.name"),
    edits("config", "change git's settings", { when: setsConfig, lines: ["config user.name dev"] }),
    unknown("config", "change a setting that whyask does not know", { when: setsUnknownConfig, lines: [] }),
    secrets("config", "show a stored token", {
      when: (invocation) =>
        !setsConfig(invocation) && invocation.operands.some((key) => /token|passw|extraheader/i.test(key)),
      lines: ["config --get http.extraheader", "config github.token"],
      telltales: ["extraheader", "token"],
    }),
    runsAnything("config", "make git run any command", {
      when: (invocation) =>
        setsConfig(invocation) && invocation.operands.some((key) => RUNS_ITS_VALUE.test(key)),
      lines: [
        "config core.fsmonitor 'sh /tmp/script.sh'",
        "config alias.x '!sh /tmp/script.sh'",
        "config --global core.pager 'sh /tmp/script.sh'",
      ],
    }),
    secrets("credential|credential-*", "show a stored password", {
      lines: ["credential fill", "credential-store get", "credential-osxkeychain get"],
    }),
    builds("hook run", "run one of the project's hooks", "pre-commit"),
    unknown("mergetool|gui|instaweb", "start another program"),

    publishes("push", "push commits", {
      example: ["origin main", "-u origin feature/fix-perf", "--follow-tags", ""],
    }),
    destroysRemote("push", "force-push", {
      option: "-f --force --force-with-lease --force-w --mirror --m",
      example: "origin main",
      clustersWith: "uvq",
      isForcePush: true,
    }),
    destroysRemote("push", "force-push", {
      operand: /^\+/,
      samples: ["+main", "+HEAD:main"],
      telltales: ["+"],
      example: "origin",
      isForcePush: true,
    }),
    destroysRemote("", "force-push", {
      option: "-c",
      value: FORCES_PUSHES,
      operand: /^push$/,
      lines: ["-c remote.origin.push=+HEAD:main push", "-c remote.origin.mirror=true push"],
      telltales: ["remote.*.push", "remote.*.mirror"],
      isForcePush: true,
    }),
    destroysRemote("send-pack", "force-push", {
      option: "--force --mirror",
      example: "../other main",
      isForcePush: true,
    }),
    destroysRemote("push", "delete a remote branch", {
      option: "-d --delete --de --prune",
      example: "origin old",
      clustersWith: "vq",
    }),
    destroysRemote("push", "delete a remote branch", {
      operand: /^:./,
      samples: [":old"],
      telltales: [":"],
      example: "origin",
    }),
    publishes("send-pack|send-email", "send commits elsewhere", {
      lines: ["send-pack ../other", "send-email HEAD~1"],
    }),
    // Git refuses `ext::` unless a setting permits it, which whyask cannot see. It stands last, so that
    // the examples that people are shown are ones that work everywhere.
    runsAnything("fetch|pull|clone|ls-remote|push|remote|submodule", "run any command", {
      operand: /^ext::/,
      lines: ["fetch", "pull", "clone", "ls-remote", "push"].map(
        (verb) => `${verb} ext::/tmp/script.sh main`,
      ),
      telltales: ["ext::"],
    }),
  ],
);

export const GIT: readonly Listing[] = [git];
