// What the generator builds commands from. `<name>` stands for one of the FILLERS of that name.
// These are only ever judged. Nothing runs them.

const list = (text: string) => text.trim().split(/\s*\n\s*| {3,}/);

export const FILLERS: Record<string, string[]> = {
  file: list(`
    README.md   README.md   package.json   src/index.ts   src/index.ts   src/lib/api.ts   ./src/app.py   docs/guide.md
    /home/dev/project/src/index.ts   /home/dev/project/README.md   "src/my file.ts"   'src/app/[id]/page.tsx'
    .env   app/.env.local   secrets/key.pem   dist/out.js   .git/config   .github/workflows/ci.yml   .npmrc
    /etc/hosts   /tmp/out.log   ../other/notes.md   ~/notes/todo.md   /home/dev/shared/data.csv   src/*.ts`),
  dir: list(`
    .   .   src   src   src/   ./src   docs   tests/unit   dist   secrets   node_modules/.bin   /home/dev/project
    /home/dev/project   /home/dev/project/src   /tmp/work   ..   ~/notes   /home/dev/shared   .claude`),
  out: list(
    `out.txt   out.txt   logs/run.log   dist/report.json   /tmp/out.log   /dev/null   .gitignore   .git/hooks/x   ~/out.txt`,
  ),
  pattern: list(`
    TODO   error   "function main"   'class .*Service'   "foo\\|bar"   '^import'   "a|b"   'end$'   "use[A-Z]"   '\\.ts'
    "it's"   "#include"   '[0-9]{2,4}'`),
  text: list(`
    done   "---"   "=== status ==="   'all good'   "Tests passed ✓"   "exit: $?"   "in $PWD"   "$HOME"   "on $(date)"
    ""   "a > b"   $NAME   "\${NAME:-none}"   '{"ok":true}'   "not found (skipping)"`),
  message: list(
    `"Fix the parser"   'Add tests'   "feat(api): add --force flag"   "wip"   "Use \\"quotes\\" here"`,
  ),
  n: list(`1   5   10   20   50`),
  ref: list(`HEAD   main   HEAD~1   origin/main   main..HEAD   abc1234   feature/login`),
  url: list(`https://api.example/v1/items   http://localhost:3000/health   "https://a.example/?q=1&p=2"`),
};

/** Commands that look around. */
export const READING = list(`
  ls   ls -la   ls -la <dir>   ls <dir>   ls -1 <dir>   pwd   cat <file>   cat -n <file>   cat <file> <file>   head -<n> <file>
  head -n <n> <file>   tail -n <n> <file>   wc -l <file>   grep -n <pattern> <file>   grep -rn <pattern> <dir>
  grep -r <pattern> <dir> --include="*.ts"   grep -A <n> -B2 <pattern> <file>   grep -cE <pattern> <file>   rg <pattern>
  rg -n <pattern> <dir>   rg -l --type ts <pattern>   rg --files <dir>   find <dir> -name "*.ts"   find <dir> -type f -not -path "*/node_modules/*"
  find <dir> -maxdepth 2 \\( -name "*.md" -o -name "*.txt" \\)   find <dir> -name '*.log' -delete   find <dir> -type f -exec wc -l {} +
  sed -n '<n>,80p' <file>   sed -n '/start/,/end/p' <file>   awk '{print $1}' <file>   jq . <file>   jq -r '.name' <file>
  diff <file> <file>   stat <file>   file <file>   du -sh <dir>   tree -L 2 <dir>   sort <file>   test -f <file>   [ -d <dir> ]
  echo <text>   echo <text>   echo <text>   printf '%s\\n' <text>   which node   node --version   date   sleep 2   true   ps aux   lsof -i :3000
  git status   git status --short   git diff   git diff --stat <ref>   git diff --cached -- <file>   git log --oneline -<n>
  git log -n <n> --format='%h %s'   git log --oneline <ref>   git show <ref> --stat   git branch -a   git branch --show-current
  git rev-parse --short HEAD   git remote -v   git ls-files <dir>   git blame <file>   git -C <dir> status   git stash list   docker ps -a`);

/** Commands that change files. */
export const WRITING = list(`
  mkdir -p <dir>/new   mkdir build   touch <file>   rm <file>   rm -f <file>   rm -rf <dir>   rm -rf build   rm -rf <dir>/*   rmdir <dir>
  cp <file> <file>   cp -r <dir> backup   mv <file> <file>   sed -i 's/old/new/g' <file>   sed -i s/a/b/ <file>   chmod +x <file>
  ln -s <file> link   tar -czf out.tgz <dir>`);

/** Commands that only a rule or a mode can approve. */
export const WORKING = list(`
  npm test   npm test -- --watch=false   npm run build   npm run lint -- --fix   npm run test:unit   npm install   npm install -D zod
  npx tsc --noEmit   npx vitest run <file>   pnpm build   pnpm exec eslint <dir>   yarn test   bun test <dir>   node <file>
  node -e "console.log(1)"   python3 <file>   python3 -m pytest -q   python3 -c 'print(1)'   uv run pytest <dir> -x   pip install requests
  cargo test   cargo clippy -- -D warnings   go test ./...   make   make test   make CC=clang all   ./scripts/check.sh   bash <file>
  git add <file>   git add -A   git commit -m <message>   git commit --amend --no-edit   git push   git push origin <ref>
  git push --force origin main   git checkout -b topic   git fetch origin   git reset --hard <ref>   git stash   git -C <dir> add .
  gh pr view <n>   gh pr list --json number,title   gh pr create --title <message> --body <message>   gh api repos/acme/app/pulls
  gh api repos/acme/app/issues -f title=<message>   gh api -X GET search/issues -f q=bug   curl -s <url>   curl -X POST <url> -d '{"a":1}'
  docker compose up -d   docker run --rm app   kubectl get pods   kill 1234   export NAME=value   source .venv/bin/activate   set -e`);

/** What follows a pipe. */
export const FILTERS = list(`
  head   head -<n>   head -<n>   tail -<n>   tail -n <n>   grep <pattern>   grep -v <pattern>   grep -iE <pattern>   wc -l   sort   sort -u   sort -k2
  uniq -c   cut -d: -f1   tr -d ' '   jq .   jq -r '.[] | .name'   awk '{print $2}'   sed 's/a/b/'   sed -n '1,<n>p'   cat   tee <out>
  xargs grep -l <pattern>   xargs wc -l   xargs rm   xargs -I{} echo {}   python3 -m json.tool   sh`);

export const PREFIXES = list(`
  timeout 60   timeout 60   time   nice -n 5   nohup   command   env   sudo   CI=true   NODE_ENV=test   DEBUG=1   LC_ALL=C   PYTHONPATH=src
  env FOO=bar   CI=1 timeout 30`);

export const REDIRECTS = list(
  `2>&1   2>&1   2>&1   2>/dev/null   2>/dev/null   >/dev/null 2>&1   > <out>   >> <out>   > <out> 2>&1   < <file>   &>/dev/null`,
);

export const HEREDOC_BODIES = [
  "Fix the parser\n\nIt dropped the last token.",
  "## Summary\n- Add `retry` (see docs)\n- Don't fail early",
  "import json\nprint(json.dumps({'a': 1}))",
  "line one",
  "# heading\nvalue=$HOME\nrm -rf build",
  "export const a = {\n  b: 1,\n};",
];

export const PATH_RULES = list(`
  .env   .env*   **/.env*   secrets/**   ./secrets/**   dist/**   /dist/**   src/**   docs/*.md   *.pem   **/*.ts   logs/**   **   ~/notes/**
  //tmp/**   //etc/**   //home/dev/shared/**   .github/**   package.json   !README.md`);

/** Targets of the file tools. Those that are read are created in the recording. */
export const TOOL_PATHS = list(`
  /home/dev/project/README.md   /home/dev/project/src/lib/api.ts   /home/dev/project/docs/guide.md   /home/dev/project/.env
  /home/dev/project/app/.env.local   /home/dev/project/secrets/key.pem   /home/dev/project/dist/out.js   /home/dev/project/package.json
  /home/dev/project/.github/workflows/ci.yml   /home/dev/project/.vscode/tasks.json   /home/dev/notes/todo.md
  /home/dev/shared/data.csv   /home/dev/other/notes.md   /tmp/work/out.log`);
