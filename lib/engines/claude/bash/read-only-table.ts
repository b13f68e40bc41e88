// The built-in read-only commands. The list is unpublished: each entry here was found by recording.
import { remembered } from "../../../trace/remembered";
import { words } from "../word-lists";

/** Read-only whatever their arguments. */
export const ANY_ARGUMENTS = words(`
  basename cal cat cmp column comm cut df diff dirname du echo expand expr false fmt fold free groups head hexdump id
  locale ls nl nproc numfmt od paste pr readlink realpath rev seq sleep stat strings tac tail tr true tsort type
  uname unexpand uptime wc`);

/** The only ones that stay read-only with an unquoted wildcard. In `sort *`, a file named `-o` would be an option. */
export const TAKES_WILDCARDS = words(`
  basename cat cd cmp column cut df diff dirname du echo egrep fgrep grep head hexdump ls md5sum nl od readlink
  realpath rev sha1sum sha256sum stat strings tac tail tr wc`);

/** Read-only in just this spelling. */
export const EXACT_LINES: ReadonlySet<string> = new Set([
  "pwd",
  "whoami",
  "ip addr",
  "claude -h",
  "claude --help",
  "node -v",
  "node --version",
  "python --version",
  "python3 --version",
]);

/** The options of jq that take values, and how many: `--indent 4`, `--arg name value`. */
export const JQ_VALUE_COUNTS: ReadonlyMap<string, number> = new Map([
  ["--arg", 2],
  ["--argjson", 2],
  ["--indent", 1],
]);

/** Read-only with no other options than these. A final `=` takes a value, and a final `#` a number. */
const OPTIONS = {
  base64: `-d -h -D --decode --ignore-garbage --help --version -i= -b# -w# --wrap#`,
  "md5sum,sha1sum,sha256sum": `
    -b -c -t -w -z --binary --check --tag --text --zero --ignore-missing --quiet --status --strict --warn
    --help --version`,
  sort: `
    -b -c -d -f -g -h -i -m -n -r -s -u -z -C -M -R -V --ignore-leading-blanks --dictionary-order
    --ignore-case --general-numeric-sort --ignore-nonprinting --month-sort --human-numeric-sort
    --numeric-sort --random-sort --reverse --version-sort --check --merge --stable --unique
    --zero-terminated --help --version -k= -t= -S= --sort= --key= --buffer-size= --field-separator=
    --batch-size# --parallel#`,
  ps: `
    -a -c -d -e -f -j -l -m -w -y -A -F -H -L -N -T -V --deselect --forest --headers --no-headers
    --version --help -g= -n= -p= -q= -s= -t= -u= -C= -G= -U= --pid= --quick-pid= --sid= --tty= --user=
    --sort= --width#`,
  pgrep: `
    -a -c -f -i -l -n -o -v -w -x -L -V --list-name --list-full --inverse --lightweight --count --full
    --ignore-case --newest --oldest --exact --logpidfile --help --version -d= -g= -r= -s= -t= -u= -F= -G=
    -O= -P= -U= --delimiter= --pgroup= --group= --older= --parent= --session= --terminal= --euid= --uid=
    --pidfile= --runstates= --ns= --nslist=`,
  "grep,egrep,fgrep": `
    -a -b -c -h -i -l -n -o -q -r -s -u -v -w -x -z -E -F -G -H -I -L -P -R -T -U -V -Z --extended-regexp
    --fixed-strings --basic-regexp --perl-regexp --ignore-case --no-ignore-case --word-regexp
    --line-regexp --null-data --no-messages --invert-match --version --help --byte-offset --line-number
    --line-buffered --with-filename --no-filename --only-matching --quiet --silent --text --recursive
    --dereference-recursive --files-without-match --files-with-matches --count --initial-tab --null
    --no-group-separator --binary -d= -e= -f= -D= --regexp= --file= --label= --binary-files=
    --directories= --devices= --include= --exclude= --exclude-from= --exclude-dir= --group-separator=
    --color= --colour= -m# -A# -B# -C# --max-count# --before-context# --after-context# --context#`,
  tput: `-x -V -T=`,
  help: `-d`,
  which: `-a -p -s -v -w -V --help --version`,
  rg: `
    -a -c -h -i -l -n -o -q -u -v -w -F -H -L -S --help --type-list --version --text --only-matching
    --ignore-case --smart-case --column --line-number --count --debug --files-with-matches
    --files-without-match --fixed-strings --follow --heading --no-heading --hidden --invert-match --json
    --word-regexp --no-ignore --quiet --stats -e= -f= -g= -t= -T= --regexp= --color= --glob= --type=
    --type-not= -d# -m# -A# -B# -C# --after-context# --context# --before-context# --max-count#
    --max-depth#`,
  "fd,fdfind": `
    -a -g -h -i -p -q -s -F -H -I -L -V -0 -1 --glob --hidden --no-ignore --no-ignore-vcs
    --no-ignore-parent --case-sensitive --ignore-case --regex --fixed-strings --absolute-path --follow
    --full-path --print0 --prune --quiet --show-errors --strip-cwd-prefix --one-file-system --help
    --version -c= -e= -o= -t= -E= -S= --and= --exclude= --type= --extension= --size= --changed-within=
    --changed-before= --owner= --ignore-file= --color= --base-directory= --search-path= --path-separator=
    -d# -j# --max-depth# --min-depth# --exact-depth# --threads# --batch-size# --max-results#`,
  tree: `
    -a -c -d -f -g -h -i -l -n -p -q -r -s -t -u -v -x -A -C -D -F -J -N -Q -S -U -X --gitignore
    --matchdirs --metafirst --ignore-case --nolinks --inodes --device --dirsfirst --filesfirst --si --du
    --prune --fromfile --fflinks --info --noreport --version --help -H= -I= -P= -T= --gitfile= --hintro=
    --houtro= --sort= --charset= --timefmt= --infofile= -L# --filelimit#`,
  file: `
    -b -c -h -i -k -l -n -p -r -s -v -L -0 --help --version --brief --mime --mime-type --mime-encoding
    --apple --keep-going --list --dereference --no-dereference --no-buffer --print0 --preserve-date --raw
    --special-files -F= --exclude= --exclude-quiet= --separator=`,
  man: `-a -d -f -h -k -w --whatis --apropos --all -s= -S=`,
  lsof: `
    -a -b -g -h -i -l -n -o -r -s -t -v -x -C -E -F -H -K -L -N -O -P -Q -R -S -T -U -V -X -c= -d= -e=
    -k= -p= -u= -A=`,
  netstat: `-a -g -i -l -m -n -r -s -v -L -f= -I=`,
  ifconfig: ``,
  "git blame": `
    -e -f -l -n -p -s -t -w -C -M --incremental --root --show-stats --score-debug --show-name
    --show-number --porcelain --line-porcelain --show-email -L= --ignore-rev= --ignore-revs-file=
    --abbrev# --date=`,
  "git cat-file": `-e -p -s -t --batch-check`,
  "git describe": `
    --tags --contains --dirty --long --exact-match --always --broken --match= --exclude= --abbrev#
    --candidates#`,
  "git diff": `
    -l -p -s -u -B -C -D -M -R --stat --numstat --shortstat --name-only --name-status --color --no-color
    --dirstat --summary --patch-with-stat --word-diff --color-words --no-renames --no-ext-diff --check
    --full-index --binary --break-rewrites --find-renames --find-copies --find-copies-harder
    --irreversible-delete --histogram --patience --minimal --ignore-space-at-eol --ignore-space-change
    --ignore-all-space --ignore-blank-lines --function-context --exit-code --quiet --cached --staged
    --pickaxe-regex --pickaxe-all --no-index -G= -O= -S= --word-diff-regex= --ws-error-highlight=
    --diff-algorithm= --relative= --diff-filter= --abbrev# --inter-hunk-context#`,
  "git for-each-ref": `--points-at= --merged= --no-merged= --contains= --no-contains= --sort= --count# --format=`,
  "git grep": `
    -c -h -i -l -n -o -q -v -w -E -F -G -H -L -P --cached --no-index --untracked --recurse-submodules
    --invert-match --ignore-case --word-regexp --extended-regexp --basic-regexp --fixed-strings
    --perl-regexp --line-number --full-name --files-with-matches --files-without-match --only-matching
    --count --color --break --heading --and --or --not --quiet -e= -A# -B# -C# --max-depth# --context#
    --before-context# --after-context# --threads#`,
  "git log": `
    -p -s --oneline --graph --decorate --no-decorate --relative-date --all --branches --tags --remotes
    --stat --numstat --shortstat --name-only --name-status --color --no-color --patch --no-patch
    --no-ext-diff --abbrev-commit --full-history --dense --sparse --simplify-merges --ancestry-path
    --source --first-parent --merges --no-merges --reverse --walk-reflogs --no-min-parents
    --no-max-parents --follow --no-walk --left-right --cherry-mark --cherry-pick --boundary --topo-order
    --date-order --author-date-order --pickaxe-regex --pickaxe-all -G= -S= --date= --since= --after=
    --until= --before= --diff-filter= --author= --committer= --grep= --format= --pretty= -n# --max-count#
    --skip# --max-age# --min-age#`,
  "git ls-files": `
    -c -d -f -i -k -m -o -s -t -u -v -z --cached --deleted --modified --others --ignored --stage --killed
    --directory --eol --unmerged --exclude-standard --full-name --recurse-submodules --error-unmatch
    --debug -x= -X= --exclude= --exclude-from= --exclude-per-directory= --abbrev#`,
  "git merge-base": `--all --octopus --is-ancestor --independent --fork-point`,
  "git rev-list": `
    --oneline --graph --all --branches --tags --remotes --abbrev-commit --full-history --dense --sparse
    --ancestry-path --source --first-parent --merges --no-merges --reverse --walk-reflogs
    --no-min-parents --no-max-parents --count --since= --after= --until= --before= --author= --committer=
    --grep= -n# --max-count# --skip# --abbrev# --max-age# --min-age# --min-parents# --max-parents# --format= --pretty=`,
  "git rev-parse": `
    --verify --abbrev-ref --symbolic --symbolic-full-name --show-toplevel --show-cdup --show-prefix
    --git-dir --git-common-dir --absolute-git-dir --is-inside-work-tree --is-inside-git-dir
    --is-bare-repository --is-shallow-repository --is-shallow-update --path-prefix --short=`,
  "git shortlog": `
    -c -e -n -s --committer --numbered --summary --email --all --branches --tags --remotes --no-merges
    --group= --since= --after= --until= --before= --author= --format=`,
  "git show": `
    -m -p -s --oneline --graph --decorate --no-decorate --relative-date --stat --numstat --shortstat
    --name-only --name-status --color --no-color --patch --no-patch --no-ext-diff --abbrev-commit
    --first-parent --raw --word-diff --color-words --quiet --date= --diff-filter= --word-diff-regex=
    --format= --pretty=`,
  "git status": `
    -b -s -v --verbose --short --branch --ahead-behind --porcelain --long --ignored --column --no-renames
    -u= -M= --untracked-files= --ignore-submodules= --find-renames=`,
  "git stash list": `
    --oneline --graph --decorate --no-decorate --relative-date --all --branches --tags --remotes --date=
    -n# --max-count#`,
  "git stash show": `
    -p -s --stat --numstat --shortstat --name-only --name-status --color --no-color --word-diff
    --no-ext-diff --patch --no-patch --word-diff-regex= --diff-filter= --abbrev#`,
  "git worktree list": `-v --porcelain --verbose --expire=`,
  "git config --get": `
    -z --local --global --system --worktree --bool --int --bool-or-int --path --expiry-date --null
    --name-only --show-origin --show-scope --default= --type=`,
  "git reflog": `
    --oneline --graph --decorate --no-decorate --relative-date --all --branches --tags --remotes --date=
    --since= --after= --until= --before= --author= --committer= --grep= -n# --max-count#`,
  "docker logs": `-f -t --details --follow --timestamps -n= --since= --tail= --until=`,
  "docker inspect": `-s --size -f= --format= --type=`,
  date: `
    -u -I -R --utc --universal --debug --rfc-email --help --version -d= -r= --date= --rfc-3339=
    --reference=`,
  arch: `-h --help`,
  hostname: `
    -a -d -f -h -i -s -v -A -I -V --version --help --alias --all-fqdns --domain --fqdn --long
    --ip-address --all-ip-addresses --short`,
  ss: `
    -a -b -d -e -h -i -l -m -n -o -p -s -t -u -w -x -z -E -H -M -O -S -V -Z -0 -4 -6 --help --version
    --numeric --all --listening --options --extended --memory --processes --info --tipcinfo --summary
    --tos --cgroup --bpf --events --context --contexts --ipv4 --ipv6 --packet --tcp --mptcp --sctp --udp
    --dccp --raw --unix --tipc --vsock --no-header --oneline --inet-sockopt -f= -A= --family= --query=
    --socket=`,
  "git branch": `
    -a -i -l -r -v --merged --no-merged --verbose --color --remotes --all --list --show-current --column
    --ignore-case --points-at= --contains= --no-contains= --sort= --abbrev#`,
  "git ls-remote": `-b -h -q -t --heads --tags --refs --quiet --exit-code --get-url --symref`,
  "git remote": `-v --verbose`,
  "git tag": `
    -i -l --column --no-column --list --ignore-case --contains= --no-contains= --points-at= --sort=
    --merged= --no-merged= -n#`,
  "git remote show": `-n`,
};

export interface Options {
  readonly plain: ReadonlySet<string>;
  readonly valued: ReadonlySet<string>;
  readonly numeric: ReadonlySet<string>;
}

const read = new Map<string, Options>();

export function knownOptionsOf(name: string): Options | undefined {
  const list = KNOWN_OPTIONS.get(name);
  return list === undefined ? undefined : remembered(read, name, () => readOptions(list));
}

function readOptions(list: string): Options {
  const options = [...words(list)];
  const markedWith = (mark: string): Set<string> =>
    new Set(options.filter((option) => option.endsWith(mark)).map((option) => option.slice(0, -1)));
  const plain = new Set(options.filter((option) => !option.endsWith("=") && !option.endsWith("#")));
  return { plain, valued: markedWith("="), numeric: markedWith("#") };
}

/** Each list as it is written, since a hook has time to read only the one that it needs. */
export const KNOWN_OPTIONS: ReadonlyMap<string, string> = new Map(
  Object.entries(OPTIONS).flatMap(([names, list]) => names.split(",").map((name) => [name, list] as const)),
);
