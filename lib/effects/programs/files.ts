import {
  destroys,
  edits,
  program,
  reads,
  runsAnything,
  secrets,
  someOperand,
  unknown,
  type Invocation,
  type Program,
} from "../program";

const named = { files: "named" } as const;
const changed = { files: "changed" } as const;
const gnu = { abbreviates: true } as const;

const scriptOf = ({ operands, valuesOf, has }: Invocation): string =>
  has("-e --expression") ? valuesOf("-e --expression").join("\n") : (operands[0] ?? "");

/** A sed script without its addresses and the text of its substitutions, so that only commands and flags are left. */
function sedCommands(invocation: Invocation): string {
  return scriptOf(invocation).replace(
    /\/(?:\\.|[^\\/\n])*\/(?=\s*[,!{a-zA-Z=])|[sy]([^\w\s\\])(?:\\.|(?!\1).)*\1(?:\\.|(?!\1).)*\1|(?<=^|[\d$;{/\n])\s*[aic]\b.*(\\\n.*)*/g,
    " ",
  );
}

const AWK_STRINGS = /"(?:\\.|[^"\\])*"/g;
const awkCode = ({ operands }: Invocation): string => (operands[0] ?? "").replace(AWK_STRINGS, '""');

const SEARCH_VALUED = "-e --regexp -f --file -A -B -C -m --include --exclude --exclude-dir";

const READERS: readonly Program[] = [
  program(
    "cat head tail less more nl tac rev od hexdump strings base64 base32 cut paste fold fmt column expand comm join diff cmp bat zcat iconv",
    { valued: "--delimiter", outputs: "--output" },
    reads("", "show a file", { example: "README.md", shows: "{}" }),
  ),
  program(
    "ls stat file wc du df realpath readlink basename dirname md5sum md5 sha1sum sha256sum sha512sum shasum cksum eza exa lsattr nm otool ldd objdump readelf",
    {},
    reads("", "look at files", named),
  ),
  program("tree", { valued: "-o -L -I -P", outputs: "-o" }, reads("", "list files", named)),
  program(
    "sort",
    { valued: "-o --output -k -t -T --compress-program", outputs: "-o --output", ...gnu },
    reads("", "sort lines", { shows: "{}" }),
    runsAnything("", "run any command", {
      option: "--compress-program",
      samples: ["/tmp/script.sh"],
      example: "README.md",
    }),
  ),
  program(
    "uniq xxd",
    { valued: "-f -s -w -l -c -g" },
    reads("", "show a file", { shows: "{}" }),
    edits("", "write a file", {
      when: ({ operands }) => operands.length > 1,
      lines: ["in.txt out.txt"],
      files: "copied",
    }),
  ),
  program(
    "grep egrep fgrep zgrep ag ack",
    {
      valued: SEARCH_VALUED,
      patternOptions: "-e --regexp -f --file",
      discreet: "-e --regexp --exclude --exclude-dir",
      descends: true,
    },
    reads("", "search files", { example: "-rn TODO src", shows: "-r . {}" }),
  ),
  program(
    "rg",
    {
      valued: `${SEARCH_VALUED} -g --glob -t --type -T -r --replace --pre --hostname-bin`,
      patternOptions: "-e --regexp -f --file --files",
      discreet: "-e --regexp -r --replace",
    },
    reads("", "search files", { example: "TODO src", shows: ". {}" }),
    runsAnything("", "run any command", {
      option: "--pre --hostname-bin",
      samples: ["/tmp/script.sh"],
      example: "TODO",
    }),
  ),
  program(
    "jq gojq yq",
    { valued: "--indent -f --from-file", patternOptions: "-f --from-file" },
    reads("", "query JSON or YAML", { example: ".name package.json", shows: "-R . {}" }),
    edits("", "change a file", { option: "-i --inplace", example: ".a=1 app.yaml", ...changed }),
    secrets("", "show the environment", {
      operand: /(?<![\w.$"/-])env\b(?![\w./:-]*\.(json|ya?ml)$)|\$ENV\b/,
      lines: ["-n env", "-n '$ENV'"],
      telltales: ["env", "$ENV"],
    }),
  ),
  program(
    "find",
    {
      valued: "-name -iname -path -ipath -regex -newer -type -fprint -fprint0 -fprintf -fls -printf",
      hasLongOptionsOnly: true,
      outputs: "-fprint -fprint0 -fprintf -fls",
    },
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
  ),
  program(
    "fd fdfind",
    { valued: "-e -t -E -d" },
    reads("", "find files", named),
    runsAnything("", "run any command", { option: "-x --exec -X --exec-batch", example: "sh" }),
  ),
  program(
    "sed gsed",
    {
      valued: "-e --expression -f --file",
      attached: "-i",
      patternOptions: "-e --expression -f --file",
      discreet: "-e --expression",
      ...gnu,
    },
    reads("", "show part of a file", { example: "-n 1,20p README.md", shows: "-n p {}" }),
    edits("", "change a file", { option: "-i --in-place -I", example: "s/a/b/ README.md", ...changed }),
    unknown("", "read or write a file that its script names", {
      when: (invocation) =>
        /(^|[\s;{}\d$!gp])[wWrR]\s*\S/.test(sedCommands(invocation)) || invocation.has("-f --file"),
      lines: ["'w out.txt' README.md"],
    }),
    runsAnything("", "run any command", {
      when: (invocation) => /(^|[\s;{}\d$!gpiI])e(\s|[gp;}]|$)/.test(sedCommands(invocation)),
      lines: ["'1e sh /tmp/script.sh' README.md", "'s/.*/sh script.sh/e' README.md"],
    }),
  ),
  program(
    "awk gawk mawk nawk",
    { valued: "-F -v -f -i", patternOptions: "-f", discreet: "-F -v" },
    reads("", "pick text out of a file", { example: "'{print $1}' README.md", shows: "1 {}" }),
    unknown("", "run a script, or write a file that its script names", {
      when: (invocation) =>
        invocation.has("-f -i -e --source") ||
        /\bprintf?\b[^;{}]*>\s*["\w(]|\bgetline\b[^;{}]*</.test(
          awkCode(invocation).replace(/\([^()]*\)/g, "()"),
        ),
      lines: ["-f script.awk"],
    }),
    runsAnything("", "run any command", {
      when: (invocation) =>
        /\bsystem\s*\(|\|&?\s*getline|\bprintf?\b[^;{}]*(?<!\|)\|(?!\|)|@load/.test(awkCode(invocation)),
      lines: [`'BEGIN { system("rm -r src") }'`, `'BEGIN { print "rm -r src" | "sh" }'`],
    }),
    secrets("", "show the environment", {
      when: (invocation) => /\bENVIRON\b/.test(awkCode(invocation)),
      lines: ["'BEGIN { for (name in ENVIRON) print ENVIRON[name] }'"],
    }),
  ),
];

/** Old tar takes its first word as options, with or without a dash. */
const tarDoes =
  (letter: string, long: string) =>
  (invocation: Invocation): boolean =>
    invocation.has(`-${letter} ${long}`) ||
    (!invocation.has("-c -x -t -r -u") &&
      new RegExp(`^[a-zA-Z]*${letter}[a-zA-Z]*$`).test(invocation.operands[0] ?? ""));

const WRITERS: readonly Program[] = [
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
    destroys("", "delete any file", { example: ["-rf src", "notes.txt"], ...changed }),
  ),
  program("unlink shred srm", {}, destroys("", "delete any file", { example: "notes.txt", ...changed })),
  program(
    "rmdir mkdir touch mktemp mkfifo",
    {},
    edits("", "create files or folders, or remove empty ones", { example: "build", ...named }),
  ),
  program("trash trash-put", {}, edits("", "move files to the trash", { example: "notes.txt", ...changed })),
  program(
    "cp install ditto",
    { valued: "-m -t --target-directory", outputs: "-t --target-directory", descends: true },
    edits("", "copy files", { example: "notes.txt docs", files: "copied", shows: "{} copy.txt" }),
  ),
  program("ln", {}, edits("", "link files", { example: "-s notes.txt link", files: "copied" })),
  program(
    "mv rename",
    { valued: "-t --target-directory", outputs: "-t --target-directory" },
    edits("", "move files", { example: "notes.txt docs", ...changed }),
    destroys("", "delete any file", { operand: /^\/dev\/null$/, lines: ["notes.txt /dev/null"] }),
  ),
  program(
    "tee sponge",
    {},
    reads("", "pass its input on"),
    edits("", "write a file", {
      when: (invocation) =>
        someOperand(invocation) && invocation.operands.some((path) => !path.startsWith("/dev/")),
      lines: ["notes.txt"],
      ...changed,
    }),
  ),
  program(
    "truncate",
    { valued: "-s --size" },
    destroys("", "empty any file", { example: "-s 0 notes.txt", ...changed }),
  ),
  program(
    "dd",
    {},
    reads("", "show a file", { example: "if=README.md", shows: "if={}" }),
    destroys("", "overwrite any file or disk", {
      operand: /^of=(?!\/dev\/(null|stdout)$)/,
      samples: ["of=notes.txt"],
      telltales: ["of="],
      example: "if=/dev/zero",
    }),
  ),
  program(
    "chmod chown chgrp chattr setfacl xattr",
    {},
    edits("", "change who may use a file", { example: "+x script.sh", ...changed }),
    unknown("", "change who may use many files, or open them to all", {
      when: ({ has, operands }) =>
        has("-R --recursive") ||
        /^[0-7]?[0-7]{2}[2367]$|^[2467][0-7]{3}$|\+\w*s|[oa]\+\w*w|^0+$/.test(operands[0] ?? ""),
      lines: ["-R 777 ."],
    }),
  ),
  program("patch split dos2unix sips convert magick ffmpeg pandoc", {}, edits("", "write files", named)),
  program(
    "tar gtar bsdtar",
    {
      valued:
        "-f --file -C --directory --exclude -I --use-compress-program --to-command --checkpoint-action --rsh-command -T",
      discreet: "--exclude -C --directory",
      descends: true,
      ...gnu,
    },
    edits("", "pack or unpack an archive", { example: "-czf backup.tgz src", shows: "-cf - {}" }),
    reads("", "list an archive", { when: tarDoes("t", "--list"), lines: ["-tzf backup.tgz"] }),
    unknown("", "unpack files outside the project", {
      when: (invocation) =>
        tarDoes("x", "--extract")(invocation) &&
        (invocation.has("-P --absolute-names") ||
          invocation
            .valuesOf("-C --directory")
            .some((folder) => !invocation.isInProject(folder) && !folder.startsWith("/tmp"))),
      lines: ["-xf backup.tgz -C /"],
    }),
    destroys("", "delete what it packs", {
      option: "--remove-files --recursive-unlink",
      example: "-cf backup.tar src",
    }),
    runsAnything("", "run any command", {
      option: "--to-command -I --use-compress-program --checkpoint-action --rsh-command",
      samples: ["/tmp/script.sh"],
      example: "-xf backup.tar",
    }),
  ),
  program(
    "zip",
    { valued: "-x --unzip-command", discreet: "-x", descends: true },
    edits("", "pack an archive", { example: "-r backup.zip src", shows: "-r - {}" }),
    destroys("", "delete what it packs", { option: "-m --move", example: "backup.zip notes.txt" }),
    runsAnything("", "run any command", {
      option: "--unzip-command",
      samples: ["/tmp/script.sh"],
      example: "-T backup.zip notes.txt",
    }),
  ),
  program(
    "unzip gzip gunzip bzip2 bunzip2 xz unxz zstd 7z",
    {},
    edits("", "pack or unpack files", "backup.zip"),
    reads("", "show an archive", { option: "-l -p -c -t --stdout --list", example: "backup.zip" }),
  ),
];

export const FILES: readonly Program[] = [...READERS, ...WRITERS];
