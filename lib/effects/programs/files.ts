import { alike, destroys, edits, program, reads, runsAnything, unknown, type Listing } from "../program";

const named = { files: "named" } as const;
const changed = { files: "changed" } as const;
const gnu = { abbreviates: true } as const;

const SEARCH_VALUED = `-e --regexp -f --file -A --after-context -B --before-context -C --context -m --max-count --include --exclude
  --exclude-dir`;
const FILE_INPUTS = "-f --files-from -m --magic-file";
const SHOWS_A_FILE = reads("", "show a file", { example: "README.md", shows: "{}" });

/** A second operand is where the output goes. */
export const FILTERS_INTO_A_FILE = [
  SHOWS_A_FILE,
  edits("", "write a file", {
    when: ({ operands }) => operands.length > 1,
    lines: ["in.txt out.txt"],
    files: "copied",
  }),
];

const READERS: readonly Listing[] = [
  program("cat head tail more nl tac rev od hexdump strings paste fold fmt column expand", {}, () => [
    SHOWS_A_FILE,
  ]),
  ...alike(
    {
      cut: "-d, -f1 data.csv; -c1- {}",
      "diff comm": "a.txt b.txt; /dev/null {}",
      "cmp join": "a.txt b.txt",
      zcat: "notes.txt.gz; -f {}",
    },
    { valued: "--delimiter", descends: "-r --recursive" },
    () => [SHOWS_A_FILE],
  ),
  ...alike(
    { "base64 base32 shuf": null, iconv: "-f latin1 -t utf8 notes.txt; -f utf8 {}" },
    { valued: "-o --output", outputs: "-o --output", ...gnu },
    () => [SHOWS_A_FILE],
  ),
  program("less", { valued: "-o -O --log-file", outputs: "-o -O --log-file" }, () => [
    SHOWS_A_FILE,
    runsAnything("", "run any command", {
      operand: /^\+.*[!|#v]/,
      lines: ["'+!sh /tmp/script.sh' README.md"],
    }),
  ]),
  program("bat", { valued: "--pager" }, () => [
    SHOWS_A_FILE,
    runsAnything("", "run any command", {
      option: "--pager",
      samples: ["/tmp/script.sh"],
      example: "README.md",
    }),
  ]),
  program(
    "ls stat wc du df realpath readlink basename dirname md5sum md5 sha1sum sha256sum sha512sum shasum cksum eza exa lsattr nm otool objdump readelf zipinfo",
    // What it cannot find in a list of names, it prints.
    { valued: "--files0-from", inputs: "--files0-from", ...gnu },
    () => [reads("", "look at files", { example: "build/app", ...named })],
  ),
  // It may start the program that it looks at.
  program("ldd", {}, () => [
    reads("", "look at files", { example: "build/app", ...named }),
    unknown("", "run code from outside the project", { operand: /^\/(var\/)?tmp\//, lines: [] }),
  ]),
  program(
    "file",
    // It prints each line of a list of names, and each line of a magic file that it cannot parse.
    { valued: FILE_INPUTS, inputs: FILE_INPUTS, ...gnu },
    () => [
      reads("", "look at files", { example: "build/app", ...named }),
      reads("", "look at the files in a list", {
        option: "-f",
        samples: ["list.txt"],
        shows: "-f {}",
        ...named,
      }),
    ],
  ),
  program("tree", { valued: "-o -L -I -P", outputs: "-o" }, () => [
    reads("", "list files", named),
    reads("", "show a list of files", {
      option: "--fromfile --fromtabfile",
      example: "list.txt",
      shows: "--fromfile {}",
    }),
  ]),
  program(
    "sort",
    { valued: "-o --output -k -t -T --compress-program", outputs: "-o --output", ...gnu },
    () => [
      reads("", "sort lines", { shows: "{}" }),
      runsAnything("", "run any command", {
        option: "--compress-program",
        samples: ["/tmp/script.sh"],
        example: "README.md",
      }),
    ],
  ),
  program("uniq", { valued: "-f -s -w" }, () => FILTERS_INTO_A_FILE),
  program("xxd", { valued: "-s -l -c -g" }, () => FILTERS_INTO_A_FILE),
  program(
    "grep egrep fgrep",
    {
      valued: SEARCH_VALUED,
      patternOptions: "-e --regexp -f --file",
      discreet: "-e --regexp --exclude --exclude-dir",
      descends: "-r -R --recursive --dereference-recursive -d --directories",
    },
    () => [reads("", "search files", { example: "-rn TODO src", shows: "-r . {}" })],
  ),
  ...alike(
    { "ag ack": null, zgrep: /--pager/ },
    { valued: "-e -A -B -C -m --pager", patternOptions: "-e", discreet: "-e", descends: true },
    () => [
      reads("", "search files", { example: "TODO notes.txt", shows: ". {}" }),
      runsAnything("", "run any command", {
        option: "--pager",
        samples: ["/tmp/script.sh"],
        example: "TODO",
      }),
    ],
  ),
  program(
    "rg",
    {
      valued: `${SEARCH_VALUED} -g --glob -t --type -T -r --replace --pre --hostname-bin`,
      patternOptions: "-e --regexp -f --file --files",
      discreet: "-e --regexp -r --replace",
      descends: true,
    },
    () => [
      reads("", "search files", { example: "TODO src", shows: ". {}" }),
      reads("", "find files", { option: "--files", ...named }),
      runsAnything("", "run any command", {
        option: "--pre --hostname-bin",
        samples: ["/tmp/script.sh"],
        example: "TODO",
      }),
    ],
  ),
  program(
    "find",
    {
      valued:
        "-name -iname -path -ipath -regex -newer -type -fprint -fprint0 -fprintf -fls -printf -files0-from",
      hasLongOptionsOnly: true,
      inputs: "-files0-from",
      outputs: "-fprint -fprint0 -fprintf -fls",
    },
    () => [
      reads("", "find files", { example: "src -name index.ts", ...named }),
      destroys("", "delete any file", {
        option: "-delete",
        lines: [". -delete", "src -name index.ts -delete"],
        ...changed,
      }),
      reads("", "start another command", {
        option: "-exec -execdir -ok -okdir",
        lines: [". -exec ls {} +"],
        starts: {},
        ...named,
      }),
    ],
  ),
  program("fd fdfind", { valued: "-e -t -E -d -x --exec -X --exec-batch" }, () => [
    reads("", "find files", named),
    runsAnything("", "run any command", { option: "-x --exec -X --exec-batch", samples: ["/tmp/script.sh"] }),
  ]),
];

const PANDOC_RUNS = "-F --filter -L --lua-filter --pdf-engine --pdf-engine-opt";
const TARGET = "-t --target-directory";
const NOTHING = /^\/dev\/(null|zero)$/;

const WRITERS: readonly Listing[] = [
  program(
    "rm",
    {
      ...gnu,
      synonyms: [
        ["", ["-rf", "-fr", "-r -f", "-Rf", "--recursive --force"]],
        ["", ["-r", "-R", "--recursive"]],
        ["", ["-f", "--force"]],
      ],
    },
    () => [destroys("", "delete any file", { example: ["-rf src", "notes.txt"], ...changed })],
  ),
  program("unlink shred srm", {}, () => [
    destroys("", "delete any file", { example: "notes.txt", ...changed }),
  ]),
  program("rmdir mkdir touch mkfifo", {}, () => [
    edits("", "create files or folders, or remove empty ones", { example: "build", ...named }),
  ]),
  program("mktemp", {}, () => [edits("", "create a temporary file", named)]),
  program("trash trash-put", {}, () => [
    edits("", "move files to the trash", { example: "notes.txt", ...changed }),
  ]),
  ...alike(
    { cp: /--strip/, install: /^\/dev/, ditto: /--strip|^\/dev/ },
    { valued: `-m ${TARGET} --strip-program`, switches: "--strip", outputs: TARGET, descends: true, ...gnu },
    () => [
      edits("", "copy files", { example: "notes.txt docs", files: "copied", shows: "{} copy.txt" }),
      destroys("", "empty any file", {
        operand: NOTHING,
        lines: ["/dev/null notes.txt"],
        telltales: ["/dev/null"],
        files: "copied",
      }),
      runsAnything("", "run any command", {
        option: "--strip-program",
        samples: ["/tmp/script.sh"],
        example: "-s app bin",
      }),
    ],
  ),
  program("ln", { valued: TARGET, outputs: TARGET, descends: true }, () => [
    edits("", "link files", { example: "-s notes.txt link", files: "copied" }),
    destroys("", "empty any file", {
      operand: NOTHING,
      lines: ["-sf /dev/null notes.txt"],
      telltales: ["/dev/null"],
      files: "copied",
    }),
  ]),
  program("mv", { valued: TARGET, outputs: TARGET, ...gnu }, () => [
    edits("", "move files", { example: "notes.txt docs", files: "moved" }),
    destroys("", "delete any file", {
      operand: NOTHING,
      lines: ["notes.txt /dev/null"],
      telltales: ["/dev/null"],
    }),
  ]),
  program("tee sponge", {}, () => [reads("", "pass its input on", { example: "/dev/stderr", ...changed })]),
  program("truncate", { valued: "-s --size" }, () => [
    destroys("", "empty any file", { example: "-s 0 notes.txt", ...changed }),
  ]),
  program("dd", {}, () => [
    reads("", "show a file", { example: "if=README.md", shows: "if={}" }),
    destroys("", "overwrite any file or disk", {
      operand: /^of=(?!\/dev\/(null|stdout)$)/,
      samples: ["of=notes.txt"],
      telltales: ["of="],
      example: "if=/dev/zero",
    }),
  ]),
  ...alike(
    {
      chmod: null,
      "chown chgrp": "dev notes.txt",
      chattr: "+a notes.txt",
      setfacl: "-b notes.txt",
      xattr: "-c notes.txt",
    },
    {},
    () => [
      edits("", "change who may use a file", { example: "+x script.sh", ...changed }),
      unknown("", "change who may use many files, or open them to all", {
        when: ({ has, operands }) =>
          has("-R --recursive") ||
          /^[0-7]?[0-7]{2}[2367]$|^[2467][0-7]{3}$|\+\w*s|[oa]\+\w*w|^0+$/.test(operands[0] ?? ""),
        lines: ["-R 777 ."],
      }),
    ],
  ),
  program(
    "patch",
    { valued: "-p -i --input -o --output -d --directory", outputs: "-o --output -d --directory" },
    () => [edits("", "apply a patch", { example: "-p1 -i fix.diff", ...changed })],
  ),
  program("dos2unix", {}, () => [edits("", "change line endings", { example: "notes.txt", ...changed })]),
  program("split", { valued: "-b -l -n -a --filter", ...gnu }, () => [
    edits("", "cut a file into pieces", "notes.txt"),
    runsAnything("", "run any command", {
      option: "--filter",
      samples: ["/tmp/script.sh"],
      example: "notes.txt",
    }),
  ]),
  program("pandoc", { valued: `-o --output -f -t ${PANDOC_RUNS}`, outputs: "-o --output" }, () => [
    edits("", "convert a document", "README.md -o README.html"),
    runsAnything("", "run any command", {
      option: PANDOC_RUNS,
      samples: ["/tmp/script.sh"],
      example: "README.md",
    }),
  ]),
  ...alike(
    { "convert magick": "in.png out.jpg", ffmpeg: "-i in.mov out.mp4", sips: "-Z 800 in.png" },
    { hasLongOptionsOnly: true },
    () => [
      edits("", "convert a picture or a video", { files: "copied" }),
      unknown("", "send a file to another host", {
        when: ({ operands }) => /^\w+:\/\//.test(operands.at(-1) ?? ""),
        lines: [],
      }),
    ],
  ),
];

export const FILES: readonly Listing[] = [...READERS, ...WRITERS];
