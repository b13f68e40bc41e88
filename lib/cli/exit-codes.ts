export const EXIT = {
  ok: 0,
  /** The command did its job, and the answer is no. */
  failed: 1,
  badInput: 2,
  fault: 70,
  closedPipe: 141,
} as const;

export const EXIT_CODES_HELP = `Exit codes:
  0    done
  1    a test failed, a guarantee is open, a finding is an error, something got looser, or no fix exists
  2    bad usage or bad input
  70   a fault in whyask
  126  the gate refused the command (run, which otherwise passes on the command's own code)
  141  the reader closed the output early`;
