/** Bad input, or input past a limit. Its message is written for the user, and names the cause. */
export class InputError extends Error {
  override name = "InputError";
}
