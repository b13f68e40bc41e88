import { InputError } from "../trace/input-error";
import { EXIT } from "./exit-codes";
import { printError } from "./output";

/** Says what went wrong, and gives the exit code for it. */
export function report(error: unknown): number {
  if (error instanceof InputError) {
    printError(error.message);
    return EXIT.badInput;
  }
  printError(`This is a fault in whyask. ${error instanceof Error ? error.stack : String(error)}`);
  return EXIT.fault;
}
