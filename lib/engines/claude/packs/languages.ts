import { commandTests, type Pack } from "./pack";

// Each lets the project's own checks run, and asks before other people's code comes in or yours goes out.

export const NODE_PACK: Pack = {
  id: "node",
  name: "Node",
  summary: "Tests, builds and linters run, with npm, pnpm or yarn. Adding a package and publishing ask.",
  rules: {
    allow: [
      "Bash({npm,pnpm,yarn} test *)",
      "Bash({npm run,pnpm,pnpm run,yarn} {build,lint,typecheck})",
      "Bash(npm {ls,outdated,view} *)",
      "Bash(npm ci)",
    ],
    ask: [
      "Bash(npm {install,i,add,update,publish} *)",
      "Bash({pnpm,yarn} {add,dlx,publish} *)",
      "Bash({npm,pnpm,yarn} * --{script-shell,node-options}*)",
    ],
  },
  tests: [
    ...commandTests("allow", [
      "npm test",
      "npm test -- --watch=false",
      "CI=1 pnpm test",
      "npm ci && npm run build",
      "yarn lint",
      "npm ls react",
    ]),
    ...commandTests("ask", [
      "npm install left-pad",
      "pnpm add -D vitest",
      "npm test && npm publish",
      "npm test --script-shell=./wrap.sh",
      "pnpm test --node-options=--require=./hook.js",
    ]),
  ],
};

export const PYTHON_PACK: Pack = {
  id: "python",
  name: "Python",
  summary: "pytest, ruff and mypy run. Installing a package and publishing ask.",
  rules: {
    allow: ["Bash({,uv run }{pytest,mypy,ruff check,ruff format} *)", "Bash(pip {list,show,freeze} *)"],
    ask: [
      "Bash({pip,pip3,uv pip,python -m pip,python3 -m pip} install *)",
      "Bash({uv,poetry} {add,publish} *)",
      "Bash(twine upload *)",
      "Bash({,uv run }pytest* {--basetemp,--pastebin}*)",
    ],
  },
  tests: [
    ...commandTests("allow", [
      "pytest -q tests/test_login.py",
      "uv run pytest",
      "ruff check . && mypy src",
      "pip show requests",
    ]),
    ...commandTests("ask", [
      "pip install requests",
      "python3 -m pip install -r requirements.txt",
      "uv add httpx",
      "twine upload dist/site-1.0.tar.gz",
    ]),
  ],
};

export const RUST_PACK: Pack = {
  id: "rust",
  name: "Rust",
  summary: "Building, testing, clippy and rustfmt run. Adding a crate, installing and publishing ask.",
  rules: {
    allow: ["Bash(cargo {build,check,test,clippy,fmt,doc,tree} *)"],
    ask: ["Bash(cargo {add,install,update,publish,yank} *)", "Bash(cargo * --config*)"],
  },
  tests: [
    ...commandTests("allow", [
      "cargo build --release",
      "cargo test -- --nocapture",
      "cargo fmt --check && cargo clippy",
    ]),
    ...commandTests("ask", ["cargo add serde", "cargo install ripgrep", "cargo publish"]),
  ],
};

export const GO_PACK: Pack = {
  id: "go",
  name: "Go",
  summary:
    "Building, testing, vetting and formatting run. Fetching a module, and flags that start another program, ask.",
  rules: {
    allow: ["Bash(go {build,test,vet,fmt,list,doc} *)", "Bash(go mod {tidy,verify})"],
    ask: [
      "Bash(go {get,install,generate} *)",
      "Bash(go * {-,--}{exec,toolexec,vettool}*)",
      "Bash(go *-ldflags*-{extld,extar}{=, }*)",
      "Bash(go *-gccgoflags*)",
    ],
  },
  tests: [
    ...commandTests("allow", [
      "go build ./...",
      'go build -ldflags "-s -w" .',
      "go test -race ./...",
      "go vet ./... && go mod tidy",
    ]),
    ...commandTests("ask", [
      "go get example.com/lib@latest",
      "go generate ./...",
      "go test -exec ./wrap.sh ./...",
      "go build -ldflags=-extld=./wrap.sh .",
    ]),
  ],
};
