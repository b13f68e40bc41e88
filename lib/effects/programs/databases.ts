import {
  destroys,
  edits,
  program,
  publishes,
  reads,
  runsAnything,
  unknown,
  type Invocation,
  type Program,
  type Use,
} from "../program";

const ONLY_READS =
  /^\s*(select|show|explain|describe|desc|with|table|values|pragma [\w.]+(\(|\s*$)|\\(d|l|x|conninfo|timing)|\.(tables|schema|headers?|mode|indexes|databases|dump|width)\b|$)/i;
const WRITES_ANYWAY =
  /\b(insert|update|delete|merge|into|create|alter|call|nextval|setval|lo_\w+|dblink\w*|pg_(terminate|cancel|read|reload)\w*|(write|read|load_)file|load_extension)\b/i;
const LOSES_DATA = /\b(drop|truncate|delete\s+from)\b/i;
const RUNS_COMMANDS = /(^|[;\n])\s*(\\!|\.shell|\.system|\.load|system\s)|\\!|\\[og]\s*\||\bprogram\s+'/i;

/** `statementsOf` finds the SQL that is on the command line. What comes from a file or a pipe cannot be read here. */
function speaksSql(
  statementsOf: (invocation: Invocation) => readonly string[],
  before: string,
  isRemote: boolean,
): Use[] {
  const sqlOf = (invocation: Invocation): string =>
    [...statementsOf(invocation), invocation.input ?? ""].join(";\n");
  const withoutStrings = (invocation: Invocation): string => sqlOf(invocation).replace(/'[^']*'/g, "''");
  const isVisible = (invocation: Invocation): boolean =>
    /[a-z]/i.test(sqlOf(invocation)) && !invocation.has("-f --file -init");
  const onlyReads = (invocation: Invocation): boolean =>
    withoutStrings(invocation)
      .split(/;|\n(?=[.\\])/)
      .every((statement) => ONLY_READS.test(statement) && !WRITES_ANYWAY.test(statement));
  return [
    unknown("", "run SQL that cannot be read here"),
    reads("", "query a database", {
      when: (invocation) => isVisible(invocation) && onlyReads(invocation),
      lines: [`${before} 'select 1'`],
    }),
    (isRemote ? publishes : edits)("", "change a database", {
      when: (invocation) => isVisible(invocation) && !onlyReads(invocation),
      lines: [`${before} 'insert into users values (1)'`],
      also: isRemote ? [] : ["unknown"],
    }),
    destroys("", "drop tables", {
      when: (invocation) => LOSES_DATA.test(withoutStrings(invocation)),
      lines: [`${before} 'drop table users'`],
    }),
    runsAnything("", "run any command", {
      when: (invocation) => RUNS_COMMANDS.test(sqlOf(invocation)),
      lines: [`${before} '${isRemote ? "\\!" : ".shell"} sh /tmp/script.sh'`],
    }),
  ];
}

export const DATABASES: readonly Program[] = [
  program(
    "psql",
    { valued: "-c --command -d --dbname -h -p -U -f --file -o -v -F", outputs: "-o" },
    ...speaksSql(({ valuesOf }) => valuesOf("-c --command"), "-c", true),
    reads("", "list databases", { option: "-l --list" }),
  ),
  program(
    "mysql mariadb",
    { valued: "-e --execute -h -P -u -D", attached: "-p" },
    ...speaksSql(({ valuesOf }) => valuesOf("-e --execute"), "-e", true),
  ),
  program(
    "sqlite3 duckdb",
    { valued: "-cmd -init -separator -c", hasLongOptionsOnly: true },
    ...speaksSql(({ operands, valuesOf }) => [...valuesOf("-cmd -c"), ...operands.slice(1)], "app.db", false),
  ),
  program(
    "pg_dump pg_dumpall mysqldump mongodump",
    { valued: "-f --file", outputs: "-f --file" },
    reads("", "copy out a database", "app"),
  ),
  program("pg_isready", {}, reads("", "test a connection")),
  program(
    "createdb createuser pg_restore mongorestore mongoimport",
    {},
    publishes("", "change a database", "app"),
  ),
  program("dropdb dropuser", {}, destroys("", "delete a database", "app")),
  program(
    "mongosh mongo",
    {},
    runsAnything("", "run any code against a database", {
      also: ["publishes"],
      example: "--eval 'db.dropDatabase()'",
    }),
  ),
  program(
    "redis-cli valkey-cli",
    { valued: "-h -p -n -a -u" },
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
  ),
];
