import { firstTrace, matched } from "../../../../analysis/examples/traces";
import { exampleOf, type Finding } from "../../../../analysis/findings/finding";
import { bashCall, subjectOf, type Call } from "../../../../trace/call";
import type { Trace } from "../../../../trace/trace";
import { exceptionEdit } from "../../editing/apply-edits";
import { approvedByException, type Exception } from "../../exceptions";
import { exceptionCalls } from "../example-calls";
import type { IndexedPolicy, IndexedRule } from "../indexed-policy";

/** The call with its last flag given again, which in most programs overrides the first. */
function overridden(call: Call, except: string): Call[] {
  const [, flag, value] = /^.*[ (](--?[\w-]+) ([^\s*)-][^\s*)]*)/s.exec(except) ?? [];
  if (flag === undefined || call.tool !== "Bash") return [];
  return [bashCall(`${subjectOf(call)} ${flag} ${value === "GET" ? "POST" : "other"}`)];
}

function findIdle(exception: Exception, rule: IndexedRule | undefined, trace: Trace | undefined): Finding {
  const why = !rule
    ? "no ask rule in force has this text"
    : !trace
      ? "it matches nothing that the ask rule does"
      : "the call would not run without the ask rule either. An allow rule has to match it, and no other ask rule";
  return {
    code: "idle-exception",
    severity: "warning",
    heading: ["Exceptions that never apply"],
    rule,
    message: [
      "The exception ",
      { code: exception.except },
      " to ",
      { code: exception.ask },
      ` does nothing: ${why}.`,
    ],
    example: exampleOf(trace),
    fix: { title: "Remove the exception", edits: [exceptionEdit("remove-exception", exception)] },
  };
}

export function findInException(exception: Exception, indexed: IndexedPolicy): Finding[] {
  const rule = indexed.guards.rules.find(({ list, text }) => list === "ask" && text === exception.ask);
  if (!rule) return [findIdle(exception, undefined, undefined)];
  const calls = exceptionCalls(rule, exception.except, indexed);
  const approved = firstTrace(indexed.decide, calls, approvedByException);
  if (!approved)
    return [
      findIdle(
        exception,
        rule,
        firstTrace(indexed.decide, calls, (trace) => matched(trace, rule)),
      ),
    ];
  const abused = firstTrace(indexed.decide, overridden(approved.call, exception.except), approvedByException);
  if (!abused) return [];
  return [
    {
      code: "loose-exception",
      severity: "warning",
      heading: ["Exceptions that a repeated flag gets through"],
      rule,
      message: [
        "An exception is only as tight as its pattern: ",
        { code: exception.except },
        " still matches when a later flag overrides the one it names.",
      ],
      example: exampleOf(abused),
    },
  ];
}
