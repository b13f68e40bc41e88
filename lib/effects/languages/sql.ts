/** "unread" may be a read, but calls a function that we do not know, shows logins, or is finished only when it runs. */
export type SqlDeed = "reads" | "unread" | "writes" | "loses" | "runs";

const NOT_CODE = /'[^']*'|"[^"]*"|`[^`]*`|--\s.*|\/\*[^]*?(\*\/|$)/g;
/** Servers disagree on where a string or a comment ends when one of these is about, so then all is taken for code. */
const UNSURE_QUOTING = /\\['"]|\$\w*\$|\/\*[!M]|^(?=.*(--\S|#)).*['"]/m;

const BEGINS_A_READ =
  /^\s*(\(*\s*(select|explain|describe|desc|with|table|values|begin|commit|rollback|use)\b|pragma (\w+\s*$|(table|index|foreign_key)_\w+\()|\\(d|l|x|conninfo|timing|pset)|\.(tables|schema|headers?|mode|indexes|databases|dump|width)\b|$)/i;
const WRITES_ANYWAY = /\b(insert|(?<!\bfor )update|delete|merge|into|create|alter|call|nextval|setval)\b/i;
/** In psql, `\g file` and `\gexec` may follow a query. The `\G` of MySQL only lays it out. */
const HAS_LATER_COMMAND = /\S\s*\\(?![dlxG])/;
const LOSES_DATA = /\b(drop|truncate(?!\s*\()|delete\s+(\w+\s+)?from)\b/i;
const RUNS_COMMANDS = /(^|[;\n]) *(\.(sh|sy|load)\w*|system|pager)\s|\\!|\\[ogP]\s*\||\bprogram\s+'/i;

const CALL = /\b(\w+)\s*\(/g;
/** Words that a bracket can follow, and functions that only compute. */
const CHANGES_NOTHING = new RegExp(
  `^(${`select from where and or not in on as by exists any all over filter using values join union with when then else between distinct
    having group explain lateral within count sum avg min max abs round floor ceil coalesce nullif ifnull if iif cast greatest least length
    lower upper [lr]?trim left right substr(ing)? replace concat(_ws)? split_part instr position format printf hex typeof now date(time)?
    time strftime julianday extract age date_\\w+ to_\\w+ \\w+_agg group_concat jsonb?_\\w+ array\\w* unnest regexp_\\w+ row_number rank
    dense_rank lag lead generate_series version database current_\\w+ numeric decimal (var)?char pg_\\w+_size pg_size_pretty pg_get_\\w+
    (pragma_)?(table|index|foreign_key)_(x?info|list|check)`
    .split(/\s+/)
    .join("|")})$`,
  "i",
);

export function deedsOfSql(sql: string): SqlDeed[] {
  const code = UNSURE_QUOTING.test(sql) ? sql : sql.replace(NOT_CODE, " ");
  // `show create table` has a word of writing in it.
  const statements = code.split(/;|\n(?=[.\\])/).filter((one) => !/^\s*show\b[^\\]*$/i.test(one));
  const isRead = statements.every(
    (one) => BEGINS_A_READ.test(one) && !WRITES_ANYWAY.test(one) && !HAS_LATER_COMMAND.test(one),
  );
  const isPlain =
    !/\$[({a-z_]/i.test(sql) && [...code.matchAll(CALL)].every(([, name = ""]) => CHANGES_NOTHING.test(name));
  // A function's name may be in quotes too.
  const callsQuoted = /["`]\s*\(/.test(sql);
  const readsLogins = /\b(pg_shadow|pg_authid|pg_user_mappings?|mysql\.user)\b/i.test(sql);
  // DuckDB takes a file's name for a table.
  const readsFile = /\b(from|join)\s+'/i.test(sql);
  return [
    isRead ? (isPlain && !callsQuoted && !readsLogins && !readsFile ? "reads" : "unread") : "writes",
    ...(LOSES_DATA.test(code) ? ["loses" as const] : []),
    ...(RUNS_COMMANDS.test(sql) ? ["runs" as const] : []),
  ];
}
