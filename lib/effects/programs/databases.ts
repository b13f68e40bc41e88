import { deedsOfSql, type SqlDeed } from "../languages/sql";
import {
  destroys,
  edits,
  program,
  publishes,
  reads,
  runsAnything,
  secrets,
  someOperand,
  unknown,
  type Invocation,
  type Listing,
  type Use,
} from "../program";

/** `statementsOf` finds the SQL that is on the command line. What comes from a file or a pipe cannot be read here. */
function speaksSql(
  statementsOf: (invocation: Invocation) => readonly string[],
  before: string,
  isRemote: boolean,
): Use[] {
  const sqlOf = (invocation: Invocation): string =>
    [...statementsOf(invocation), invocation.input ?? ""].join(";\n");
  const isVisible = (invocation: Invocation): boolean =>
    /[a-z]/i.test(sqlOf(invocation)) && !invocation.has("-f --file -init");
  const does = (invocation: Invocation, deed: SqlDeed): boolean =>
    deedsOfSql(sqlOf(invocation)).includes(deed);
  return [
    unknown("", "run SQL that cannot be read here"),
    reads("", "query a database", {
      when: (invocation) =>
        isVisible(invocation) &&
        does(invocation, "reads") &&
        !statementsOf(invocation).some(invocation.isComputed),
      lines: [`${before} 'select 1'`],
    }),
    (isRemote ? publishes : edits)("", "change a database", {
      when: (invocation) => does(invocation, "writes"),
      lines: [`${before} 'insert into users values (1)'`],
      also: isRemote ? [] : ["unknown"],
    }),
    destroys("", "drop tables", {
      when: (invocation) => does(invocation, "loses"),
      lines: [`${before} 'drop table users'`],
    }),
    runsAnything("", "run any command", {
      when: (invocation) => does(invocation, "runs"),
      lines: [`${before} '${isRemote ? "\\!" : ".shell"} sh /tmp/script.sh'`],
    }),
  ];
}

const DUMP_OUTPUTS = "--file --result-file --out -f";

export const DATABASES: readonly Listing[] = [
  program(
    "psql",
    {
      valued: "-c --command -d --dbname -h -p -U -f --file -o --output -L -v -F",
      outputs: "-o --output -L",
      logsIn: true,
      abbreviates: true,
    },
    () => [
      ...speaksSql(({ valuesOf }) => valuesOf("-c --command"), "-c", true),
      reads("", "list databases", { option: "-l --list" }),
      runsAnything("", "run any command", {
        option: "-o --output",
        value: /^\|/,
        lines: ["-o '|sh /tmp/script.sh' -c 'select 1'"],
      }),
    ],
  ),
  program(
    "mysql mariadb",
    {
      valued: "-e --execute -h -P -u -D --init-command --tee",
      attached: "-p",
      outputs: "--tee",
      logsIn: true,
    },
    () => [
      ...speaksSql(({ valuesOf }) => valuesOf("-e --execute --init-command"), "-e", true),
      runsAnything("", "run any command", {
        option: "--pager",
        value: /./,
        lines: ["--pager=/tmp/script.sh"],
      }),
    ],
  ),
  program("sqlite3 duckdb", { valued: "-cmd -init -separator -c", hasLongOptionsOnly: true }, () =>
    speaksSql(({ operands, valuesOf }) => [...valuesOf("-cmd -c"), ...operands.slice(1)], "app.db", false),
  ),
  program(
    "pg_dump mysqldump mongodump",
    { valued: DUMP_OUTPUTS, outputs: DUMP_OUTPUTS, logsIn: true },
    () => [reads("", "copy out a database", "app")],
  ),
  program("pg_dumpall", { logsIn: true }, () => [secrets("", "show the hashes of a database's passwords")]),
  program("pg_isready", { logsIn: true }, () => [reads("", "test a connection")]),
  program("createdb createuser pg_restore mongorestore mongoimport", {}, () => [
    publishes("", "change a database", "app"),
  ]),
  program("dropdb dropuser", {}, () => [destroys("", "delete a database", "app")]),
  program("mongosh mongo", {}, () => [
    runsAnything("", "run any code against a database", {
      also: ["publishes"],
      example: "--eval 'db.dropDatabase()'",
    }),
  ]),
  program("redis-cli valkey-cli", { valued: "-h -p -n -a -u", logsIn: true }, () => [
    reads("", "read from Redis", { option: "--scan" }),
    unknown("", "run a script in Redis", { option: "--eval --pipe", lines: [] }),
    reads("config|CONFIG get|GET", "read Redis's settings", {
      when: someOperand,
      cancels: true,
      lines: ["config get maxmemory"],
    }),
    secrets("config|CONFIG get|GET", "show Redis's password", {
      operand: /pass|auth|\*/i,
      lines: ["config get requirepass"],
    }),
    reads("", "read from Redis", {
      when: ({ operands }) =>
        /^(ping|info|get|mget|keys|scan|ttl|type|exists|dbsize|hget|hgetall|lrange|llen|smembers|zrange|monitor)$/i.test(
          operands[0] ?? "",
        ),
      lines: ["ping"],
    }),
    publishes("", "change Redis", {
      when: ({ operands }) =>
        /^(m?set\w*|hset|[lr]push|sadd|zadd|incr|expire|publish|config|eval)$/i.test(operands[0] ?? ""),
      lines: ["set key value"],
    }),
    destroys("", "wipe Redis", {
      when: ({ operands }) => /^(flushall|flushdb|del|unlink|shutdown)$/i.test(operands[0] ?? ""),
      lines: ["flushall", "FLUSHALL", "del key"],
    }),
  ]),
];
