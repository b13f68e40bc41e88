/** `$ `, `% `, `❯ `, `dev@box:~/app$ ` and `PS C:\app> `. A `>` or `#` alone is shell syntax. */
const PROMPT_SIGN = /^\s*(?:[$%❯➜λ]|[\w.-]+@[\w.-]+[: ]\S* ?[$%#]|PS [^>\n]{1,200}>) +(?=\S)/;

/** A command that was copied from a terminal or a tutorial, without the prompt in front of it. */
export function withoutPromptSign(command: string): string {
  return command.replace(PROMPT_SIGN, "");
}
