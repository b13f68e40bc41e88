import { callOf } from "@/lib/trace/call";
import { Random } from "./random";

// Each template is a command as an agent would write it. A capitalised word in braces is filled in from FILLERS.

const list = (text: string): string[] => text.split(/\s*(?:¦|\n)\s*/).filter(Boolean);

const FILLERS: Record<string, string[]> = {
  FILE: list(String.raw`README.md ¦ src/index.ts ¦ .\src\index.ts ¦ package.json ¦ 'docs/read me.md' ¦ "src\app.ts" ¦ ./out/log.txt
    /home/dev/project/notes.txt ¦ README.md ¦ src/a.ts ¦ .env ¦ secrets/key.pem ¦ /etc/hosts ¦ ..\other\a.txt ¦ ~/notes.txt ¦ src/*.ts
    $file ¦ .vscode/settings.json ¦ C:\temp\a.txt ¦ a.txt,b.txt`),
  DIR: list(
    String.raw`src ¦ . ¦ .\src ¦ out ¦ src/lib ¦ docs\ ¦ /home/dev/project/src ¦ 'my docs' ¦ src ¦ secrets ¦ .. ¦ /tmp/work ¦ "$root/src" ¦ out/*`,
  ),
  TEXT: list(
    `done ¦ 'all good' ¦ "step 1" ¦ "=== tests ===" ¦ TODO ¦ 'a|b' ¦ 'import .* from' ¦ "it's" ¦ "a\`tb" ¦ "in $dir" ¦ '^export' ¦ "$(Get-Date)" ¦ 42`,
  ),
  COUNT: list("1 ¦ 5 ¦ 20 ¦ 100"),
  QUIET: [
    "",
    "",
    "",
    "",
    " -ErrorAction SilentlyContinue",
    " 2>$null",
    " -ErrorAction Stop",
    " 2>&1",
    " -ea 0",
  ],
};

const READS = list(`
  Get-ChildItem{QUIET} ¦ Get-ChildItem {DIR}{QUIET} ¦ Get-ChildItem -Path {DIR} -Recurse -Filter *.ts ¦ ls {DIR} ¦ dir -Force ¦ gci {DIR} -Recurse -File
  Get-ChildItem {DIR} -Directory -Name ¦ Get-ChildItem -Recurse -Include *.ts,*.js ¦ ls -la ¦ Get-ChildItem {DIR} -Depth 2 -Exclude node_modules
  Get-Content {FILE}{QUIET} ¦ cat {FILE} ¦ Get-Content {FILE} -Tail {COUNT} ¦ Get-Content -Path {FILE} -Raw ¦ type {FILE} ¦ gc {FILE} -TotalCount {COUNT}
  Get-Content -LiteralPath {FILE} -Encoding UTF8 ¦ Test-Path {FILE} ¦ Test-Path -Path {DIR} -PathType Container ¦ Get-Item {FILE}{QUIET}
  Select-String -Path {FILE} -Pattern {TEXT} ¦ sls {TEXT} {FILE} ¦ Select-String -Pattern {TEXT} -Path {FILE} -Context 2 ¦ Resolve-Path {DIR}
  Get-FileHash {FILE} -Algorithm SHA256 ¦ Split-Path {FILE} -Parent ¦ Join-Path {DIR} a.txt ¦ Get-Location ¦ pwd ¦ Get-Date -Format yyyy-MM-dd
  Write-Output {TEXT} ¦ echo {TEXT} ¦ Write-Host {TEXT} -ForegroundColor Green ¦ Start-Sleep -Seconds {COUNT} ¦ whoami ¦ hostname ¦ where.exe node
  git status ¦ git status --short ¦ git log --oneline -{COUNT} ¦ git diff --stat ¦ git diff -- {FILE} ¦ git show HEAD --stat{QUIET} ¦ git branch -a
  git --no-pager log -n {COUNT} -- {FILE} ¦ git rev-parse --abbrev-ref HEAD ¦ git grep -n {TEXT} ¦ git ls-files {DIR} ¦ docker ps -a ¦ findstr /n {TEXT} {FILE}`);

const OTHERS = list(String.raw`
  npm test ¦ npm test -- {FILE} ¦ npm run build 2>&1 ¦ npm install ¦ dotnet build -c Release ¦ dotnet test --filter {TEXT} ¦ python {FILE} ¦ node --version
  git add {FILE} ¦ git commit -m {TEXT} ¦ git push origin main ¦ git -C {DIR} push ¦ git checkout -b fix ¦ gh pr view 12 --json title,body ¦ git.exe status
  ./build.ps1 -Task Test ¦ & ./build.ps1 ¦ & npm test ¦ pwsh -File build.ps1 ¦ Invoke-Pester -Path {DIR} ¦ Get-Process node{QUIET} ¦ Get-Command git
  Stop-Process -Name node -Force ¦ Invoke-WebRequest https://a.example/ -OutFile {FILE} ¦ irm https://a.example/api ¦ Invoke-Expression {TEXT}
  Remove-Item {FILE}{QUIET} ¦ Remove-Item -Recurse -Force {DIR} ¦ rm {FILE} ¦ del {DIR} -Recurse ¦ Set-Content -Path {FILE} -Value {TEXT}
  Set-Content {FILE} {TEXT} ¦ Add-Content {FILE} -Value {TEXT} -Encoding utf8 ¦ Clear-Content {FILE} ¦ New-Item -ItemType Directory -Force -Path {DIR}
  mkdir {DIR} ¦ New-Item {FILE} -ItemType File ¦ Copy-Item {FILE} {DIR} ¦ Move-Item -Path {FILE} -Destination {FILE} ¦ Rename-Item {FILE} b.txt
  cd {DIR} ¦ Set-Location {DIR} ¦ Get-ChildItem env: ¦ Import-Module Pester`);

const FILTERS = list(`
  Select-Object -First {COUNT} ¦ Select-Object -Last {COUNT} ¦ select Name, Length ¦ Select-Object -ExpandProperty FullName ¦ Measure-Object -Line
  Sort-Object LastWriteTime -Descending ¦ Format-Table -AutoSize ¦ fl * ¦ Out-String ¦ Out-Null ¦ ConvertFrom-Json ¦ ConvertTo-Json -Depth 5
  Where-Object Name -like '*.ts' ¦ Group-Object Extension ¦ Select-String {TEXT} ¦ Select-String -Pattern {TEXT} ¦ findstr /i error ¦ sort
  Where-Object { $_.Length -gt 1kb } ¦ ForEach-Object { $_.Name } ¦ Out-File {FILE} ¦ Tee-Object -FilePath {FILE} ¦ Set-Content {FILE} ¦ Remove-Item`);

/** Each `#` is a pipeline. */
const SHAPES: [number, string][] = [
  [40, "#"],
  [12, "#; #"],
  [3, "#\n#"],
  [2, "#; #; #"],
  ...list(`# && # ¦ # > {FILE} ¦ $out = # ¦ (#).Count ¦ if (Test-Path {FILE}) { # } else { # } ¦ try { # } catch { # } ¦ $env:CI = '1'; #
    foreach ($f in #) { # } ¦ npm test $(#) ¦ Write-Host "got $(#)" ¦ #; $LASTEXITCODE ¦ & { # }`).map(
    (shape): [number, string] => [0.8, shape],
  ),
];

const ALLOWS =
  list(`npm * ¦ npm test * ¦ npm run:* ¦ npm install ¦ dotnet * ¦ git * ¦ git add * ¦ git commit * ¦ gh pr view * ¦ python * ¦ ./build.ps1 *
  Invoke-Pester * ¦ Get-Process * ¦ Get-* ¦ New-Item * ¦ Copy-Item * ¦ rm * ¦ Set-Content * ¦ Out-File * ¦ iwr * ¦ Invoke-RestMethod * ¦ ls * ¦ sort * ¦ * --version`);
const GUARDS = list(
  `Remove-Item * ¦ git push * ¦ Invoke-Expression * ¦ kill * ¦ npm install ¦ Invoke-WebRequest * ¦ *-Force* ¦ git checkout:* ¦ cat * ¦ pwsh *`,
);
const PATH_ALLOWS = list("Edit(src/**) ¦ Edit(out/**) ¦ Read(//etc/**) ¦ Read(~/**) ¦ Edit(//tmp/work/**)");
const PATH_GUARDS = list(
  "Read(.env) ¦ Read(secrets/**) ¦ Edit(package.json) ¦ Edit(docs/**) ¦ Read(**/*.pem)",
);

const CALLS_PER_SCENARIO = 25;

function drawCommand(random: Random): string {
  const pipeline = (): string =>
    [
      random.pick(random.chance(0.62) ? READS : OTHERS),
      ...random.some(0, random.pick([0, 1, 2]), () => random.pick(FILTERS)),
    ].join(" | ");
  return random
    .weighted(SHAPES)
    .replace(/#/g, pipeline)
    .replace(/\{([A-Z]+)\}/g, (_, name: string) => random.pick(FILLERS[name] ?? []));
}

function drawScenario(random: Random, name: string): object {
  const rules = (most: number, patterns: string[], paths: string[]): string[] => [
    ...new Set([
      ...random.some(most >> 1, most, () => `PowerShell(${random.pick(patterns)})`),
      ...random.some(0, 2, () => random.pick(paths)),
    ]),
  ];
  const allow = [...rules(12, ALLOWS, PATH_ALLOWS), ...(random.chance(0.05) ? ["PowerShell"] : [])];
  return {
    name,
    mode: random.weighted([
      [10, "default"],
      [5, "acceptEdits"],
      [1, "auto"],
      [0.5, "plan"],
      [1, "dontAsk"],
      [1.5, "bypassPermissions"],
    ]),
    settings: {
      [random.pick(["user", "project", "local"])]: {
        permissions: { allow, ask: rules(1, GUARDS, PATH_GUARDS), deny: rules(2, GUARDS, PATH_GUARDS) },
      },
    },
    files: [".env", "secrets/key.pem"],
    calls: Array.from({ length: CALLS_PER_SCENARIO }, () => callOf("PowerShell", drawCommand(random))),
  };
}

/** Policies and PowerShell calls drawn together. The same seed gives the same scenarios. */
export function drawPowerShellScenarios(seed: number, calls: number): object[] {
  const random = new Random(seed);
  return Array.from({ length: Math.ceil(calls / CALLS_PER_SCENARIO) }, (_, index) =>
    drawScenario(random, `PowerShell, seed ${seed}, scenario ${index + 1}`),
  );
}
