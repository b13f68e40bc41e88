import { withoutPromptSign } from "./prompt-sign";
import { subjectFieldOf, subjectOf, type Call } from "./call";

const HAS_SCHEME = /^[a-z][a-z\d+.-]*:\/\/[^/]/i;

/**
 * Why a call that a person typed is hardly the one that they mean. No agent sends it, so its verdict would be
 * about some other file, address or command.
 */
export function whyUnclear(call: Call): string | undefined {
  const [field, subject] = [subjectFieldOf(call.tool), subjectOf(call)];
  if (field === "command")
    return withoutPromptSign(subject) === subject
      ? undefined
      : "This begins with a terminal's prompt sign, which is not part of the command. Leave it out.";
  if (field === "url")
    return HAS_SCHEME.test(subject) && URL.canParse(subject) && subject === subject.trim()
      ? undefined
      : "This is not a whole URL. Write it as the agent would, as in https://example.com/page.";
  if (!field?.toLowerCase().endsWith("path")) return undefined;
  // Grep and Glob search the working directory when they are given no `path`.
  if (subject === "") return field === "path" ? undefined : `${call.tool} needs the path of a file.`;
  return subject === subject.trim()
    ? undefined
    : "This path begins or ends with a space, which makes it another file's name. Remove the space.";
}
