/**
 * Next.js fetches each screen as a `.txt` file, and loads the whole page again unless that comes as text/plain.
 * Some static hosts call it application/octet-stream, so it is given its right type here.
 */
export function acceptScreensOfAnyType(): void {
  const fetchAsSent = window.fetch;
  window.fetch = async (...request) => {
    const response = await fetchAsSent(...request);
    // A page in place of the file is the host's way of saying "not found".
    const isPage = response.headers.get("content-type")?.startsWith("text/html");
    if (isPage || !/\.txt(\?|$)/.test(response.url)) return response;
    const headers = new Headers(response.headers);
    headers.set("content-type", "text/plain");
    // A new response would not have the address, which Next.js reads too.
    return Object.defineProperty(response, "headers", { value: headers });
  };
}
