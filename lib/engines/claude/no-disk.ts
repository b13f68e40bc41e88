/** What `#disk` is in the browser, which can read no symbolic link. */
export const readLink = undefined;
