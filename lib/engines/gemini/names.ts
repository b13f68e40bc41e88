export const SHELL_TOOL = "run_shell_command";
export const MODES = ["default", "autoEdit", "plan", "yolo"] as const;
