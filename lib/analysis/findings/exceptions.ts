import { approvedByException, type Exception } from "../../engines/claude/exceptions";
import { bashCall, subjectOf, type Call } from "../../trace/call";
import type { Trace } from "../../trace/trace";
import { exceptionCalls } from "../examples/calls";
import { firstTrace, matched, type Rule, type Survey } from "../survey";
import { exampleOf, type Finding } from "./finding";

/** The call with its last flag given again, which in most programs overrides the first. */
function overridden(call: Call, except: string): Call[] {
  const [, flag, value] = /^.*[ (](--?[\w-]+) ([^\s*)-][^\s*)]*)/s.exec(except) ?? [];
  if (flag === undefined || call.tool !== "Bash") return [];
  return [bashCall(`${subjectOf(call)} ${flag} ${value === "GET" ? "POST" : "other"}`)];
}

function findIdle(exception: Exception, rule: Rule | undefined, trace: Trace | undefined): Finding {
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
    fix: { title: "Remove the exception", steps: [{ kind: "remove-exception", exception }] },
  };
}

export function findInException(exception: Exception, survey: Survey): Finding[] {
  const rule = survey.guards.rules.find(({ list, text }) => list === "ask" && text === exception.ask);
  if (!rule) return [findIdle(exception, undefined, undefined)];
  const calls = exceptionCalls(rule, exception.except, survey);
  const approved = firstTrace(survey.decide, calls, approvedByException);
  if (!approved)
    return [
      findIdle(
        exception,
        rule,
        firstTrace(survey.decide, calls, (trace) => matched(trace, rule)),
      ),
    ];
  const abused = firstTrace(survey.decide, overridden(approved.call, exception.except), approvedByException);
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
