import {
  alike,
  anyOf,
  destroys,
  dryRun,
  edits,
  fetches,
  noOperands,
  program,
  publishes,
  reads,
  runsAnything,
  secrets,
  unknown,
  type Invocation,
  type Listing,
} from "../program";

const URL = "https://example.com";
const CURL_DATA = "-d --data --data-raw --data-binary --data-urlencode --data-ascii --json";
const CURL_OUTPUTS =
  "-o --output --output-dir -D --dump-header -c --cookie-jar --trace --trace-ascii --stderr --libcurl --etag-save --hsts --alt-svc";
const NOT_A_READ = /^(?!(GET|HEAD|OPTIONS)$)/i;

/** `host:path`, `dev@host:path` or `rsync://host`, but not `C:\x`. */
const isRemote = (path = ""): boolean => /^([\w.@${}[\]-]{2,}:|\w:(?![\\/]))/.test(path);
/** The last operand may be the value of an option that we do not know, so any but the first could be the destination. */
const sendsAway = ({ operands }: Invocation): boolean =>
  isRemote(operands.at(-1)) || (!isRemote(operands[0]) && operands.some(isRemote));
const bringsHere = (invocation: Invocation): boolean =>
  !sendsAway(invocation) && invocation.operands.some(isRemote);

/** What a command puts out can leave the machine in the address or a header. */
export const sendsOutput = ({ operands, valuesOf, isComputed }: Invocation): boolean =>
  [...operands, ...valuesOf(`--url --url-query -H --header -A -e -b -u --user ${CURL_DATA}`)].some(
    (text) => isComputed(text) && /\$\((?!\(|date\b)|`/.test(text),
  );

/** A machine in the cloud gets its keys from such an address. */
const ASKS_FOR_CLOUD_KEYS = secrets("", "show this machine's cloud keys", {
  operand:
    /^(https?:\/\/)?(169\.254\.1(69|70)\.\d+|metadata\.google\.internal)\/.*(credentials|token|user-data)/,
  lines: ["http://169.254.169.254/latest/meta-data/iam/security-credentials/app"],
  telltales: ["169.254."],
});

const curl = program(
  "curl",
  {
    valued: `${CURL_DATA} -X --request -F --form --form-string -T --upload-file -H --header ${CURL_OUTPUTS} -u --user -A -e -b -m
      --max-time --connect-timeout -w --write-out -K --config -x --proxy --retry -r --url --url-query --cacert --cert --key -E -Q --quote`,
    downloads: true,
    switches: "--head",
    abbreviates: true,
    outputs: CURL_OUTPUTS,
    synonyms: [
      ["", ["-X", "--request"]],
      ["", ["-d", "--data"]],
    ],
    discreet: "--cacert --cert --key -E",
  },
  () => [
    reads("", "read from the network", {
      example: [URL, `-fsSL ${URL}/docs`, `-s -X GET -H 'Accept: text/plain' ${URL}`],
    }),
    fetches("", "download a file", {
      option: "-O --remote-name --remote-name-all",
      lines: [`-O ${URL}/data.csv`],
      files: "saved",
    }),
    fetches("", "download a file", {
      option: "-o --output",
      value: /^(?!\/dev\/null$|-$)/,
      lines: [`-o data.csv ${URL}`],
    }),
    publishes("", "send any file to any host", {
      option: "-H --header --url-query",
      value: /^\w*@/,
      lines: [`-H @notes.txt ${URL}`],
      telltales: ["@"],
    }),
    publishes("", "send data to any host", {
      when: ({ operands, options, valuesOf }) =>
        options.some((name) => name.startsWith("--expand-")) ||
        [...operands, ...valuesOf("--url")].some((url) => /^(gophers?|dict|telnet|smtps?|mqtt):/i.test(url)),
      lines: ["gopher://example.com/_hello", `--variable %HOME --expand-url '${URL}/{{HOME}}'`],
      telltales: ["gopher:", "--expand-"],
    }),
    secrets("", "show a stored login", {
      option: "-n --netrc --netrc-optional --netrc-file",
      when: ({ has }) => has("-v --verbose --trace --trace-ascii"),
      lines: [`-n -v ${URL}`, `--netrc -v ${URL}`],
    }),
    publishes("", "send any file to any host", {
      option: "-T --upload-file",
      samples: ["notes.txt"],
      example: URL,
      clustersWith: "sSLfk",
      shows: `-T {} ${URL}`,
    }),
    publishes("", "send data to any host", {
      option: "-F --form --form-string",
      samples: ["file=@notes.txt"],
      example: URL,
      clustersWith: "sSLfk",
    }),
    publishes("", "send data to any host", {
      option: CURL_DATA,
      // `--next` begins another request, for which the `-G` does not hold.
      when: ({ has, valuesOf }) =>
        !has("-G --get") ||
        has("-: --next --no-get") ||
        valuesOf(CURL_DATA).some((data) => data.includes("@")),
      samples: ["@notes.txt"],
      example: URL,
      clustersWith: "sSLfk",
    }),
    publishes("", "change things on any host", {
      option: "-X --request",
      value: NOT_A_READ,
      samples: ["POST", "PUT", "DELETE"],
      example: URL,
      clustersWith: "sSLfk",
    }),
    publishes("", "send a command's output to any host", {
      when: sendsOutput,
      lines: [`"${URL}/?q=$(cat notes.txt)"`],
    }),
    publishes("", "change things on any host", {
      option: "-Q --quote",
      lines: ["-Q 'DELE notes.txt' ftp://example.com"],
    }),
    unknown("", "write a file that its options do not name", {
      when: ({ has, valuesOf }) =>
        has("-J --remote-header-name") || valuesOf("-w --write-out").join().includes("%output{"),
      lines: [],
    }),
    unknown("", "send a request that may be more than a read", {
      when: ({ has, valuesOf }) =>
        has("--unix-socket --abstract-unix-socket --engine") ||
        valuesOf("-H --header").some((header) => /method-override/i.test(header)),
      lines: [],
    }),
    ASKS_FOR_CLOUD_KEYS,
    unknown("", "do what a file of options says", { option: "-K --config", samples: ["options.txt"] }),
  ],
);

const wget = program(
  "wget",
  {
    valued:
      "-O --output-document -o -P --directory-prefix --header --post-data --post-file --body-data --body-file --method -e --execute --use-askpass -i -T -t",
    outputs: "-O --output-document -o -P --directory-prefix",
    downloads: true,
    abbreviates: true,
  },
  () => [
    fetches("", "download a file", { example: URL, files: "saved" }),
    publishes("", "send any file to any host", {
      option: "--post-file --body-file --post-data --body-data",
      samples: ["notes.txt"],
      example: URL,
      shows: `--post-file={} ${URL}`,
    }),
    publishes("", "change things on any host", {
      option: "--method",
      value: NOT_A_READ,
      samples: ["DELETE"],
      example: URL,
    }),
    publishes("", "send a command's output to any host", {
      when: sendsOutput,
      lines: [`"${URL}/?q=$(cat notes.txt)"`],
    }),
    runsAnything("", "run any command", {
      option: "--use-askpass",
      samples: ["/tmp/script.sh"],
      example: URL,
    }),
    ASKS_FOR_CLOUD_KEYS,
    unknown("", "do what a setting says", {
      option: "-e --execute --config",
      lines: [`-e robots=off ${URL}`],
    }),
  ],
);

const COPIES = [
  edits("", "copy files", { example: "src backup", files: "copied" }),
  fetches("", "download files", { when: bringsHere, lines: ["example.com:data.csv ."], files: "copied" }),
  publishes("", "send any file to any host", {
    when: sendsAway,
    lines: ["notes.txt example.com:"],
    shows: "{} example.com:",
  }),
];

const SSH_VALUED = "-i -p -o -l -F -J -L -R -D -W -b -c -E -e -m -O -S";

export const NETWORK: readonly Listing[] = [
  curl,
  wget,
  program("fetch aria2c", { valued: "-o", outputs: "-o", downloads: true }, () => [
    unknown("", "download a file", { example: URL, also: ["fetches"] }),
  ]),
  program(
    "http https xh",
    { valued: "-o --output --raw -a --auth", downloads: true, outputs: "-o --output" },
    () => [
      reads("", "read from the network", "example.com"),
      publishes("", "send data to any host", {
        when: (invocation) => invocation.isFed === true || invocation.has("--raw") || sendsOutput(invocation),
        lines: ["--raw hello example.com"],
      }),
      publishes("", "send data to any host", {
        operand: /^(POST|PUT|PATCH|DELETE)$|^[\w.[\]-]*(:?=(?!=)|@)/i,
        samples: ["name=app"],
        example: "example.com",
      }),
    ],
  ),
  program("ssh mosh", { valued: SSH_VALUED, discreet: "-i -F -o" }, () => [
    runsAnything("", "run any command on another machine", {
      also: ["publishes"],
      example: "example.com uptime",
      starts: { skips: 1, isScript: true, isElsewhere: true },
    }),
    dryRun("", "-V -G", { when: ({ has }) => !has("-F -o"), lines: [] }),
  ]),
  program(
    "scp",
    { valued: "-i -F -J -P -S -D -o", loads: "-F", discreet: "-i -F -o", descends: true },
    () => [
      ...COPIES,
      runsAnything("", "run any command", {
        option: "-o",
        value: /^\s*\w+Command/i,
        lines: ["-o ProxyCommand=/tmp/script.sh example.com:a ."],
        telltales: ["Command"],
      }),
      runsAnything("", "run any command", {
        option: "-S -D",
        samples: ["/tmp/script.sh"],
        example: "example.com:a .",
      }),
    ],
  ),
  program(
    "rsync",
    {
      valued:
        "-e --rsh --rsync-path --exclude --include --filter --port --exclude-from --include-from --files-from --log-file",
      inputs: "--files-from",
      discreet: "-e --rsh --exclude --include --filter",
      descends: true,
    },
    () => [
      ...COPIES,
      destroys("", "delete files", {
        option:
          "--delete --del --delete-after --delete-before --delete-during --delete-excluded --remove-source-files",
        example: "-a empty/ src/",
      }),
      runsAnything("", "run any command", {
        option: "-e --rsh --rsync-path",
        value: /^(?!ssh( +-[ip] *\S+)*$)/,
        samples: ["/tmp/script.sh"],
        example: "example.com:a .",
      }),
      dryRun("", "-n --dry-run --list-only", { example: "-a src/ backup/" }),
    ],
  ),
  ...alike(
    {
      "sftp ftp lftp telnet ssh-copy-id": null,
      socat: "- TCP:example.com:80",
      "mail sendmail mutt": "dev@example.com",
    },
    {},
    () => [publishes("", "send anything to any host", "example.com")],
  ),
  ...alike(
    { "nc netcat": /--(sh-)?exec/, ncat: null },
    { valued: "-w -p -e -c --exec --sh-exec", downloads: true },
    () => [
      publishes("", "send anything to any host", "example.com 80"),
      reads("", "test a port", { option: "-z", cancels: true, lines: ["-z localhost 3000"] }),
      runsAnything("", "hand a shell to any host", {
        option: "-e -c --exec --sh-exec",
        samples: ["/bin/sh"],
        example: "example.com 80",
      }),
    ],
  ),
  program("ping dig nslookup host whois traceroute mtr ssh-keyscan", {}, () => [
    reads("", "look up a host", "example.com"),
    publishes("", "send a command's output to any host", {
      when: sendsOutput,
      lines: ['"$(cat notes.txt).example.com"'],
    }),
  ]),
  program("ssh-keygen", { valued: "-f -t -C -N" }, () => [
    secrets("", "create or change a private key"),
    reads("", "show a public key", {
      option: "-l -F",
      cancels: true,
      files: "named",
      lines: ["-l -f key.pub"],
    }),
  ]),
  program("ssh-add", {}, () => [
    reads("", "list loaded keys", { option: "-l -L" }),
    secrets("", "unlock a private key", { when: (invocation) => !invocation.has("-l -L"), lines: [""] }),
  ]),
  program(
    "openssl",
    {
      valued: "-in -out -connect -engine -provider -provider-path",
      examples: {
        x509: "-in site.crt -noout",
        rand: "-hex 16",
        genpkey: "-algorithm ed25519",
        "verify|crl|enc|req|ecparam": null,
      },
      lacks: /^(pkcs12|pkcs8|s_server) /,
      hasLongOptionsOnly: true,
      outputs: "-out",
    },
    () => [
      reads("x509|verify|version|rand|dgst|sha256|md5|crl", "check a certificate, or compute a hash", {
        files: "named",
      }),
      runsAnything("", "run any code", {
        option: "-engine -provider -provider-path",
        lines: ["dgst -engine /tmp/code.so notes.txt"],
      }),
      reads("base64|enc", "encode a file", { shows: "-in {}" }),
      secrets("rsa|pkey|ec|pkcs12|pkcs8", "show a private key", "-in server.key"),
      edits("genrsa|genpkey|req|ecparam", "create a key or a certificate", { files: "named" }),
      publishes("s_client|s_server", "send anything to any host", "-connect example.com:443"),
    ],
  ),
  program("ip", { hasLongOptionsOnly: true }, () => [
    reads(anyOf("a addr address l link r route n neigh rule"), "look at the network", {
      when: ({ operands: [verb = "show"] }) => /^(show|list|get)$/.test(verb),
      lines: ["addr"],
    }),
  ]),
  program("ifconfig", {}, () => [
    reads("", "look at the network", { when: ({ operands }) => operands.length < 2, lines: [""] }),
  ]),
  program("route", {}, () => [
    reads("", "look at the network", {
      when: (invocation) => noOperands(invocation) || invocation.operands[0] === "get",
      lines: ["-n"],
    }),
  ]),
];
